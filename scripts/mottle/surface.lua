-- What a height field's shape tells: its slopes, its hollows and how light falls on it.
local angle = require "mottle.angle"
local core = require "mottle.native.core"

local ops, x, y = core.ops, core.x, core.y
local surface = {}

---Central differences.
---@param f mottle.Field
---@param step_x mottle.Value
---@param step_y mottle.Value
---@param scale mottle.Value
---@return mottle.Field along_x, mottle.Field along_y
function surface.differences(f, step_x, step_y, scale)
  local along_x = (core.at(f, x + step_x) - core.at(f, x - step_x)) * (scale * 0.5 / step_x)
  local along_y = (core.at(f, nil, y + step_y) - core.at(f, nil, y - step_y)) * (scale * 0.5 / step_y)
  return along_x, along_y
end

---The rise per canvas width of a relief `depth` high, measured between neighbouring pixels.
---@param height mottle.Field
---@param depth mottle.Value
---@return mottle.Field rightward, mottle.Field downward
function surface.gradient(height, depth)
  return surface.differences(core.buffered(height), core.pixel_x, core.pixel_y, depth)
end

---The unit normal.
---@param height mottle.Field
---@param depth mottle.Value
---@return mottle.Field right, mottle.Field up, mottle.Field out
function surface.normal(height, depth)
  local rightward, downward = surface.gradient(height, depth)
  local out = 1 / ops.sqrt(rightward * rightward + downward * downward + 1)
  return -rightward * out, downward * out, out
end

---How steeply the surroundings, out to about `radius`, rise above each point.
---@param height mottle.Field
---@param depth mottle.Value
---@param radius number
---@return mottle.Field
function surface.hollowness(height, depth, radius)
  local drawn = core.buffered(height)
  return (drawn:blur(radius / 2) - drawn) * (depth / radius * 2)
end

---The open share of the sky. A horizon at angle `a` all round hides `sin(a)` of it; blurs at two
---scales estimate that angle, which a plain slope leaves at 0.
---@param height mottle.Field
---@param options { depth: mottle.Value, radius: number, strength: mottle.Value }
---@return mottle.Field
function surface.openness(height, options)
  local far = ops.max(surface.hollowness(height, options.depth, options.radius), 0)
  local near = ops.max(surface.hollowness(height, options.depth, options.radius / 4), 0)
  local tangent = (far + near * 0.3) * options.strength
  return 1 - tangent / ops.sqrt(tangent * tangent + 1)
end

---A unit vector towards a light.
---@param azimuth mottle.Value Degrees anticlockwise from the right.
---@param elevation mottle.Value Degrees above the surface.
---@return mottle.Value right, mottle.Value up, mottle.Value out
function surface.direction(azimuth, elevation)
  local right, up = angle.cos_sin(azimuth)
  local level, out = angle.cos_sin(elevation)
  return right * level, up * level, out
end

return surface
