-- Cracked mud: the borders of Voronoi cells, roughened and lit from the side.
local m = require "mottle"
m.canvas { tile = "xy" }

local rough = m.perlin({ frequency = 6 }):fbm({ octaves = 8, persistence = 0.52 }):signed()
local edge = m.voronoi({ frequency = 4 }).edge:warp(rough * 0.04, rough:reseed(1) * 0.04)
local hairlines = m.voronoi({ frequency = 9, seed = 1 }).edge:warp(rough:reseed(2) * 0.04, rough * 0.04)
local plates = edge:smoothstep(0.008, 0.035) * (hairlines + rough:reseed(3) * 0.08):smoothstep(-0.03, 0.02)

local silt = m.perlin({ frequency = 12, seed = 2 }):fbm { octaves = 7, persistence = 0.75 }
local height = plates * (0.6 + m.exp(edge * -7) * 0.4) + silt * 0.3
local mud = m.mix("#34261b", silt:ramp { { 0.3, "#b8946a" }, { 0.7, "#dcc09a" } }, plates)

return mud * height:shade { depth = 0.014, ambient = 0.45 }
