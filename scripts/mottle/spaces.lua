-- Conversions between colour spaces. None of them takes alpha.
local core = require "mottle.native.core"

local ops = core.ops
local spaces = {}

---@param color mottle.Field
---@return mottle.Field
function spaces.to_linear(color)
  return ops.select(ops.step(color, 0.04045), ((color + 0.055) / 1.055) ^ 2.4, color / 12.92)
end

---@param color mottle.Field
---@return mottle.Field
function spaces.to_srgb(color)
  -- Written about 1 so that white stays exactly white.
  local curved = (color ^ (1 / 2.4) - 1) * 1.055 + 1
  return ops.select(ops.step(color, 0.0031308), curved, color * 12.92)
end

---@param color mottle.Field
---@param matrix number[][]
---@return mottle.Field
local function transform(color, matrix)
  local rows = {}
  for i, row in ipairs(matrix) do
    rows[i] = color.r * row[1] + color.g * row[2] + color.b * row[3]
  end
  return core.vec(table.unpack(rows))
end

---The matrices are those of Björn Ottosson's definition of Oklab.
---@param color mottle.Field sRGB.
---@return mottle.Field
function spaces.to_oklab(color)
  local cones = transform(spaces.to_linear(color), {
    { 0.4122214708, 0.5363325363, 0.0514459929 },
    { 0.2119034982, 0.6806995451, 0.1073969566 },
    { 0.0883024619, 0.2817188376, 0.6299787005 },
  })
  return transform(cones ^ (1 / 3), {
    { 0.2104542553, 0.7936177850, -0.0040720468 },
    { 1.9779984951, -2.4285922050, 0.4505937099 },
    { 0.0259040371, 0.7827717662, -0.8086757660 },
  })
end

---@param lab mottle.Field
---@return mottle.Field color sRGB, clipped to 0..1.
function spaces.from_oklab(lab)
  local roots = transform(lab, {
    { 1, 0.3963377774, 0.2158037573 },
    { 1, -0.1055613458, -0.0638541728 },
    { 1, -0.0894841775, -1.2914855480 },
  })
  local linear = transform(roots * roots * roots, {
    { 4.0767416621, -3.3077115913, 0.2309699292 },
    { -1.2684380046, 2.6097574011, -0.3413193965 },
    { -0.0041960863, -0.7034186147, 1.7076147010 },
  })
  return spaces.to_srgb(ops.clamp(linear, 0, 1))
end

---@param hue mottle.Value In turns.
---@param saturation mottle.Value
---@param value mottle.Value
---@return mottle.Field
function spaces.from_hsv(hue, saturation, value)
  local sectors = ops.fract(core.vec(0, 2 / 3, 1 / 3) + hue) * 6
  return ops.mix(1, ops.clamp(ops.abs(sectors - 3) - 1, 0, 1), saturation) * value
end

---@param color mottle.Field
---@return mottle.Field hsv A grey has hue 0.
function spaces.to_hsv(color)
  local r, g, b = color.r, color.g, color.b
  local value = ops.max(ops.max(r, g), b)
  local chroma = value - ops.min(ops.min(r, g), b)
  local not_red = ops.select(ops.step(g, value), (b - r) / chroma + 2, (r - g) / chroma + 4)
  local sector = ops.select(ops.step(r, value), (g - b) / chroma, not_red)
  return core.vec(ops.fract(sector / 6), chroma / value, value)
end

return spaces
