-- Grass from `m.vary`: red, green and blue each wander, over blades that brighten towards their tips.
local m = require "mottle"
m.canvas { tile = "xy" }

-- Each cell of a tall grid holds one blade. Its columns slide apart, and a breeze bends them.
local cell = m.lattice { frequency = { 48, 10 } }
local up = (1 - cell.v) / (0.6 + cell.hash * 0.4)
local off_rib = (cell.u - 0.5 - (up * up - 0.5) * ((cell.hash * 37):fract() - 0.5)):abs()
local blade = (0.22 * (1 - up * up) - off_rib):smoothstep(0, 0.05) * (1 - cell.v) * (1 - off_rib)
local slide, breeze = m.white({ frequency = 48 }):at { y = 0 }, m.perlin { frequency = { 5, 8 } }

local sward = m.vec(0)
for layer = 1, 8 do
  sward = sward:max(blade:warp(0, slide):warp(breeze * 0.085, 0):reseed(layer))
end
return m.vary { base = "#74993f", range = { 24, 14, 14 }, frequency = 6 } * (0.22 + sward * 1.4)
