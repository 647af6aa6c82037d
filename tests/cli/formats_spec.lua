local p = require "pictures"
local t = require "spec"

local SIZE = "--size 37x45"
local FIELDS = {
  "m.perlin {}",
  "m.vec(m.perlin {}, m.x)",
  "m.rgb(m.perlin {}, m.x, m.v)",
  "m.rgba(m.perlin {}, m.x, m.v, m.x:step(0.5))",
}
local LAYOUTS = { "gray", "graya", "rgb", "rgba" }

t.case("raw files are little-endian rows from the top, and floats are not clamped", function()
  t.near(p.floats("m.vec(m.x * 4 - 1, m.y)", "--size 2x2"), { 0, 0.25, 2, 0.25, 0, 0.75, 2, 0.75 })
  local words = p.render(".", "m.vec(m.x * 4 - 1.5, m.y)", "--size 2x2 --format r16 -o -")
  t.equal(p.values(words, "<I2"), { 0, 16384, 65535, 16384, 0, 49151, 65535, 49151 })
  t.equal(p.render(".", "m.color '#808080'", "--size 1 --format rgba -o -"), "\x80\x80\x80\xff")
end)

t.case("ImageMagick reads each lossless format, with colour kept under alpha 0", function()
  local folder = t.tempdir()
  local kinds = { { "png", 8 }, { "png", 16 }, { "tga", 8 }, { "bmp", 8 }, { "PNG", 8, "--compress small" } }
  for channels, field in ipairs(FIELDS) do
    local expected = p.floats(field, SIZE)
    for _, kind in ipairs(kinds) do
      p.render(folder, field, ("%s -o a.%s --bits %d %s"):format(SIZE, kind[1], kind[2], kind[3] or ""))
      local rounding = 0.5001 / ((1 << kind[2]) - 1) + 1e-7
      t.near(p.read(folder .. "/a." .. kind[1], LAYOUTS[channels]), expected, rounding, kind[1] .. channels)
    end
    t.equal(t.read(folder .. "/a.png"):byte(26), ({ 0, 4, 2, 6 })[channels], "PNG's colour type")
  end
end)

t.case("JPEG is close, and closer at a higher quality", function()
  local folder = t.tempdir()
  for _, channels in ipairs { 1, 3 } do
    p.render(folder, FIELDS[channels], SIZE .. " -o a.jpeg")
    t.near(p.read(folder .. "/a.jpeg", LAYOUTS[channels]), p.floats(FIELDS[channels], SIZE), 0.04)
  end
  p.render(folder, FIELDS[3], SIZE .. " -o b.jpg --quality 20")
  t.ok(#t.read(folder .. "/b.jpg") < #t.read(folder .. "/a.jpeg"))
end)

t.case("JPEG and HDR strips join into one picture", function()
  local folder, size = t.tempdir(), "--size 45x300"
  local field = "m.rgb(m.x, m.v, 1 - m.v)"
  local expected = p.floats(field, size)
  for _, quality in ipairs { 90, 95 } do -- with colour at half size, and at full size
    p.render(folder, field, size .. " -o a.jpg --quality " .. quality)
    t.near(p.read(folder .. "/a.jpg", "rgb"), expected, 0.04)
    t.equal(t.shell("ffmpeg -v warning -i a.jpg -f null -", folder).stderr, "")
  end
  p.render(folder, field, size .. " -o a.hdr")
  t.succeeds(t.shell("vips rad2float a.hdr a.v && vips rawsave a.v a.raw", folder))
  t.near(p.values(t.read(folder .. "/a.raw"), "<f"), expected, 0.01)
end)

t.case("HDR holds values above 1, and refuses those below 0", function()
  local folder = t.tempdir()
  p.render(folder, "m.rgb(0.5, 4, 2)", "--size 9x2 -o a.hdr")
  t.succeeds(t.shell("vips rad2float a.hdr a.v && vips rawsave a.v a.raw", folder))
  t.near({ ("<fff"):unpack(t.read(folder .. "/a.raw")) }, { 0.5, 4, 2, 13 }, 0.02)
  t.fails(p.try(folder, "0.5 - m.x", "--size 4 -o b.hdr"), 1, "pixel (2, 0)", "exr")
end)

t.case("ffmpeg reads EXR bit for bit, packed or not, from a file or a pipe", function()
  local folder = t.tempdir()
  local layouts = { [1] = { "grayf32le", 1 }, [3] = { "gbrpf32le", 2, 3, 1 }, [4] = { "gbrapf32le", 2, 3, 1, 4 } }
  for channels, layout in pairs(layouts) do
    local field = FIELDS[channels] .. " * 7"
    local expected, planes = p.floats(field, SIZE), {}
    for plane = 2, #layout do
      for i = layout[plane], #expected, channels do planes[#planes + 1] = expected[i] end
    end
    for _, effort in ipairs { "fast", "small" } do
      p.render(folder, field, SIZE .. " -o a.exr --compress " .. effort)
      t.equal(p.values(p.frames(folder .. "/a.exr", layout[1]), "<f"), planes, effort .. channels)
      t.ok(p.render(folder, field, SIZE .. " -o - --format exr --compress " .. effort) == t.read(folder .. "/a.exr"))
    end
  end
end)

t.case("no format's bytes depend on the number of threads", function()
  for _, format in ipairs { "png", "apng", "gif", "jpg", "tga", "bmp", "hdr", "exr", "obj", "r16", "r32", "rgba" } do
    local flags = "--size 700x330 -o - --format " .. format .. " --threads "
    local field = format == "obj" and FIELDS[1] or FIELDS[3]
    t.ok(p.render(".", field, flags .. 1) == p.render(".", field, flags .. 5), format)
  end
end)

t.case("a 16-bit ramp keeps 4096 levels, and height has 16 bits unasked", function()
  local folder = t.tempdir()
  p.render(folder, "{ height = m.x, mask = m.x }", "--size 4096x1 -o a.png")
  t.equal(p.identify(folder .. "/a_height.png", "%z %k"), "16 4096")
  t.equal(p.identify(folder .. "/a_mask.png", "%z %k"), "8 256")
  p.render(folder, "{ height = m.x }", "--size 4 --bits 8 -o a.png")
  t.equal(p.identify(folder .. "/a_height.png", "%z"), "8")
end)

t.case("what a format cannot hold is refused with the alternatives, and nothing is written", function()
  local folder = t.tempdir()
  for _, refusal in ipairs {
    { FIELDS[4], "-o a.jpg", 1, "JPG cannot hold alpha", "png" },
    { FIELDS[2], "-o a.hdr", 1, "HDR cannot hold alpha", "exr" },
    { FIELDS[3], "-o a.obj", 1, "OBJ cannot hold 3 channels" },
    { FIELDS[1], "-o a.bmp --bits 16", 2, "BMP holds 8 bits", "png" },
    { "m.canvas { bits = 16 } return m.x", "-o a.bmp", 1, "BMP holds 8 bits", "png" },
    { FIELDS[1], "-o a.exr --bits 8", 2, "floats" },
    { FIELDS[1], "-o a.tga --frames 3", 1, "TGA cannot hold 3 frames", "gif", "a_%04d.tga" },
    { FIELDS[1], "-o - --frames 3", 1, "PNG cannot hold 3 frames", "rgba" },
    { FIELDS[1], "-o a.gif --frames 3 --fps 60", 1, "50 frames a second", "apng" },
    { FIELDS[1], "-o a.webp", 2, '".webp"', "png" },
    { FIELDS[1], "-o a.gif --size 65536x1", 1, "65535" },
    { FIELDS[3], "-o a.bmp --size 65536", 1, "2 GiB" },
    { FIELDS[1], "--size 65537", 2, "65536" },
    { FIELDS[1], "--frames 100001", 2, "100000" },
    { FIELDS[1], "--frames 1000 --slices 1000", 2, "100000" },
    { FIELDS[1], "--frames 100 --atlas 100", 1, "102400 x 1024", "65536" },
    { FIELDS[1], "-o a.jpg --compress small", 2, "--compress does nothing" },
    { FIELDS[1], "--fps 10", 2, "--frames" },
    { FIELDS[1], "--atlas 2", 2, "--frames" },
    { FIELDS[1], "--frame 2", 2, "--frames" },
    { FIELDS[1], "--only a", 2, "single field" },
    { FIELDS[1], "--engine godot", 2, "m.pbr" },
    { "{ a = m.x, b = m.y }", "-o -", 1, "--only" },
    { "{ rough = m.x }", "--only ruogh", 2, "did you mean rough" },
    { "{ m.x, m.y }", "", 1, "give each field a name" },
    { "{ a = setmetatable({}, { __len = error, __index = error }) }", "", 1, 'the output "a" is a table' },
    { "{ a = print }", "", 1, 'the output "a" is a function' },
  } do
    t.fails(p.try(folder, refusal[1], refusal[2]), table.unpack(refusal, 3))
  end
  t.equal(t.list(folder), {})
end)

t.case("files are named after the recipe, the output and the format", function()
  local folder = t.tempdir()
  t.write(folder .. "/in/moss.lua", 'local m = require "mottle" return m.x')
  t.succeeds(t.mottle("render in/moss.lua --size 2", folder))
  t.succeeds(t.mottle("render in/moss.lua --size 2 --format tga -o in", folder))
  p.render(folder, "{ a = m.x, b = m.y, c = 1 }", "--size 2 --only c,a -o 'new/d\u{e9}j\u{e0} vu.v2.PNG'")
  t.equal(t.list(folder), { "in", "moss.png", "new" })
  t.equal(t.list(folder .. "/in"), { "moss.lua", "moss.tga" })
  t.equal(t.list(folder .. "/new"), { "d\u{e9}j\u{e0} vu.v2_a.PNG", "d\u{e9}j\u{e0} vu.v2_c.PNG" })
end)

t.case("a seam fails the render unless it is allowed, in whichever frame it opens", function()
  local folder = t.tempdir()
  t.fails(p.try(folder, "m.x", "--size 16 --tile xy"), 1, "--allow-seams")
  t.fails(p.try(folder, "m.x * m.t", "--size 16 --tile x --frames 3"), 1, "--allow-seams")
  t.equal(t.list(folder), {})
  p.render(folder, "m.x", "--size 16 --tile xy --allow-seams")
  t.equal(t.list(folder), { "mottle.png" })
end)

t.case("a large PNG streams in little memory", function()
  if t.sanitized then return end
  local command = "ulimit -d 60000; %s render -e 'm.rgb(m.x, m.y, 0)' --size 16384x4096 --threads 2 -o /dev/null"
  t.succeeds(t.shell(command:format(t.quote(t.binary))))
end)

t.case("a long render shows progress on a terminal only", function()
  local render = t.quote(t.binary) .. " render -o /dev/null --size 8 --frames 3 -e "
    .. t.quote "function() return m.x end"
  -- The bar waits for processor time to pass, so the test supplies a clock.
  local script = t.write(t.tempdir() .. "/s.lua", [[
    local now = 0
    os.clock = function() now = now + 1 return now end
    require("mottle").x:save("/dev/null", { size = 8, frames = 2, quiet = arg[1] ~= nil })]])
  local function on_terminal(command) return t.succeeds(t.shell { "script", "-qec", command, "/dev/null" }) end
  local slow = t.quote(t.binary) .. " run " .. t.quote(script)
  t.contains(on_terminal(slow), "[###############---------------]  50%")
  t.equal(on_terminal(slow .. " quiet"), "")
  t.equal(t.shell(slow).stderr, "")
  t.ok(not on_terminal(render):find("%%"))
  t.contains(on_terminal(t.quote(t.binary) .. " render -e m.x -o - || true"), "is a terminal")
end)
