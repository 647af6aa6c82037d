local p = require "pictures"
local t = require "spec"

local MOVING = "m.rgb(m.perlin {}:loop {}, m.x, m.t)"
local STATEFUL = [[
  local total = 0
  return function(frame, frames)
    total = total + math.random() / frames
    return m.vec(total, frame / frames, m.t)
  end]]

local function durations(path)
  local text = t.succeeds(t.shell("ffprobe -v error -show_entries packet=duration_time -of csv=p=0 " .. t.quote(path)))
  local list = {}
  for seconds in text:gmatch("[%d.]+") do list[#list + 1] = tonumber(seconds) end
  return list
end

t.case("t is frame/frames, and z the middle of the slice", function()
  t.near(p.floats("m.t", "--size 1 --frames 4"), { 0, 0.25, 0.5, 0.75 })
  t.near(p.floats("m.vec(m.t, m.z)", "--size 1 --frames 2 --slices 2"), { 0, 0.25, 0, 0.75, 0.5, 0.25, 0.5, 0.75 })
end)

t.case("any frame alone equals that frame of the whole run, also over GNU parallel", function()
  for _, recipe in ipairs { MOVING, STATEFUL } do
    local folder = t.tempdir()
    t.write(folder .. "/r.lua", 'local m = require "mottle"\n' .. (recipe:find("return") and "" or "return ") .. recipe)
    t.succeeds(t.mottle("render r.lua --size 24 --frames 5 -o whole/f.png", folder))
    local job = t.quote(t.binary) .. " render r.lua --size 24 --frames 5 --frame {} -o parts/f.png"
    t.succeeds(t.shell("HOME=. parallel " .. t.quote(job) .. " ::: 4 0..1 3 2", folder))
    t.equal(t.list(folder .. "/parts"), { "f_0000.png", "f_0001.png", "f_0002.png", "f_0003.png", "f_0004.png" })
    t.succeeds(t.shell("diff -r whole parts && ! cmp whole/f_0001.png whole/f_0002.png", folder))
  end
end)

t.case("frames, slices and outputs are numbered and named", function()
  for _, case in ipairs {
    { "m.t", "--frames 2 -o a_%02d.tga", { "a_00.tga", "a_01.tga" } },
    { "{ x = m.t }", "--frames 2 -o a.png", { "a_x_0000.png", "a_x_0001.png" } },
    { "m.z", "--slices 2 -o a.png", { "a_0000.png", "a_0001.png" } },
    { "m.z", "--slices 2 -o a.r16", { "a.r16" } },
    { "m.z", "--slices 2 --frames 2 -o a.r16", { "a_0000.r16", "a_0001.r16" } },
    { "m.z", "--slices 4 --frames 2 --atlas 2 -o a.png", { "a_0000.png", "a_0001.png" } },
    { "m.z", "--slices 2 --frames 9 --frame 8 -o a.png", { "a_0008_0000.png", "a_0008_0001.png" } },
    { "function() return m.x end", "-o a.png", { "a.png" } },
  } do
    local folder = t.tempdir()
    p.render(folder, case[1], "--size 2 " .. case[2])
    t.equal(t.list(folder), case[3], case[2])
  end
end)

t.case("an atlas is filled row by row, and flips as a whole", function()
  t.near(p.floats("m.t + 1", "--size 2x1 --frames 5 --frame 1..3 --atlas 2"), { 1.2, 1.2, 1.4, 1.4, 1.6, 1.6, 0, 0 })
  t.near(p.floats("m.z + m.v", "--size 1x2 --slices 2 --atlas 1 --flip-y"), { 1.5, 1, 1, 0.5 })
  local folder = t.tempdir()
  p.render(folder, MOVING, "--size 20x50 --frames 6 --atlas 3 -o a.png")
  p.render(folder, MOVING, "--size 20x50 --frames 6 -o f.png")
  t.succeeds(t.shell("convert '(' f_000[0-2].png +append ')' '(' f_000[3-5].png +append ')' -append b.png", folder))
  t.equal(p.read(folder .. "/a.png", "rgb"), p.read(folder .. "/b.png", "rgb"))
end)

t.case("ffmpeg reads an APNG's frames exactly, at its pace", function()
  local folder, field = t.tempdir(), "m.rgba(m.perlin {}:loop {}, m.x, m.t, m.value {}:loop {})"
  for _, flags in ipairs { "--fps 12.5", "--fps 12.5 --compress small" } do
    p.render(folder, field, "--size 400x200 --frames 4 -o a.apng " .. flags)
    t.ok(p.frames(folder .. "/a.apng", "rgba") == p.render(".", field, "--size 400x200 --frames 4 --format rgba -o -"))
    t.near(durations(folder .. "/a.apng"), { 0.08, 0.08, 0.08, 0.08 }, 1e-4)
  end
end)

t.case("a GIF loops, keeps its pace, and is exact up to 256 colours", function()
  local folder = t.tempdir()
  for _, field in ipairs {
    "m.perlin {}:loop {}",
    "m.color '#123456'",
    "m.rgb(m.t, (m.x * 5):floor() / 5, m.circle { radius = 0.02 }:step(0.5))",
  } do
    p.render(folder, field, "--size 50x40 --frames 6 --fps 30 -o a.gif")
    local exact = p.render(".", field, "--size 50x40 --frames 6 --format rgba -o -")
    t.ok(p.frames(folder .. "/a.gif", "rgba") == exact, field)
    t.equal(p.identify(folder .. "/a.gif", "%T "), "3 4 3 3 4 3 ")
  end
  local text = t.succeeds(t.shell("giftext a.gif", folder))
  t.equal(select(2, text:gsub("No Image Color Map", "")), 6)
  t.contains(t.read(folder .. "/a.gif"), "NETSCAPE2.0\3\1\0\0")
end)

t.case("a GIF's transparent pixels do not show the frame before", function()
  local folder, field = t.tempdir(), "m.rgba(1, 0.2, 0, m.x:step(m.t))"
  p.render(folder, field, "--size 8x2 --frames 4 -o a.gif")
  local bytes = t.succeeds(t.shell("convert a.gif -coalesce -alpha extract -depth 8 gray:-", folder))
  local alpha = p.floats("m.x:step(m.t) * 255", "--size 8x2 --frames 4")
  t.equal(p.values(bytes, "B"), alpha)
end)

t.case("a GIF of many colours neither bands nor flickers", function()
  local folder, side = t.tempdir(), 128
  -- The upper half stands still, and the lower brings new colours in every frame.
  local field = "m.rgb(m.x, m.y, m.perlin { frequency = 1 } * 0.5 + m.y:step(0.5) * m.t * 0.5)"
  p.render(folder, field, "--size 128 --frames 4 -o a.gif")
  local shown = p.frames(folder .. "/a.gif", "rgba")
  local exact, frame_bytes = p.render(".", field, "--size 128 --frames 4 --format rgba -o -"), side * side * 4
  for start = frame_bytes, #shown - 1, frame_bytes do
    t.ok(shown:sub(start + 1, start + frame_bytes // 2) == shown:sub(1, frame_bytes // 2), "flicker")
  end
  -- Seen from afar, as the means of 4 x 4 blocks, the error is far below the palette's spacing of about 25.
  local total, count = 0, 0
  for block = 0, #shown // 64 - 1 do
    local corner = (block // 32 * 4 * side + block % 32 * 4) * 4
    for channel = 1, 3 do
      local difference = 0
      for k = 0, 15 do
        local at = corner + (k // 4 * side + k % 4) * 4 + channel
        difference = difference + shown:byte(at) - exact:byte(at)
      end
      total, count = total + math.abs(difference / 16), count + 1
    end
  end
  t.near(total / count, 0, 2)
end)

t.case("raw frames on standard output make a video, whatever the recipe prints", function()
  local folder = t.tempdir()
  p.render(folder, "print 'noise' return " .. MOVING, "--size 32x16 --frames 5 --format rgba -o - | "
    .. "ffmpeg -v error -f rawvideo -pixel_format rgba -video_size 32x16 -framerate 25 -i - -c:v ffv1 a.mkv")
  t.ok(p.frames(folder .. "/a.mkv", "rgba") == p.render(".", MOVING, "--size 32x16 --frames 5 --format rgba -o -"))
end)

t.case("later frames may have fewer channels, but not more, nor other outputs", function()
  t.near(p.floats("function(frame) return frame == 0 and m.rgb(1, 0, 0) or 0.5 end", "--size 1 --frames 2"),
    { 1, 0, 0, 0.5, 0.5, 0.5 })
  local folder = t.tempdir()
  t.fails(p.try(folder, "function(frame) return frame == 0 and 0.5 or m.rgb(1, 0, 0) end", "--size 1 --frames 2"),
    1, "frame 1 has 3 channels")
  t.fails(p.try(folder, "function(frame) return { ['a' .. frame] = m.x } end", "--size 1 --frames 2"),
    1, "other outputs")
  t.fails(p.try(folder, "function() end", "--size 1 --frames 2"), 1, "returned nothing")
  t.equal(t.list(folder), {})
end)

t.case("memory and open files do not grow with the frames", function()
  if t.sanitized then return end
  local folder = t.tempdir()
  for _, flags in ipairs {
    "256 --frames 300 -o a.gif",
    "256 --frames 300 -o a.apng",
    "4 --frames 2000 -o many/a.png",
  } do
    local command = "ulimit -d 45000; ulimit -n 16; %s render -e 'm.rgba(m.x, m.y, m.t, 1)' --threads 2 --size %s"
    t.succeeds(t.shell(command:format(t.quote(t.binary), flags), folder))
  end
  t.equal(#t.list(folder .. "/many"), 2000)
end)
