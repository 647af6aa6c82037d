-- Stamps a field once per grid cell. A stamp can spill out of its cell, so each pixel looks at a
-- block of cells just large enough to hold every stamp that could reach it.
local angle = require "mottle.angle"
local channels = require "mottle.channels"
local core = require "mottle.native.core"
local grid = require "mottle.grid"
local mask = require "mottle.mask"

local ops = core.ops

---The independent random values of a cell; its `hash` member has none of these purposes.
local PLACE_X, PLACE_Y, SIZE, TURN, PRESENCE, DEPTH, SLICE = 1, 2, 3, 4, 5, 6, 7

---@class mottle.Stamp One cell's stamp, as the pixel sees it.
---@field value mottle.Field
---@field cover mottle.Field 1 inside the stamp's square, if it is present.
---@field depth mottle.Field
---@field members table<string, mottle.Field>

---@class mottle.ScatterBlock
---@field across mottle.GridAxis
---@field down mottle.GridAxis
---@field x mottle.Field Its first column is the `floor` of this.
---@field y mottle.Field
---@field cells integer On a side.
---@field finest mottle.Field Cells per canvas width on the axis that has more.

---@param options table
---@return mottle.ScatterBlock
local function block_around_pixel(options)
  local turns = options.rotation > 0 or options.angle ~= 0
  local width = options.size[2] * (turns and math.sqrt(2) or 1) + options.jitter
  local cells = math.ceil(width)
  local across, down = grid.axis(options, 1, options.frequency[1]), grid.axis(options, 2, options.frequency[2])
  return {
    across = across,
    down = down,
    x = across.position - (cells - 1) / 2,
    y = down.position - (cells - 1) / 2,
    cells = cells,
    finest = ops.max(across.frequency, down.frequency),
  }
end

---@param value mottle.Value
---@param point mottle.Field
---@return mottle.Value
local function read_at(value, point)
  return type(value) == "number" and value or core.at(value, point.x, point.y)
end

---@param stamp mottle.Field
---@param options table
---@param block mottle.ScatterBlock
---@param column integer
---@param row integer
---@return mottle.Stamp
local function stamp_in_cell(stamp, options, block, column, row)
  local i, j = ops.floor(block.x) + column, ops.floor(block.y) + row
  local function spread(purpose, amount)
    return amount == 0 and 0 or (grid.hash(options, i, j, purpose) - 0.5) * amount
  end
  local in_x, in_y = spread(PLACE_X, options.jitter) + 0.5, spread(PLACE_Y, options.jitter) + 0.5
  local center = grid.place(block.across, block.down, i + in_x, j + in_y)
  local middle = (block.cells - 1) / 2
  local dx = (ops.fract(block.x) + (middle - column) - in_x) * (block.finest / block.across.frequency)
  local dy = (ops.fract(block.y) + (middle - row) - in_y) * (block.finest / block.down.frequency)

  local least, most = table.unpack(options.size)
  local size = (least + most) / 2 + spread(SIZE, most - least)
  local cos, sin = angle.cos_sin(read_at(options.angle, center) + spread(TURN, options.rotation))

  -- The stamp is scaled to its mean size in a step of its own, which tells it how large a pixel is.
  local zoom = block.finest * (2 / (least + most))
  local scaled = core.at(stamp, core.x * zoom + 0.5, core.y * zoom + 0.5, nil, nil, nil, 1)
  local shrink = 1 / zoom / size
  local across, down = angle.combine(cos, dx, -sin, dy) * shrink, angle.combine(sin, dx, cos, dy) * shrink
  local edge = 0.5 - ops.max(ops.abs(across), ops.abs(down)) * zoom
  local cover = ops.clamp(edge * (1 / (mask.PIXEL * zoom)), 0, 1)
  if options.density ~= 1 then
    cover = cover * (1 - ops.step(grid.hash(options, i, j, PRESENCE), read_at(options.density, center)))
  end
  return {
    value = core.at(scaled, across, down, options.vary and core.z + grid.hash(options, i, j, SLICE) * 64 or nil),
    cover = cover,
    depth = grid.hash(options, i, j, DEPTH),
    members = {
      hash = grid.hash(options, i, j),
      edge = edge,
      u = across * zoom + 0.5,
      v = down * zoom + 0.5,
      column = core.vec(column),
      row = core.vec(row),
      in_x = core.vec(in_x),
      in_y = core.vec(in_y),
    },
  }
end

---@param stamps mottle.Stamp[]
---@param combine fun(a: mottle.Value, b: mottle.Value): mottle.Field
---@return mottle.Field result, mottle.Field[] strengths
local function pile_grey(stamps, combine)
  local result, strengths = core.vec(0), {}
  for i, stamp in ipairs(stamps) do
    strengths[i] = stamp.value * stamp.cover
    result = combine(result, strengths[i])
  end
  return result, strengths
end

---Composites in order of random depth. Without sorting: each stamp is dimmed by all nearer ones.
---@param stamps mottle.Stamp[]
---@return mottle.Field result, mottle.Field[] strengths
local function pile_colors(stamps)
  local colors, alphas, shown = {}, {}, {}
  for i, stamp in ipairs(stamps) do
    local color, alpha = channels.split(stamp.value)
    colors[i], alphas[i] = color, alpha and alpha * stamp.cover or stamp.cover
    shown[i] = alphas[i]
    for earlier = 1, i - 1 do
      local is_nearer = ops.step(stamp.depth, stamps[earlier].depth)
      shown[earlier] = shown[earlier] * ops.select(is_nearer, 1 - alphas[i], 1)
      shown[i] = shown[i] * ops.select(is_nearer, 1, 1 - alphas[earlier])
    end
  end
  local sum, total = colors[1] * shown[1], shown[1]
  for i = 2, #stamps do
    sum, total = sum + colors[i] * shown[i], total + shown[i]
  end
  return core.vec(sum / total, ops.min(total, 1)), shown
end

---The members of the stamp that shows most. Where none shows they are 0, and `center` is the
---middle of the pixel's own cell.
---@param stamps mottle.Stamp[]
---@param strengths mottle.Field[]
---@param block mottle.ScatterBlock
---@return table<string, mottle.Field>
local function strongest_members(stamps, strengths, block)
  local middle = (block.cells - 1) / 2
  local names = { "hash", "edge", "u", "v", "column", "row", "in_x", "in_y" }
  local own_column, own_row = ops.floor(ops.fract(block.x) + middle), ops.floor(ops.fract(block.y) + middle)
  local found, best = { column = own_column, row = own_row, in_x = 0.5, in_y = 0.5 }, core.vec(0)
  for i, stamp in ipairs(stamps) do
    -- Flat stamps tie where they overlap, and the first of them would always be to the upper left.
    local strength = strengths[i] * (stamp.members.hash / 4096 + 1)
    local stays = ops.step(best, strength)
    for _, name in ipairs(names) do
      found[name] = ops.select(stays, found[name] or 0, stamp.members[name])
    end
    best = ops.max(best, strength)
  end
  local x, y = ops.floor(block.x) + found.column + found.in_x, ops.floor(block.y) + found.row + found.in_y
  local center = grid.place(block.across, block.down, x, y)
  return { hash = found.hash, edge = found.edge, u = found.u, v = found.v, center = center }
end

---@param a mottle.Value
---@param b mottle.Value
---@return mottle.Field
local function add(a, b)
  return a + b --[[@as mottle.Field]]
end

---@param stamp mottle.Field
---@param options table
---@return mottle.Field
return function(stamp, options)
  local block, stamps = block_around_pixel(options), {}
  for row = 0, block.cells - 1 do
    for column = 0, block.cells - 1 do
      stamps[#stamps + 1] = stamp_in_cell(stamp, options, block, column, row)
    end
  end
  local result, strengths
  if #stamp == 1 then
    result, strengths = pile_grey(stamps, options.overlap == "add" and add or ops.max)
  else
    result, strengths = pile_colors(stamps)
  end
  return core.with_members(result, strongest_members(stamps, strengths, block))
end
