-- Marble: grey beds and a net of golden cracks, all slanted and folded by the same noise.
local m = require "mottle"

local fold = m.perlin({ frequency = 2 }):fbm({ octaves = 9, persistence = 0.55 }):signed() * 0.24
local push = m.vec(fold, fold:reseed(1) + m.x)
local cracks = m.voronoi({ frequency = { 1, 2 } }).edge:warp(push)
local beds = m.perlin({ frequency = { 2, 4 } }):fbm({ octaves = 8, persistence = 0.75 }):warp(push) - cracks * 0.5
local width = beds:smoothstep(0.3, 0.75) * 0.014
local veins = (width / (cracks + width + 0.001)):fbm { octaves = 4, persistence = 0.6 }
local grey = beds:curve { { 0.3, 0 }, { 0.46, 0.15 }, { 0.49, 0.42 }, { 0.51, 0.3 }, { 0.62, 1 } }

return m.mix("#fcfaf7", "#5f6773", grey) * veins:ramp { { 0.02, "#ffffff" }, { 0.3, "#d2b078" }, { 0.6, "#664524" } }
