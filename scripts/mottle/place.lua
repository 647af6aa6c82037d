-- Positions relative to a point on the canvas.
local core = require "mottle.native.core"

local place = {}

---@type mottle.Param
place.CENTER = { "center", "point", "By default the middle of the canvas." }

---@param center mottle.Value[]?
---@return mottle.Value x, mottle.Value y
function place.center(center)
  if center then
    return center[1], center[2]
  end
  return 0.5, core.aspect * 0.5
end

---`coordinate - origin`, taken to the nearest repeat of the origin where the axis is tiled.
---@param coordinate mottle.Field
---@param origin mottle.Value
---@return mottle.Field
function place.from(coordinate, origin)
  local half = core.period(coordinate) * 0.5
  return core.wrap(coordinate - origin + half) - half
end

return place
