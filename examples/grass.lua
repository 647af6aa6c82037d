-- Grass from `m.vary`: red, green and blue each wander, over blades that brighten towards their tips.
local m = require "mottle"
m.canvas { tile = "xy" }

local up = 1 - m.y
local off_rib = (m.x - 0.35 - up * up * 0.3):abs()
local blade = (0.06 * (1 - up * up) - off_rib):smoothstep(0, 0.012) * (up - off_rib * 3)
local rightward = blade:scatter { frequency = 28, size = { 2, 3 }, rotation = 60, angle = 10 }
local both = m.max(rightward, rightward:reseed(1):at { x = -m.x })
local sward = m.max(both, both:reseed(2))

return m.vary { base = "#74993f", range = { 24, 14, 14 }, frequency = 6 } * (0.24 + sward * 1.3)
