-- Grass from `m.vary`: red, green and blue each wander, and a streaky noise draws the blades.
local m = require "mottle"
m.canvas { tile = "xy" }

local lean = m.perlin({ frequency = { 16, 9 } }):fbm({ octaves = 2 }):signed() * 0.03
local blades = m.perlin({ frequency = { 150, 18 } }):warp(lean, 0)
local sward = m.max(blades, blades:reseed(1), blades:reseed(2)):smoothstep(0.4, 0.95)

return m.vary { base = "#62903a", range = { 44, 30, 16 }, frequency = 5 } * (0.45 + sward * 0.9)
