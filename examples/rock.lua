-- Rock from `m.vary`: small ranges tint a grey stone, which a light then rakes.
local m = require "mottle"
m.canvas { tile = "xy" }

local grain = m.perlin({ frequency = 6 }):fbm { octaves = 8, persistence = 0.75 }
local facets = m.voronoi({ frequency = { 3, 4 } }):fbm({ octaves = 6, persistence = 0.42 }):warp(grain * 0.04, 0)
local stone = m.vary { base = "#a39b90", range = { 16, 12, 14 }, noise = grain:smoothstep(0.3, 0.7) }

return stone * (0.55 + grain * 0.6 + facets * 0.5) * (facets + grain * 0.06):shade { depth = 0.22, ambient = 0.25 }
