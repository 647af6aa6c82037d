-- Floorboards sawn from logs, with growth rings, knots and nails.
local m = require "mottle"
m.canvas { tile = "xy" }
local rows = m.param("planks", 7, { min = 3, max = 14, integer = true, doc = "Planks down the tile" })
local wear = m.param("wear", 0.3, { min = 0, max = 1, doc = "From varnished to grey and split" })
local knots = m.param("knots", 0.4, { min = 0, max = 1, doc = "How knotty the timber is" })
local color = m.param("color", "#9c7248", { doc = "The wood" })

local per_row = rows > 8 and 2 or 1
local length = rows / per_row
local plank = m.bricks {
  frequency = { per_row, rows }, stagger = 0.382, jitter = 0.25, gap = 0.012 + wear * 0.03, bevel = 0.015 + wear * 0.02,
}
local pick, cut, shade = plank.hash, (plank.hash * 37):fract(), (plank.hash * 211):fract()

---Noise drawn out along the grain.
---@param along number Cells per plank width.
---@param across integer
---@param octaves integer
---@return mottle.Field
local function streaks(along, across, octaves)
  local noise = m.perlin { frequency = { along * rows, across * rows }, seed = across }
  return noise:fbm({ octaves = octaves, persistence = 0.65 }):signed()
end
local sway, figure = streaks(0.22, 1, 4):warp(pick, cut), streaks(0.35, 4, 4):warp(pick, cut)
local fibres, pores = streaks(1, 24, 3), streaks(7, 90, 1):smoothstep(0.2, 0.6)

local branch = m.voronoi({ frequency = { rows * 0.7, rows * 1.1 }, points = 1, jitter = 0.6 }):warp(pick, cut)
local from_knot = branch / (0.05 + (branch.hash * 19):fract() * 0.08) + branch.hash:step(knots * 0.5) * 99
local knot = (from_knot + fibres * 0.4):smoothstep(1.1, 0.85)
local near_knot = m.exp(from_knot * -0.55) * branch.edge:smoothstep(0, 0.25)

-- Rings are cylinders round the pith. The saw cuts them at a slant, which draws the arches.
local depth = 0.3 + cut * 0.6 + (plank.u - 0.5) * (shade - 0.5) * length * 0.1
local radius = m.hypot(plank.v - 0.5 + (pick - 0.5) * 1.1, depth) + sway * 0.11 + fibres * 0.012 + near_knot * 0.32
local year = (radius * (17 + cut * 12) + m.sin(radius * 23) * 0.4 + m.sin(radius * 61) * 0.15):fract()
local late = year:smoothstep(0.3, 0.9) * year:smoothstep(1, 0.9)

local from_end = (0.5 - (plank.u - 0.5):abs()) * length
local strain = streaks(0.3, 12, 3) + from_end:smoothstep(1, 0) * 0.14 + figure * 0.3
local splits = (strain + wear * 0.36):smoothstep(0.66, 0.74)
local nail = m.hypot(from_end - 0.15 + sway * 0.1, (plank.v - 0.5):abs() - 0.27 + figure * 0.04)
local head = nail:smoothstep(0.026, 0.02)

local dark = late * 0.55 + fibres * 0.5 + pores * 0.3 + figure * 0.7 + shade * 0.6 + knot * 0.7 + near_knot * 0.7
local wood = m.color(color) * (1.24 - dark * m.rgb(0.38, 0.44, 0.48)):max(0.25)
local bare = (wear * 1.2 + figure * 0.6 + fibres * 0.4 - late * 0.15):smoothstep(0.2, 1.25)
wood = m.mix(wood, wood:luminance() * m.rgb(1.07, 0.99, 0.88), bare * 0.85)
wood = wood * (1 - splits * 0.55) * (1 - nail:smoothstep(0.07, 0.015) * 0.35)
local relief = (late * 0.06 - fibres * 0.1 - pores * 0.03) * (0.2 + wear) - splits * 0.25 - head * 0.08

return m.pbr {
  albedo = m.mix(m.color(color) * 0.28, m.mix(wood, "#5e5a56", head), plank):clamp(),
  height = (plank * (0.72 + pick * 0.15 + relief)):clamp(),
  roughness = m.mix(0.95, 0.36 + wear * 0.2 + bare * 0.25 + fibres * 0.15 + pores * 0.1, plank):clamp(),
  metallic = head,
  depth = 0.04 / rows,
}
