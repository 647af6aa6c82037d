-- Curves from 0..1 to 0..1. They change colour channels and leave alpha alone.
local channels = require "mottle.channels"
local core = require "mottle.native.core"
local define = require "mottle.define"
local interval = require "mottle.interval"

local ops = core.ops

---@type mottle.Param
local F = { "f", "field", "The input. Its alpha is kept as it is." }

---Defines a function whose `build` sees only the colour channels of its first input.
---@param description mottle.Description
local function define_tone(description)
  local change = description.build --[[@as function]]
  description.group = "Tone"
  description.build = function(f, ...)
    local color, alpha = channels.split(f)
    return channels.join(change(color, ...), alpha)
  end
  define(description)
end

---Schlick's rational curve through (0, 0), (0.5, amount) and (1, 1).
---@param t mottle.Field
---@param amount mottle.Value
---@return mottle.Field
local function bias(t, amount)
  local raised = t * amount
  return raised / (raised + (1 - t) * (1 - amount))
end

define_tone {
  name = "invert",
  help = "Swaps dark and light: `1 - f`.",
  inputs = { F },
  example = "m.voronoi {}:invert()",
  build = function(color)
    return 1 - color
  end,
}

define_tone {
  name = "bias",
  help = "Darkens or lightens the middle tones, keeping 0 and 1.",
  inputs = { F, { "amount", "scalar", "What 0.5 becomes.", min = 0, max = 1 } },
  example = "m.perlin {}:bias(0.2)",
  build = function(color, amount)
    return bias(ops.clamp(color, 0, 1), amount)
  end,
}

define_tone {
  name = "gain",
  help = "Changes contrast with an S-curve, keeping 0, 0.5 and 1.",
  inputs = { F, { "amount", "scalar", "0.5 changes nothing; more adds contrast.", min = 0, max = 1 } },
  example = "m.perlin {}:gain(0.85)",
  build = function(color, amount)
    local t = ops.clamp(color, 0, 1)
    local half = bias(ops.min(t, 1 - t) * 2, 1 - amount) * 0.5
    return ops.select(t, 1 - half, half)
  end,
}

define_tone {
  name = "levels",
  help = "Sets the black point, the white point and the gamma, as in a photo editor.",
  inputs = { F },
  options = {
    { "in_lo", "value", "Inputs up to this give `out_lo`.", default = 0 },
    { "in_hi", "value", "Inputs from this up give `out_hi`.", default = 1 },
    { "gamma", "value", "Above 1 lightens the middle tones.", default = 1, above = 0 },
    { "out_lo", "value", "The darkest result.", default = 0 },
    { "out_hi", "value", "The lightest result.", default = 1 },
  },
  example = "m.perlin {}:fbm {}:levels { in_lo = 0.35, in_hi = 0.7, gamma = 0.8 }",
  build = function(color, options)
    for _, name in ipairs { "in_lo", "in_hi", "gamma", "out_lo", "out_hi" } do
      if channels.count(options[name]) % 2 == 0 then
        define.fail("levels", "%s must be grey or RGB, without alpha", name)
      end
    end
    local t = interval.share(color, options.in_lo, options.in_hi)
    if options.gamma ~= 1 then
      t = t ^ (1 / options.gamma)
    end
    return ops.mix(options.out_lo, options.out_hi, t)
  end,
}

define_tone {
  name = "terrace",
  help = "Turns slopes into flat steps joined by smooth rises.",
  inputs = {
    F,
    { "steps", "scalar", "The rises between 0 and 1.", default = 4, above = 0 },
    { "softness", "scalar", "The share of each step that rises.", default = 0.3, min = 0, max = 1 },
  },
  example = "m.perlin { frequency = 3 }:terrace(8)",
  build = function(color, steps, softness)
    local scaled = color * steps
    local rise = interval.position(ops.fract(scaled), 0.5 - softness * 0.5, 0.5 + softness * 0.5)
    return (ops.floor(scaled) + ops.smooth(rise)) / steps
  end,
}

define_tone {
  name = "posterize",
  help = "Cuts 0..1 into equal bands, and gives each one of evenly spaced values from 0 to 1.",
  inputs = { F, { "levels", "scalar", "The number of bands.", default = 4, min = 2 } },
  example = "m.perlin { frequency = 3 }:posterize(6)",
  build = function(color, levels)
    return ops.clamp(ops.floor(color * levels), 0, levels - 1) / (levels - 1)
  end,
}

define_tone {
  name = "curve",
  help = "Maps values through a curve that passes through given points and never overshoots them.",
  inputs = { F },
  items = {
    "each point",
    {
      lua = "number|number[]",
      expects = "{ input, output }, or an output alone for evenly spaced points",
      check = function(value, param)
        local types = require "mottle.types"
        local pair = types.numbers.check(value, param)
        return pair and #pair == 2 and pair or types.number.check(value, param)
      end,
    },
    "Two or more, by rising input. The curve is level beyond the first and the last.",
  },
  options = {
    {
      "interpolation",
      "choice",
      "A monotone cubic, or straight lines.",
      default = "smooth",
      choices = { "smooth", "linear" },
    },
  },
  example = "m.perlin {}:curve { { 0.2, 0 }, { 0.5, 1 }, { 0.6, 0.3 }, { 0.8, 0.6 } }",
  build = function(color, points)
    return require("mottle.stops").curve(color, points)
  end,
}
