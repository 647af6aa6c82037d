-- Every example renders a real picture, and those that promise more keep their promise.
local fields = require "fields"
local pictures = require "pictures"
local t = require "spec"

local function floats(name, flags)
  local line = ("render examples/%s.lua -q --format r32 -o - %s"):format(name, flags)
  return pictures.values(t.succeeds(t.mottle(line)), "<f")
end

local QUICKER = { flow_field = "--set strokes=4000", cloud_volume = "--slices 2" }

for _, file in ipairs(t.list "examples") do
  local name = file:match "(.*)%.lua$"
  if name then
    t.case(name .. " has a caption and draws a picture", function()
      local source, folder = t.read("examples/" .. file), t.tempdir()
      t.ok(source:find "^%-%- %w", "caption")
      local flags = (source:find "frames = %d" and "--frame 1 " or "") .. (QUICKER[name] or "")
      t.succeeds(t.mottle(("render examples/%s -q --size 96 -o %s/out.png %s"):format(file, t.quote(folder), flags)))
      local most = 0
      for _, written in ipairs(t.list(folder)) do
        most = math.max(most, fields.deviation(pictures.read(folder .. "/" .. written, "gray")))
      end
      t.ok(most > 0.015, "contrast " .. most)
    end)
  end
end

t.case("the fire and the caustics return to their start like any other step", function()
  for _, name in ipairs { "fire", "caustics" } do
    local function frame(n) return floats(name, "--size 48 --frames 60 --frame " .. n) end
    local first = frame(0)
    local ratio = fields.mean_difference(frame(59), first) / fields.mean_difference(first, frame(1))
    t.near(ratio, 1, 0.4, name)
  end
end)

t.case("the cloud volume wraps in z", function()
  local values, slices = floats("cloud_volume", "--size 32 --slices 32"), {}
  for k = 0, 31 do
    slices[k] = table.move(values, k * 1024 + 1, (k + 1) * 1024, 1, {})
  end
  t.near(fields.mean_difference(slices[31], slices[0]) / fields.mean_difference(slices[0], slices[1]), 1, 0.3)
end)

t.case("a frame of the bugs rendered alone equals that frame of the whole run", function()
  local run, alone = floats("bugs", "--size 64x36 --frames 30"), floats("bugs", "--size 64x36 --frames 30 --frame 29")
  t.ok(fields.mean_difference(alone, table.move(run, #run - #alone + 1, #run, 1, {})) == 0)
  t.ok(fields.mean_difference(alone, run) > 0)
end)

t.case("the planet's colours stay in range, as a globe and as a map", function()
  for _, flags in ipairs { "", "--set map=true" } do
    for _, value in ipairs(floats("planet", "--size 64 " .. flags)) do
      t.near(value, 0.6, 0.6)
    end
  end
end)
