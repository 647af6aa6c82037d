-- Turns distances into anti-aliased masks.
local core = require "mottle.native.core"

local ops = core.ops
local mask = {}

local WIDE, HIGH = ops.max(ops.abs(core.pixel_x), 1e-12), ops.max(ops.abs(core.pixel_y), 1e-12)

---The longer side of a pixel, in canvas widths.
mask.PIXEL = ops.max(WIDE, HIGH)

local SHORTER = ops.min(WIDE, HIGH)
local IS_SQUARE = ops.step(SHORTER, mask.PIXEL * 0.99)

---The width of a pixel in a direction, which matters only where a pattern is stretched.
---@param dx mottle.Value
---@param dy mottle.Value
---@return mottle.Field
function mask.pixel_along(dx, dy)
  return ops.select(IS_SQUARE, mask.PIXEL, ops.max(ops.hypot(WIDE * dx, HIGH * dy) / ops.hypot(dx, dy), SHORTER))
end

---The width of a pixel across the nearer side of a rectangle.
---@param inset_x mottle.Field The depth inside its left or right side.
---@param inset_y mottle.Field
---@return mottle.Field
function mask.pixel_across(inset_x, inset_y)
  local is_level = ops.step(inset_x, inset_y)
  return mask.pixel_along(1 - is_level, is_level)
end

---The share of a pixel that lies where `depth` is above 0.
---@param depth mottle.Value
---@param pixel mottle.Value In the units of `depth`.
---@return mottle.Field
function mask.inside(depth, pixel)
  return ops.clamp(depth * (1 / pixel) + 0.5, 0, 1)
end

---The share of a pixel within `half` of a line. Counting both sides keeps the weight of a line
---that is thinner than a pixel.
---@param distance mottle.Field
---@param half mottle.Value
---@param pixel mottle.Value
---@return mottle.Field
function mask.line(distance, half, pixel)
  return mask.inside(half - distance, pixel) - mask.inside(-half - distance, pixel)
end

---`sharp`, or where there is a bevel, an eased rise over the first `bevel` of `depth`.
---@param sharp mottle.Field
---@param depth mottle.Field
---@param bevel mottle.Value
---@return mottle.Field
function mask.bevelled(sharp, depth, bevel)
  if bevel == 0 then
    return sharp
  end
  return sharp * ops.smooth(require("mottle.interval").position(depth, 0, bevel))
end

---The depth inside a rectangle with rounded corners; negative outside.
---@param inset_x mottle.Field The depth inside its left or right side.
---@param inset_y mottle.Field
---@param radius mottle.Value
---@return mottle.Field
function mask.rounded(inset_x, inset_y, radius)
  local corner = ops.hypot(ops.max(radius - inset_x, 0), ops.max(radius - inset_y, 0))
  return ops.max(ops.min(inset_x, inset_y), radius) - corner
end

return mask
