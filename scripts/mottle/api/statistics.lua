-- Functions of how a field's values are spread over the canvas.
local channels = require "mottle.channels"
local core = require "mottle.native.core"
local define = require "mottle.define"
local interval = require "mottle.interval"

local ops = core.ops

local MEASURED = "It is measured on a fixed grid over the canvas at t = 0, so it does not shift "
  .. "with the size, the region or the frame."

---@type mottle.Param[]
local INPUTS = { { "f", "field", "Each colour channel is measured alone. Alpha is kept." } }

---@param change fun(channel: mottle.Field): mottle.Field
---@return fun(f: mottle.Field): mottle.Field
local function on_each_channel(change)
  return function(f)
    return channels.tone(f, function(color)
      local results = {}
      for i = 1, #color do
        results[i] = change(core.channel(color, i))
      end
      return core.vec(table.unpack(results))
    end)
  end
end

---How far from `value` counts as equal to it. The parts of a flat cell that a tile's border cuts differ
---by rounding, and a threshold must not fall between them.
---@param f mottle.Field
---@param value mottle.Field
---@return mottle.Field
local function slack(f, value)
  return ops.min(ops.abs(value), core.quantile(f, 1) - core.quantile(f, 0)) * 0x1p-15
end

define {
  name = "normalize",
  group = "Statistics",
  help = "Stretches a field so that its lowest value is 0 and its highest 1.",
  details = MEASURED .. " Results stay in 0..1, and a constant gives 0.5.",
  inputs = INPUTS,
  example = "m.perlin {}:fbm {}:normalize()",
  build = on_each_channel(function(f)
    local low, high = core.quantile(f, 0), core.quantile(f, 1)
    return ops.select(ops.step(low, high), 0.5, ops.clamp((f - low) / (high - low), 0, 1))
  end),
}

define {
  name = "equalize",
  group = "Statistics",
  help = "Spreads values evenly over 0..1: each becomes the share of the canvas that is lower.",
  details = MEASURED,
  inputs = INPUTS,
  example = "m.perlin {}:fbm {}:equalize()",
  build = on_each_channel(function(f)
    return core.rank(f, f - slack(f, f))
  end),
}

---Where many points tie at the threshold, they are all taken or all left: whichever comes closer.
---@param f mottle.Field
---@param share mottle.Value
---@return mottle.Field
local function hard_mask(f, share)
  local below = 1 - share
  local tie = core.quantile(f, below)
  local margin = ops.max(slack(f, tie), ops.abs(tie) * 0x1p-22 + 1e-30)
  local leaves_tie = ops.step(below * 2, core.rank(f, tie - margin) + core.rank(f, tie + margin))
  local mask = ops.step(f, ops.select(leaves_tie, tie + margin, tie - margin))
  -- Between the measured points a field can pass its measured extremes.
  return ops.max(mask * (1 - ops.step(0, share)), ops.step(share, 1))
end

---The fade narrows near a share of 0 or 1, so that the mean stays at the share.
---@param f mottle.Field
---@param share mottle.Value
---@param softness mottle.Value
---@return mottle.Field
local function soft_mask(f, share, softness)
  local half = ops.max(ops.min(softness * 0.5, ops.min(share, 1 - share)), 0)
  local low, high = core.quantile(f, 1 - share - half), core.quantile(f, 1 - share + half)
  local faded = ops.smooth(interval.position(core.rank(f, f - slack(f, f)), 1 - share - half, 1 - share + half))
  return ops.select(ops.step(low, high), hard_mask(f, share), faded)
end

define {
  name = "coverage",
  group = "Statistics",
  help = "A mask that is 1 over the highest part of a field and covers a given share of the canvas.",
  details = MEASURED,
  inputs = {
    { "f", "grey", "The field whose peaks are covered first." },
    { "share", "scalar", "0 covers nothing and 1 everything.", min = 0, max = 1 },
  },
  options = {
    { "softness", "scalar", "The share of the canvas over which the mask fades.", default = 0, min = 0, max = 1 },
  },
  example = "m.perlin {}:fbm {}:coverage(0.3)",
  build = function(f, share, options)
    return options.softness == 0 and hard_mask(f, share) or soft_mask(f, share, options.softness)
  end,
}
