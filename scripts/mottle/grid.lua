-- Cell coordinates that fit the period of a tiled canvas: what lattices, waves and patterns share.
local angle = require "mottle.angle"
local core = require "mottle.native.core"

local ops = core.ops
local grid = {}

---@param default number|number[]
---@param help? string
---@return mottle.Param
function grid.frequency_option(default, help)
  help = help or "Cells per canvas width."
  return { "frequency", "per_axis", help, default = default, above = 0, max = 1e9 }
end

---@type mottle.Param
grid.SEED = { "seed", "integer", "Picks the variation.", default = 0 }

---@type mottle.Param
grid.OFFSET = {
  "offset",
  "offsets",
  "Added to the point. On a tiled axis it counts periods, and its whole part picks another tile.",
}

---A seed for one of a pattern's several random values, unrelated to the seeds near `seed`.
---@param seed integer
---@param purpose integer
---@return integer
function grid.derive(seed, purpose)
  local mixed = (seed + purpose * 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9
  return mixed ~ (mixed >> 31)
end

---@param options table With the shared `offset`.
---@param axis 1|2
---@return mottle.Field moved The coordinate with its offset.
---@return mottle.Field coordinate
local function moved_coordinate(options, axis)
  local coordinate = axis == 1 and core.x or core.y
  local offset = options.offset and options.offset[axis]
  return offset and core.offset(coordinate, offset) or coordinate, coordinate
end

---@class mottle.GridAxis
---@field position mottle.Field In cells.
---@field frequency mottle.Field After snapping.
---@field shift mottle.Value What the offset adds, in canvas widths.

---@param options table With the shared `offset`.
---@param axis 1|2
---@param frequency number
---@param multiple? integer
---@return mottle.GridAxis
function grid.axis(options, axis, frequency, multiple)
  local moved, coordinate = moved_coordinate(options, axis)
  local snapped = core.snapped(coordinate, frequency, multiple or 1, multiple or 1)
  local shift = rawequal(moved, coordinate) and 0 or moved - coordinate
  return { position = moved * snapped, frequency = snapped, shift = shift }
end

---The place on the canvas of a position in cells.
---@param across mottle.GridAxis
---@param down mottle.GridAxis
---@param x mottle.Field
---@param y mottle.Field
---@return mottle.Field
function grid.place(across, down, x, y)
  return core.vec(x / across.frequency - across.shift, y / down.frequency - down.shift)
end

---0..1 for the cell that holds (a, b). The whole part of a tiled offset makes it another value.
---@param options table With the shared `seed` and `offset`.
---@param a mottle.Value
---@param b mottle.Value
---@param purpose? integer
---@return mottle.Field
function grid.hash(options, a, b, purpose)
  local seed = purpose and grid.derive(options.seed, purpose) or options.seed
  local hash = core.hash(a, b, seed)
  for axis, coordinate in ipairs { core.x, core.y } do
    local offset = options.offset and options.offset[axis]
    local tile = type(offset) == "number" and math.tointeger(offset // 1) or 0
    if tile ~= 0 then
      local other = core.hash(a, b, grid.derive(grid.derive(seed, -axis), tile))
      local is_tiled = ops.step(ops.abs(core.period(coordinate)), 1e-30)
      hash = ops.select(is_tiled, ops.fract(hash + other), hash)
    end
  end
  return hash
end

---A count of cycles along a direction. Tiled, each axis holds a whole number, so the angle snaps too.
---@param options table With the shared `frequency` and `offset`.
---@param degrees mottle.Value Anticlockwise from x.
---@return mottle.Field cycles, mottle.Value per_x, mottle.Value per_y
function grid.along(options, degrees)
  local cos, sin = angle.cos_sin(degrees)
  local wanted = { cos * options.frequency[1], -sin * options.frequency[2] }
  if type(degrees) ~= "number" then
    local across, down = wanted[1], wanted[2]
    return across * moved_coordinate(options, 1) + down * moved_coordinate(options, 2), across, down
  end
  local main = math.abs(wanted[1]) >= math.abs(wanted[2]) and 1 or 2
  ---@type mottle.Field[], mottle.Value[]
  local moved, rates = {}, { 0, 0 }
  for axis, rate in ipairs(wanted) do
    local coordinate
    moved[axis], coordinate = moved_coordinate(options, axis)
    if rate ~= 0 then
      local snapped = core.snapped(coordinate, math.abs(rate), 1, axis == main and 1 or 0)
      rates[axis] = rate < 0 and -snapped or snapped
    end
  end
  return angle.combine(rates[1], moved[1], rates[2], moved[2]), rates[1], rates[2]
end

---The distance to the nearer end of a cell.
---@param fraction mottle.Field 0..1 across the cell.
---@return mottle.Field
function grid.inset(fraction)
  return ops.min(fraction, 1 - fraction)
end

---The members of a rectangular cell. `edge` is in units of its shorter side, so that it measures
---alike in both directions.
---@param options table
---@param across mottle.GridAxis
---@param down mottle.GridAxis
---@param slide? mottle.Field Cells by which this row is moved to the left.
---@return table<string, mottle.Field> members
---@return mottle.Field inset_x, mottle.Field inset_y The distances that `edge` is the lesser of.
function grid.cell(options, across, down, slide)
  local x, y = slide and across.position + slide or across.position, down.position
  local u, v = ops.fract(x), ops.fract(y)
  local finest = ops.max(across.frequency, down.frequency)
  local inset_x = grid.inset(u) * (finest / across.frequency)
  local inset_y = grid.inset(v) * (finest / down.frequency)
  local members = {
    u = u,
    v = v,
    hash = grid.hash(options, x, y),
    edge = ops.min(inset_x, inset_y),
    center = grid.place(across, down, ops.floor(x) + (0.5 - (slide or 0)), ops.floor(y) + 0.5),
  }
  return members, inset_x, inset_y
end

---@type string[][]
grid.MEMBERS = {
  { "hash", "0..1, constant in each cell." },
  { "edge", "The distance to the cell's border, in units of its shorter side: 0 to 0.5." },
  { "u", "0..1 from the cell's left to its right." },
  { "v", "0..1 from the cell's top to its bottom." },
  { "center", "The position of the cell's middle, for `f:at(cells.center)`." },
}

return grid
