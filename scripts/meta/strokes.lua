---@meta mottle.native.strokes
-- The list of strokes behind a sketch.

---@class mottle.Strokes
---@field filter lightuserdata Draws a snapshot: colour premultiplied by alpha, and alpha.
local strokes = {}

---@return userdata surface
function strokes.create() end

---Adds a dot or a polyline, unless one of its points is not two numbers within 1e9 of 0.
---@param surface userdata
---@param points number[]|number[][] `{ x, y, x, y, ... }` or `{ { x, y }, ... }`.
---@param closed boolean
---@param radius number
---@param r number Like the others, held in 0..1.
---@param g number
---@param b number
---@param alpha number
---@return integer? bad_point
function strokes.add(surface, points, closed, radius, r, g, b, alpha) end

---@param surface userdata
---@param amount number The share of their opacity that the strokes so far lose.
function strokes.fade(surface, amount) end

---The strokes as they are now, for `core.filter`.
---@param surface userdata
---@return userdata data, integer data_id
function strokes.snapshot(surface) end

return strokes
