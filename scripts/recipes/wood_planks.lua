-- Floorboards sawn from logs, with growth rings, knots and nails.
local m = require "mottle"
m.canvas { tile = "xy" }
local rows = m.param("planks", 7, { min = 3, max = 14, integer = true, doc = "Planks down the tile" })
local wear = m.param("wear", 0.3, { min = 0, max = 1, doc = "From varnished to grey and split" })
local knots = m.param("knots", 0.4, { min = 0, max = 1, doc = "How knotty the timber is" })
local color = m.param("color", "#a87a4c", { doc = "The wood" })

local per_row = rows > 8 and 2 or 1
local plank = m.bricks { frequency = { per_row, rows }, stagger = 0, jitter = 1, gap = 0.02 + wear * 0.03, bevel = 0.025 }
local pick, cut, shade = plank.hash, (plank.hash * 37):fract(), (plank.hash * 211):fract()
local length = rows / per_row

---Noise drawn out along the grain, and different in each plank.
---@param along number
---@param across number Both are cells per plank width.
---@param octaves integer
---@return mottle.Field
local function streaks(along, across, octaves)
  local noise = m.perlin { frequency = { along * rows, across * rows }, seed = math.ceil(across) }
  return noise:fbm({ octaves = octaves, persistence = 0.6 }):signed():warp(pick, cut)
end

local branch = m.voronoi({ frequency = { rows * 0.8, rows * 1.2 }, points = 1, jitter = 0.6 }):warp(pick, cut)
local from_knot = branch / (0.05 + (branch.hash * 19):fract() * 0.08) + branch.hash:step(knots * 0.4) * 99
local knot = from_knot:smoothstep(1.1, 0.85)

-- Rings are cylinders round the pith. The saw cuts them at a slant, which draws the arches.
local sway, fibres = streaks(0.25, 1.3, 3), streaks(1.2, 30, 3)
local depth = 0.25 + cut * 0.5 + (plank.u - 0.5) * (shade - 0.5) * length * 0.09
local radius = m.hypot(plank.v - 0.5 + (pick - 0.5) * 1.3, depth) + sway * 0.1 + fibres * 0.012
radius = radius + m.exp(from_knot * -0.55) * branch.edge:smoothstep(0, 0.25) * 0.3
local year = (radius * 22 + m.perlin({ frequency = 9, dims = 1 }):at { x = radius } * 2):fract()
local late = year:smoothstep(0.25, 0.88) * year:smoothstep(1, 0.88)

local figure = streaks(0.4, 5, 4)
local splits = (streaks(0.3, 14, 2) + plank.u:signed():abs():smoothstep(0.7, 1) * 0.12):smoothstep(0.62 - wear * 0.26, 0.7 - wear * 0.22)
local nail = m.hypot((0.5 - (plank.u - 0.5):abs()) * length - 0.16, (plank.v - 0.5):abs() - 0.27 + sway * 0.05)
local head = nail:smoothstep(0.03, 0.024)

local dark = late * 0.5 + fibres * 0.55 + figure * 0.6 + (shade - 0.5) * 0.5 + knot * 0.9 + m.exp(from_knot * -0.6) * 0.5
local wood = m.color(color) * (1.08 - dark * m.rgb(0.36, 0.44, 0.5))
local bare = (m.perlin({ frequency = { 4, 8 }, seed = 9 }):fbm { octaves = 6, persistence = 0.7 } + figure * 0.3)
  :smoothstep(0.85 - wear * 0.7, 1.1 - wear * 0.5)
wood = m.mix(wood, wood:luminance() * m.rgb(1.04, 0.99, 0.92), bare * 0.85)
wood = wood * (1 - splits * 0.6) * (1 - nail:smoothstep(0.08, 0.02) * 0.4) * (0.3 + plank * 0.7)

return m.pbr {
  albedo = m.mix(wood, "#5e5a56", head):clamp(),
  height = (plank * (0.8 + (pick - 0.5) * 0.15 + (late * 0.05 - fibres * 0.1) * (0.2 + wear) - splits * 0.25 - head * 0.08)):clamp(),
  roughness = (0.38 + wear * 0.2 + bare * 0.25 + fibres * 0.15 + (1 - plank) * 0.4):clamp(),
  metallic = head,
  depth = 0.04 / rows,
}
