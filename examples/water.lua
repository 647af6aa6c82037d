-- Water from `m.vary`: green and blue wander while red stays put, under a net of sunlight.
local m = require "mottle"
m.canvas { tile = "xy" }

local swell = m.perlin({ frequency = 7 }):fbm({ octaves = 3, persistence = 0.4 }):signed() * 0.07
local cells = m.voronoi({ frequency = { 4, 6 } }):warp(swell, swell:reseed(1))
local net = ((cells.f1 / cells.f2) ^ 6 * (0.3 + cells.f1)):fbm { octaves = 2, lacunarity = 1.7, persistence = 0.6 }

return m.blend(m.vary { base = "#137c9e", range = { 0, 50, 36 }, frequency = 3 }, "#d8fff4", "screen", net)
