-- Builds the patterns that divide the plane into cells.
local core = require "mottle.native.core"
local grid = require "mottle.grid"
local mask = require "mottle.mask"

local ops = core.ops
local tilings = {}

local ROOT_3 = math.sqrt(3)

---1 on a cell's face and 0 in the gap around it.
---@param members table<string, mottle.Field>
---@param options table With `gap` and `bevel`.
---@param pixel mottle.Field In units of `edge`.
---@param edge? mottle.Field In place of the member.
---@return mottle.Field
local function faces(members, options, pixel, edge)
  edge = edge or members.edge
  local half = options.gap * 0.5
  local sharp = 1 - mask.line(ops.max(edge, 0), half, pixel)
  return core.with_members(mask.bevelled(sharp, edge - half, options.bevel), members)
end

---The rows after which a stagger is back where it began, or 1 if that takes too long to matter.
---@param stagger number
---@return integer
local function rows_in_bond(stagger)
  for rows = 1, 8 do
    if math.abs((rows * stagger + 0.5) % 1 - 0.5) < 1e-6 then
      return rows
    end
  end
  return 1
end

---@param options table
---@return mottle.Field
function tilings.bricks(options)
  local across = grid.axis(options, 1, options.frequency[1])
  local down = grid.axis(options, 2, options.frequency[2], rows_in_bond(options.stagger))
  local slide = core.wrap(ops.floor(down.position)) * options.stagger
  if options.jitter > 0 then
    slide = slide + (grid.hash(options, 0, down.position, 1) - 0.5) * options.jitter
  end
  local members, inset_x, inset_y = grid.cell(options, across, down, ops.fract(slide))
  local edge
  if options.round ~= 0 then
    edge = mask.rounded(inset_x, inset_y, ops.min(options.round + options.gap * 0.5, 0.5))
  end
  local pixel = mask.pixel_across(inset_x, inset_y) * ops.max(across.frequency, down.frequency)
  return faces(members, options, pixel, edge)
end

---The middles of the hexagons form two rectangular grids, half a cell apart both ways.
---@param options table
---@return mottle.Field
function tilings.hexagons(options)
  local across = grid.axis(options, 1, options.frequency[1])
  local down = grid.axis(options, 2, options.frequency[2] / ROOT_3)
  local x, y = across.position, down.position
  local from_x, from_y = ops.fract(x) - 0.5, ops.fract(y) - 0.5
  local is_first = ops.step(1, ops.abs(from_x) + ops.abs(from_y) * 3)
  local dx = ops.select(is_first, from_x, ops.fract(x + 0.5) - 0.5)
  local dy = ops.select(is_first, from_y, ops.fract(y + 0.5) - 0.5)
  -- Snapping stretches the hexagons, so the slanted side's distance is measured on the canvas.
  local lean = down.frequency / across.frequency * 3
  local to_side, to_slant = 0.5 - ops.abs(dx), (1 - ops.abs(dx) - ops.abs(dy) * 3) / ops.hypot(1, lean)
  local members = {
    u = dx + 0.5,
    v = ops.clamp(dy * 1.5 + 0.5, 0, 1),
    edge = ops.max(ops.min(to_side, to_slant), 0),
    hash = ops.select(is_first, grid.hash(options, x, y), grid.hash(options, x + 0.5, y + 0.5, 1)),
    center = grid.place(
      across,
      down,
      ops.floor(x) + ops.select(is_first, 0.5, ops.step(from_x, 0)),
      ops.floor(y) + ops.select(is_first, 0.5, ops.step(from_y, 0))
    ),
  }
  return faces(members, options, mask.pixel_along(1, ops.step(to_side, to_slant) * lean) * across.frequency)
end

---1 in even cells and -1 in odd ones, averaged over a pixel.
---@param axis mottle.GridAxis
---@param pixel mottle.Field
---@return mottle.Field
local function alternation(axis, pixel)
  local from_middle = ops.abs(ops.fract(axis.position * 0.5 + 0.25) * 2 - 1)
  return mask.inside(0.5 - from_middle, pixel * axis.frequency) * 2 - 1
end

---@param options table
---@return mottle.Field
function tilings.checker(options)
  local across = grid.axis(options, 1, options.frequency[1], 2)
  local down = grid.axis(options, 2, options.frequency[2], 2)
  local value = 0.5 - alternation(across, mask.pixel_along(1, 0)) * alternation(down, mask.pixel_along(0, 1)) * 0.5
  return core.with_members(value, (grid.cell(options, across, down)))
end

---@param options table
---@return mottle.Field
function tilings.stripes(options)
  local cycles, per_x, per_y = grid.along(options, options.angle)
  local rate, u = ops.hypot(per_x, per_y), ops.fract(cycles)
  local edge, half, pixel = grid.inset(u), options.width * 0.5, mask.pixel_along(per_x, per_y) * rate
  local depth = edge - (0.5 - half)
  -- Measured from the thinner of stripe and gap, which may fit inside a pixel.
  local sharp = ops.select(
    options.width,
    1 - mask.line(edge, 0.5 - half, pixel),
    mask.line(0.5 - edge, half, pixel)
  )
  local to_middle = (ops.floor(cycles) + 0.5 - core.at(cycles, 0, 0)) / (rate * rate)
  return core.with_members(mask.bevelled(sharp, depth, options.bevel), {
    u = u,
    v = ops.fract((grid.along(options, options.angle - 90))),
    edge = edge,
    hash = grid.hash(options, cycles, 0),
    center = core.vec(to_middle * per_x, to_middle * per_y),
  })
end

return tilings
