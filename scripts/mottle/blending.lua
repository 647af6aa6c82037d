-- The separable blend modes and the alpha rule of W3C Compositing and Blending Level 1.
local channels = require "mottle.channels"
local core = require "mottle.native.core"

local ops = core.ops
local blending = {}

---Each takes the colour of the base and of the top.
---@type table<string, fun(base: mottle.Field, top: mottle.Field): mottle.Field>
local modes = { darken = ops.min, lighten = ops.max }

function modes.normal(_, top)
  return top
end

function modes.multiply(base, top)
  return base * top
end

function modes.screen(base, top)
  return base + top - base * top
end

function modes.hard_light(base, top)
  return ops.select(top, modes.screen(base, top * 2 - 1), base * (top * 2))
end

function modes.overlay(base, top)
  return modes.hard_light(top, base)
end

function modes.color_dodge(base, top)
  return ops.select(ops.step(top, 1), 1 - ops.step(0, base), ops.min(base / (1 - top), 1))
end

function modes.color_burn(base, top)
  return ops.select(ops.step(0, top), ops.step(base, 1), 1 - ops.min((1 - base) / top, 1))
end

function modes.soft_light(base, top)
  local lifted = ops.select(ops.step(base, 0.25), ops.sqrt(base), ((base * 16 - 12) * base + 4) * base)
  return base + (top * 2 - 1) * ops.select(top, lifted - base, base * (1 - base))
end

function modes.difference(base, top)
  return ops.abs(base - top)
end

function modes.exclusion(base, top)
  return base + top - base * top * 2
end

function modes.add(base, top)
  return ops.min(base + top, 1)
end

function modes.subtract(base, top)
  return ops.max(base - top, 0)
end

---@param base mottle.Field
---@param top mottle.Field
---@param mode string
---@param opacity mottle.Value
---@return mottle.Field
function blending.blend(base, top, mode, opacity)
  local below, base_alpha = channels.split(base)
  local above, top_alpha = channels.split(top)
  local blended = modes[mode](below, above)
  local cover = top_alpha and top_alpha * opacity or opacity
  if not base_alpha then
    return ops.mix(below, blended, cover)
  end
  local alpha = ops.mix(base_alpha, 1, cover)
  return core.vec(ops.mix(below, ops.mix(above, blended, base_alpha), cover / alpha), alpha)
end

return blending
