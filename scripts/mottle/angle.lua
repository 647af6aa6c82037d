-- Sines for building graphs. The C library's differ in their last bits between systems, and are not
-- exact at quarter turns, where tiling depends on an exact 0.
local core = require "mottle.native.core"

local angle = {}

angle.TAU = 2 * math.pi

---Taylor series, exact to rounding within an eighth of a turn.
---@param radians number
---@return number cos, number sin
local function series(radians)
  local square, cos, sin = radians * radians, 1.0, 1.0
  for n = 18, 2, -2 do
    cos = 1 - cos * square / (n * (n - 1))
    sin = 1 - sin * square / (n * (n + 1))
  end
  return cos, sin * radians
end

---Numbers for a number, fields for a field.
---@param degrees mottle.Value
---@return any cos, any sin
function angle.cos_sin(degrees)
  if type(degrees) ~= "number" then
    local turns = degrees * (1 / 360)
    return core.ops.sin_turns(turns + 0.25), core.ops.sin_turns(turns)
  end
  degrees = degrees % 360
  local quarters = math.floor(degrees / 90 + 0.5)
  local cos, sin = series((degrees - 90 * quarters) * (angle.TAU / 360))
  for _ = 1, quarters do
    cos, sin = 0 - sin, cos
  end
  return cos, sin
end

---`a * x + b * y` without any term whose factor is the number 0, so that the result depends on, and
---takes its period from, only the coordinates that count.
---@param a mottle.Value
---@param x mottle.Field
---@param b mottle.Value
---@param y mottle.Field
---@return mottle.Field
function angle.combine(a, x, b, y)
  if b == 0 then
    return x * a
  end
  return a == 0 and y * b or x * a + y * b
end

return angle
