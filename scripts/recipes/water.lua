-- Open water in a breeze, with foam on the crests. Add `--frames 60` for waves that loop.
local m = require "mottle"
m.canvas { tile = "xy" }
local wind = m.param("wind", 0.5, { min = 0, max = 1, doc = "From a glassy swell to a chop" })
local foam = m.param("foam", 0.3, { min = 0, max = 1, doc = "White water on the crests" })
local color = m.param("color", "#14566b", { doc = "The water" })

-- A sea is a sum of wave trains. The short ones are lower, run more across the wind, and are
-- bunched up by the long ones that they ride on.
local bend = m.perlin({ frequency = 4 }):fbm({ octaves = 3, persistence = 0.4 }):signed() * 0.05
local sea, frequency = m.vec(0), 3
for train = 1, 22 do
  local angle = 70 + (train * 0.618 % 1 - 0.5) * (100 + train * 6)
  local wave = m.wave({ frequency = frequency, angle = angle, seed = train }):loop { speed = math.sqrt(frequency / 3) }
  wave = wave:warp(bend + sea * 0.02, bend:reseed(1) + sea * 0.04)
  local gusts = m.perlin { frequency = frequency * 0.6, seed = train }
  sea = sea + (wave * wave * 0.5 + wave * 0.5 - 0.44) * gusts * (1.3 / frequency) * m.mix(1, wind, train / 22)
  frequency = frequency * 1.17
end

local froth = m.perlin({ frequency = 20, seed = 2 }):fbm({ octaves = 6, persistence = 0.72 }):signed()
local lace = m.voronoi({ frequency = 34, seed = 3 }):warp(froth * 0.02, sea * 0.05)
local white = (sea * 1.3 + froth * 0.5 + lace * 0.45 + foam * 0.6):smoothstep(0.7, 0.95) * math.min(foam * 8, 1)
local body = m.color(color) * (1 + sea * m.rgb(1.6, 1.1, 0.7))

return m.pbr {
  albedo = m.mix(body, "#e2ecec", white * 0.9):clamp(),
  height = (0.5 + sea * 0.8 + white * 0.01):clamp(),
  roughness = 0.06 + white * 0.6,
  depth = 0.03 + wind * 0.04,
}
