-- Open water in a breeze, with foam on the crests. Add `--frames 60` for waves that loop.
local m = require "mottle"
m.canvas { tile = "xy" }
local wind = m.param("wind", 0.5, { min = 0, max = 1, doc = "From a glassy swell to a chop" })
local foam = m.param("foam", 0.35, { min = 0, max = 1, doc = "White water on the crests" })
local color = m.param("color", "#114e66", { doc = "The water" })

local TRAINS = 26

-- A sea is a sum of wave trains. The short ones are lower, slower and more across the wind, and are
-- bunched up by the long ones that they ride on.
local bend = m.perlin({ frequency = 6 }):fbm({ octaves = 4, persistence = 0.4 }):signed() * 0.035
local sea, frequency = m.vec(0), 4
for train = 1, TRAINS do
  local angle = 110 + (train * 0.618 % 1 - 0.5) * (80 + train * 2)
  local wave = m.wave({ frequency = frequency, angle = angle, seed = train }):loop { speed = math.sqrt(frequency / 4) }
  wave = wave:warp(bend + sea * 0.015, bend:reseed(1) + sea * 0.03)
  local crest = 0.62 - (1.02 - wave):sqrt()
  local gusts = m.perlin({ frequency = frequency * 0.5, seed = train }):smoothstep(0.2, 0.8)
  sea = sea + crest * gusts * (1.1 / frequency) * m.mix(0.5 + wind * 0.5, 0.15 + wind * 1.2, train / TRAINS)
  frequency = frequency * 1.15
end

-- Foam gathers on the crests, and thins out to lace as its bubbles burst.
local froth = m.perlin({ frequency = 14, seed = 2 }):fbm({ octaves = 7, persistence = 0.7 }):signed()
local bubbles = m.voronoi { frequency = { 16, 24 }, points = 1, seed = 3 }
local lace = ((bubbles.f1 / bubbles.f2) ^ 3):fbm { octaves = 2, lacunarity = 3, persistence = 0.8 }
local churn = (sea * 1.2 + froth * 0.3 + foam * 0.6 - 0.14):smoothstep(-0.12, 0.55) * m.min(foam * 8, 1)
local white = (lace:warp(froth * 0.05, sea * 0.08) + froth * 0.4 + churn * 0.75):smoothstep(0.55, 1.25)
white = white * churn:smoothstep(0, 0.35)
local body = m.color(color) * (1 + sea * m.rgb(1.3, 0.95, 0.6)) + churn * m.rgb(0.08, 0.14, 0.12)

return m.pbr {
  albedo = m.mix(body, "#e2ecec", white * 0.9):clamp(),
  height = (0.5 + sea * 0.8 + white * 0.01):clamp(),
  roughness = 0.08 + white * 0.6,
  ao = 1,
  depth = 0.045,
}
