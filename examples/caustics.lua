-- Sunlight on the floor of a pool. It tiles in space and loops in time.
--     mottle render examples/caustics.lua -o caustics.gif
local m = require "mottle"
m.canvas { size = 512, tile = "xy", frames = 60, fps = 25 }

local ripple = m.perlin({ frequency = 5 }):fbm({ octaves = 2, persistence = 0.35 }):loop({}):signed() * 0.06

---A net of light, brightest where three cells meet.
---@param frequency number
---@return mottle.Field
local function net(frequency)
  local cells = m.voronoi({ frequency = frequency, points = 1, seed = frequency }):loop { speed = 2 }
  local line = 0.035 / (cells.f2 - cells.f1 + 0.035)
  local knot = cells.f1:smoothstep(0.1, 0.9)
  return (line * (0.2 + knot * 0.6) + knot * knot * 0.22):warp(ripple, ripple:reseed(1))
end

local light = net(5) + net(8):reseed(2) * 0.4
return light:ramp { { 0, "#075a80" }, { 0.25, "#149bb4" }, { 0.6, "#7fe3dc" }, { 1.1, "#ffffff" } }
