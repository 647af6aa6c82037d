-- Marble: a net of cracks, stretched, folded by noise and filled with darker stone.
local m = require "mottle"

local fold = m.perlin({ frequency = 2 }):fbm({ octaves = 8, persistence = 0.55 }):signed()
local cracks = m.voronoi({ frequency = { 1.2, 3 } }).edge:rotate(35):warp(fold * 0.2, fold:reseed(1) * 0.2)
local width = m.perlin({ frequency = 3, seed = 2 }):fbm({ octaves = 7, persistence = 0.6 }):smoothstep(0.3, 0.8)
local veins = (width * 0.03 / (cracks + width * 0.03 + 0.002)):fbm { octaves = 3, persistence = 0.45 }

return (veins + fold * 0.1):ramp { { 0, "#f6f4ef" }, { 0.15, "#dcdcdb" }, { 0.4, "#8f9298" }, { 0.7, "#4b4740" } }
