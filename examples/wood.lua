-- Wood: a plank cut at a slant through the growth rings of a log.
local m = require "mottle"

local sway = m.perlin({ frequency = { 1.2, 4 } }):fbm { octaves = 4, persistence = 0.4 }
local fibres = m.perlin({ frequency = { 7, 180 }, seed = 1 }):fbm { octaves = 3, persistence = 0.8 }
local radius = m.hypot(m.y - 0.55, 0.12 + m.x * 0.17) + sway * 0.12 + fibres * 0.012

-- Some years are better than others. Each starts with pale wood and ends with dark.
local year = (radius * 42 + m.perlin({ frequency = 14, dims = 1 }):at { x = radius } * 1.5):fract()
local late = year:curve { { 0, 0.15 }, { 0.15, 0 }, { 0.6, 0.3 }, { 0.9, 1 }, { 1, 0.15 } }

return (late * 0.4 + fibres * 0.7 + sway * 0.4):ramp { { 0.35, "#dcb680" }, { 0.7, "#b37d47" }, { 1.1, "#693c1c" } }
