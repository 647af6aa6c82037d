-- Regular cells, scattered stamps and single shapes. All are anti-aliased, and all tile.
local core = require "mottle.native.core"
local define = require "mottle.define"
local grid = require "mottle.grid"
local mask = require "mottle.mask"
local place = require "mottle.place"
local types = require "mottle.types"

local ops = core.ops
local SEED, OFFSET = grid.SEED, grid.OFFSET

---@type mottle.Param
local GAP = { "gap", "scalar", "The width of the joints, in units of `edge`.", default = 0.1, min = 0, max = 1 }

---@type mottle.Param
local BEVEL = { "bevel", "scalar", "The width over which a face rises, in units of `edge`.", default = 0, min = 0 }

---@param description mottle.Description
local function define_tiling(description)
  description.group = "Patterns"
  description.members = description.members or grid.MEMBERS
  description.build = function(options)
    return require("mottle.tilings")[description.name](options)
  end
  define(description)
end

---@type mottle.Type
local COLUMNS_AND_ROWS = {
  lua = types.per_axis.lua,
  expects = "a number, or { columns, rows }",
  check = function(value, param)
    local list = types.per_axis.check(value, param)
    return list and type(value) == "number" and { value, value * 2 } or list
  end,
}

define_tiling {
  name = "bricks",
  help = "Staggered rows of bricks or planks: 1 on a brick, 0 in the mortar.",
  options = {
    {
      "frequency",
      COLUMNS_AND_ROWS,
      "Bricks and rows per canvas width. One number gives twice as many rows.",
      default = 4,
      above = 0,
      max = 1e9,
    },
    GAP,
    BEVEL,
    { "round", "scalar", "The radius of the corners, in units of `edge`.", default = 0, min = 0, max = 0.5 },
    { "stagger", "number", "The share of a brick by which each row is moved.", default = 0.5, min = 0, max = 1 },
    { "jitter", "number", "The share by which each row is also moved at random.", default = 0, min = 0, max = 1 },
    SEED,
    OFFSET,
  },
  example = "local wall = m.bricks { frequency = 3, bevel = 0.1 }\nreturn wall * (wall.hash * 0.6 + 0.4)",
}

define_tiling {
  name = "hexagons",
  help = "A honeycomb with its points up: 1 on a hexagon, 0 in the joints.",
  options = { grid.frequency_option(4, "Hexagons per canvas width."), GAP, BEVEL, SEED, OFFSET },
  example = "local comb = m.hexagons { bevel = 0.15 }\nreturn comb * (comb.hash * 0.6 + 0.4)",
}

define_tiling {
  name = "checker",
  help = "Squares of 0 and 1 in turn, with 0 at the origin. Tiled, their count snaps to an even one.",
  options = { grid.frequency_option(4), SEED, OFFSET },
  example = "m.checker { frequency = 6 }",
}

define_tiling {
  name = "stripes",
  help = "Parallel bands: 1 along the middle of each cell, 0 between.",
  options = {
    grid.frequency_option(4, "Stripes per canvas width."),
    { "angle", "scalar", "Degrees anticlockwise; 0 is upright. Tiled, a number snaps to fit.", default = 0 },
    { "width", "scalar", "The share of its cell that a stripe fills.", default = 0.5, min = 0, max = 1 },
    BEVEL,
    SEED,
    OFFSET,
  },
  members = {
    grid.MEMBERS[1],
    grid.MEMBERS[2],
    { "u", "0..1 across the cell." },
    { "v", "Runs along the stripe, and repeats 0..1 once per cell width." },
    { "center", "The point of the stripe's middle line that is nearest to the origin." },
  },
  example = "m.stripes { frequency = 6, angle = 30, width = m.x }",
}

define {
  name = "scatter",
  group = "Patterns",
  help = "Stamps a field at random places, turns and sizes.",
  details = "The stamp is the field's unit square, and there is at most one per cell. Grey stamps "
    .. "pile up from 0 by `overlap`. Stamps with colour or alpha are laid over each other in random "
    .. "order, and the result has alpha. The time taken grows with the square of `size + jitter`.",
  inputs = { { "stamp", "value", "By default a disc that fills the square.", optional = true } },
  options = {
    grid.frequency_option(8),
    { "size", "interval", "The stamp's width, in cells.", default = { 0.5, 0.9 }, above = 0, max = 4 },
    { "angle", "scalar", "Degrees anticlockwise; a field is read at each stamp's middle.", default = 0 },
    { "rotation", "number", "The spread of random turns about `angle`.", default = 360, min = 0, max = 360 },
    { "jitter", "number", "How far stamps stray from a grid.", default = 1, min = 0, max = 1 },
    { "density", "scalar", "The share of cells that are stamped; read like `angle`.", default = 1, min = 0, max = 1 },
    { "vary", "boolean", "Gives each stamp its own noise, by reading it at another z.", default = false },
    { "overlap", "choice", "How grey stamps combine.", default = "max", choices = { "max", "add" } },
    SEED,
    OFFSET,
  },
  members = {
    { "hash", "0..1 for the stamp that shows most; 0 between stamps, as are `edge`, `u` and `v`." },
    { "edge", "The distance to the border of its square, in stamp widths." },
    { "u", "0..1 across the stamp, turning with it." },
    { "v", "0..1 down the stamp." },
    { "center", "The position of its middle." },
  },
  example = "m.box { size = { 0.9, 0.35 }, round = 0.17, bevel = 0.15 }:scatter { frequency = 6, size = { 0.8, 1.4 } }",
  build = function(stamp, options)
    stamp = stamp and core.vec(stamp) or require("mottle").circle { radius = 0.45 }
    return require "mottle.scatter"(stamp, options)
  end,
}

---@type mottle.Param
local SHAPE_BEVEL = { "bevel", "scalar", "The width over which it rises from its outline.", default = 0, min = 0 }

local SHAPE_MEMBERS = { { "edge", "The distance inside the outline, in canvas widths; negative outside." } }

---@param options table
---@return mottle.Field dx, mottle.Field dy
local function from_center(options)
  local x, y = place.center(options.center)
  return place.from(core.x, x), place.from(core.y, y)
end

---@param edge mottle.Field
---@param half mottle.Value Half the shape's least width, so that one thinner than a pixel fades.
---@param pixel mottle.Field
---@param options table
---@return mottle.Field
local function shape(edge, half, pixel, options)
  local sharp = mask.line(half - edge, half, pixel)
  return core.with_members(mask.bevelled(sharp, edge, options.bevel), { edge = edge })
end

define {
  name = "circle",
  group = "Patterns",
  help = "A disc: 1 inside, 0 outside. On a tiled canvas it wraps round the edges.",
  options = { { "radius", "scalar", "In canvas widths.", default = 0.25, min = 0 }, place.CENTER, SHAPE_BEVEL },
  members = SHAPE_MEMBERS,
  example = "m.circle { radius = 0.3 + m.perlin {} * 0.15, bevel = 0.05 }",
  build = function(options)
    local dx, dy = from_center(options)
    return shape(options.radius - ops.hypot(dx, dy), options.radius, mask.pixel_along(dx, dy), options)
  end,
}

define {
  name = "box",
  group = "Patterns",
  help = "A rectangle: 1 inside, 0 outside. On a tiled canvas it wraps round the edges.",
  options = {
    {
      "size",
      {
        lua = types.offsets.lua,
        expects = "a number, or { width, height }",
        check = function(value, param)
          local list = types.offsets.check(value, param)
          return list and #list == 2 and list or nil
        end,
      },
      "In canvas widths.",
      default = 0.5,
      min = 0,
    },
    place.CENTER,
    { "round", "scalar", "The radius of the corners.", default = 0, min = 0 },
    SHAPE_BEVEL,
  },
  members = SHAPE_MEMBERS,
  example = "m.box { size = { 0.7, 0.4 }, round = 0.1 }",
  build = function(options)
    local dx, dy = from_center(options)
    local half_x, half_y = options.size[1] * 0.5, options.size[2] * 0.5
    local half = ops.min(half_x, half_y)
    local inset_x, inset_y = half_x - ops.abs(dx), half_y - ops.abs(dy)
    local edge = mask.rounded(inset_x, inset_y, ops.min(options.round, half))
    return shape(edge, half, mask.pixel_across(inset_x, inset_y), options)
  end,
}
