-- Where a value lies between two others.
local core = require "mottle.native.core"

local ops = core.ops
local interval = {}

---The smallest normal float: any width below it counts as none.
local TINY = 1.2e-38

---0 at `low` and 1 at `high`, not clamped. Where the two are equal it is a step.
---@param f mottle.Value
---@param low mottle.Value
---@param high mottle.Value
---@return mottle.Field
function interval.position(f, low, high)
  local width = high - low
  if type(width) == "number" and math.abs(width) < TINY then
    return ops.step(f, low)
  end
  local position = (low == 0 and core.vec(f) or core.vec(f) - low) / width
  if type(width) == "number" then
    return position
  end
  return ops.select(ops.step(ops.abs(width), TINY), position, ops.step(f, low))
end

---`position`, held in 0..1.
---@param f mottle.Value
---@param low mottle.Value
---@param high mottle.Value
---@return mottle.Field
function interval.share(f, low, high)
  return ops.clamp(interval.position(f, low, high), 0, 1)
end

return interval
