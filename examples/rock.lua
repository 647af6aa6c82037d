-- Rock from `m.vary`: small ranges tint a broken face of stone, which a light then rakes.
local m = require "mottle"
m.canvas { tile = "xy" }

local grain = m.perlin({ frequency = 6 }):fbm { octaves = 8, persistence = 0.75 }
local cells = m.voronoi { frequency = { 3, 5 }, points = 1 }
local blocks = m.min(cells.edge * 2.5, 0.25 + cells.hash * 0.4 - cells.f1 * 0.3)
local face = blocks:fbm({ octaves = 4, lacunarity = 2.2, persistence = 0.3 }):warp(grain * 0.06, grain:reseed(1) * 0.05)
local stone = m.vary { base = "#b5a38b", range = { 7, 3, 12 }, frequency = 9 }

return stone * (0.1 + grain * 1.2 + face * 1.1) * (face + grain * 0.06):shade { depth = 0.16, ambient = 0.3 }
