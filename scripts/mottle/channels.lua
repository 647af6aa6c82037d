-- Keeps alpha apart from colour, for the functions that treat it as alpha.
local core = require "mottle.native.core"

local channels = {}

---@param value mottle.Value
---@return integer
function channels.count(value)
  return type(value) == "number" and 1 or #value
end

---@param f mottle.Field
---@return mottle.Field color Grey or RGB.
---@return mottle.Field? alpha
function channels.split(f)
  if #f == 2 then
    return core.channel(f, 1), core.channel(f, 2)
  elseif #f == 4 then
    return core.vec(f.r, f.g, f.b), f.a
  end
  return f, nil
end

---@param color mottle.Field
---@param alpha mottle.Value?
---@return mottle.Field
function channels.join(color, alpha)
  return alpha and core.vec(color, alpha) or color
end

---@param color mottle.Field Grey or RGB.
---@return mottle.Field
function channels.rgb(color)
  return #color == 1 and core.vec(color, color, color) or color
end

---Applies `change` to the colour and keeps the alpha.
---@param f mottle.Field
---@param change fun(color: mottle.Field): mottle.Field
---@return mottle.Field
function channels.tone(f, change)
  local color, alpha = channels.split(f)
  return channels.join(change(color), alpha)
end

---Chooses between two colours with `core.ops.mix` or the like. Grey meets RGB as RGB, and a missing
---alpha is 1. An amount with several channels acts on each channel, and its mean on alpha.
---@param choose fun(a: mottle.Value, b: mottle.Value, amount: mottle.Value): mottle.Field
---@param a mottle.Field
---@param b mottle.Field
---@param amount mottle.Field
---@return mottle.Field
function channels.between(choose, a, b, amount)
  if #a == #b and #amount == 1 then
    return choose(a, b, amount)
  end
  local color_a, alpha_a = channels.split(a)
  local color_b, alpha_b = channels.split(b)
  local for_color, for_alpha = channels.split(amount)
  local color = choose(color_a, color_b, for_color)
  if not alpha_a and not alpha_b then
    return color
  end
  for_alpha = for_alpha or #amount == 1 and amount or (amount.r + amount.g + amount.b) / 3
  return core.vec(color, choose(alpha_a or 1, alpha_b or 1, for_alpha))
end

return channels
