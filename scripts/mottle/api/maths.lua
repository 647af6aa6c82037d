-- Plain maths, which acts on every channel alike.
local angle = require "mottle.angle"
local channels = require "mottle.channels"
local core = require "mottle.native.core"
local define = require "mottle.define"
local interval = require "mottle.interval"

local ops = core.ops

---@type mottle.Param
local F = { "f", "value", "The input." }

---@param name string
---@param help string
---@param example string
---@param build fun(f: mottle.Field): mottle.Field
local function unary(name, help, example, build)
  local inputs = { { "f", "field", "The input." } }
  define { name = name, group = "Maths", help = help, inputs = inputs, example = example, build = build }
end

define {
  name = "tau",
  group = "Maths",
  help = "The radians in a full turn.",
  value = angle.TAU,
  returns = "number",
  example = "m.sin(m.x * m.tau):unsigned()",
  picture = false,
}

define {
  name = "pi",
  group = "Maths",
  help = "The radians in a half turn.",
  value = math.pi,
  returns = "number",
  example = "m.sin(m.x * m.pi)",
  picture = false,
}

unary("signed", "Maps 0..1 to -1..1: `2f - 1`.", "m.perlin {}:signed()", function(f)
  return f * 2 - 1
end)

unary("unsigned", "Maps -1..1 to 0..1: `(f + 1) / 2`.", "m.sin(m.x * 20):unsigned()", function(f)
  return f * 0.5 + 0.5
end)

unary("abs", "The absolute value.", "m.perlin {}:signed():abs()", ops.abs)

unary("sign", "-1 below 0, 1 above it, and 0 at 0.", "m.perlin {}:signed():sign():unsigned()", function(f)
  return ops.step(f, 0) - ops.step(0, f)
end)

unary("floor", "Rounds down.", "(m.perlin {} * 6):floor() / 6", ops.floor)

unary("ceil", "Rounds up.", "(m.x * 5):ceil() / 5", function(f)
  return 0 - ops.floor(-f)
end)

unary("round", "Rounds to the nearest whole number; halves go up.", "(m.x * 4):round() / 4", function(f)
  return ops.floor(f) + ops.step(ops.fract(f), 0.5)
end)

unary("fract", "What is left above `floor`, from 0 up to 1.", "(m.perlin {} * 6):fract()", ops.fract)
unary("sqrt", "The square root; 0 for a negative number.", "m.voronoi {}:sqrt()", ops.sqrt)
unary("exp", "e to the power of `f`.", "(m.voronoi {} * -5):exp()", ops.exp)
unary("log", "The natural logarithm; 0 for 0 and below.", "(m.voronoi {} * 2 + 1):log()", ops.log)

---@param f mottle.Field
---@return mottle.Field
local function sin(f) return ops.sin_turns(f * (1 / angle.TAU)) end

---@param f mottle.Field
---@return mottle.Field
local function cos(f) return ops.sin_turns(f * (1 / angle.TAU) + 0.25) end

unary("sin", "The sine of radians, in -1..1.", "(m.perlin {} * 30):sin():unsigned()", sin)
unary("cos", "The cosine of radians, in -1..1.", "(m.x * m.tau * 3):cos():unsigned()", cos)

unary("tan", "The tangent of radians.", "(m.x * 9):tan() / 8 + 0.5", function(f)
  return sin(f) / cos(f)
end)

---The cosine of an angle with this sine, or the sine of one with this cosine.
---@param f mottle.Field
---@return mottle.Field
local function other_leg(f) return ops.sqrt((1 - f) * (1 + f)) end

unary("asin", "The radians whose sine is `f`, which is held in -1..1.", "m.x:asin() / 1.6", function(f)
  return ops.atan2(f, other_leg(f))
end)

unary("acos", "The radians whose cosine is `f`, which is held in -1..1.", "m.x:acos() / 1.6", function(f)
  return ops.atan2(other_leg(f), f)
end)

define {
  name = "pow",
  group = "Maths",
  help = "`f ^ power`.",
  inputs = { F, { "power", "value", "The exponent." } },
  example = "m.perlin {}:pow(3)",
  build = ops.pow,
}

---@param f mottle.Field
---@return mottle.Field
local function sum_of_channels(f)
  local sum = core.channel(f, 1)
  for i = 2, #f do sum = sum + core.channel(f, i) end
  return sum
end

define {
  name = "dot",
  group = "Maths",
  help = "The dot product: the sum of the channels of `a * b`.",
  inputs = { { "a", "value", "A vector." }, { "b", "value", "Another." } },
  example = "m.dot(m.vec(m.x, m.y), m.vec(0.6, 0.4))",
  build = function(a, b)
    return sum_of_channels(ops.mul(a, b))
  end,
}

unary("length", "The length of the vector in a field's channels.", "m.vec(m.x - 0.5, m.y - 0.5):length()", function(f)
  return ops.sqrt(sum_of_channels(f * f))
end)

define {
  name = "atan2",
  group = "Maths",
  help = "The angle of the point (x, y) in radians, from -pi to pi.",
  inputs = { { "y", "value", "The second coordinate." }, { "x", "value", "The first coordinate." } },
  example = "m.atan2(m.y - 0.5, m.x - 0.5) / m.tau + 0.5",
  build = ops.atan2,
}

---Defines a function of two or more values that folds `combine` over them.
---@param name string
---@param help string
---@param example string
---@param combine fun(a: mottle.Value, b: mottle.Value): mottle.Field
local function folding(name, help, example, combine)
  define {
    name = name,
    group = "Maths",
    help = help,
    inputs = {
      { "a", "value", "The first value." },
      { "b", "value", "The second." },
      { "...", "value", "Any others.", rest = true },
    },
    example = example,
    build = function(a, b, others)
      local result = combine(a, b)
      for _, other in ipairs(others) do
        result = combine(result, other)
      end
      return result
    end,
  }
end

folding("hypot", "The length of a vector: `sqrt(a^2 + b^2 + ...)`.", "m.hypot(m.x - 0.5, m.y - 0.5)", ops.hypot)
folding("min", "The least of the values.", "m.min(m.wave {}, m.wave { angle = 90 })", ops.min)
folding("max", "The greatest of the values.", "m.max(m.wave {}, m.wave { angle = 90 })", ops.max)

---@type mottle.Param[]
local SMOOTH_INPUTS = {
  { "a", "value", "The first value." },
  { "b", "value", "The second." },
  { "k", "value", "Values closer than this are blended.", default = 0.1, min = 0 },
}

---How far the quadratic blend of two values lies beyond the nearer: `k / 4` where they are equal.
---@param a mottle.Value
---@param b mottle.Value
---@param k mottle.Value
---@return mottle.Field
local function fillet(a, b, k)
  local overlap = ops.max(k - ops.abs(a - b), 0)
  return overlap * overlap / (k * 4)
end

define {
  name = "smooth_min",
  group = "Maths",
  help = "`min` with the crease rounded off.",
  inputs = SMOOTH_INPUTS,
  example = "m.smooth_min(m.wave {}, m.wave { angle = 90 }, 0.5)",
  build = function(a, b, k)
    return ops.min(a, b) - fillet(a, b, k)
  end,
}

define {
  name = "smooth_max",
  group = "Maths",
  help = "`max` with the crease rounded off.",
  inputs = SMOOTH_INPUTS,
  example = "m.smooth_max(m.wave {}, m.wave { angle = 90 }, 0.5)",
  build = function(a, b, k)
    return ops.max(a, b) + fillet(a, b, k)
  end,
}

define {
  name = "clamp",
  group = "Maths",
  help = "Holds a value between two bounds.",
  inputs = {
    F,
    { "lo", "value", "The lower bound.", default = 0 },
    { "hi", "value", "The upper bound.", default = 1 },
  },
  example = "m.perlin {}:clamp(0.4, 0.6)",
  build = function(f, lo, hi)
    if type(lo) == "number" and type(hi) == "number" and lo > hi then
      define.fail("clamp", "lo (%s) is above hi (%s)", lo, hi)
    end
    return ops.clamp(f, lo, hi)
  end,
}

define {
  name = "step",
  group = "Maths",
  help = "1 where `f` is at least `edge`, and 0 elsewhere.",
  inputs = { F, { "edge", "value", "The threshold.", default = 0.5 } },
  example = "m.perlin {}:step(0.5)",
  build = ops.step,
}

define {
  name = "smoothstep",
  group = "Maths",
  help = "Eases from 0 at `lo` to 1 at `hi`; it falls if `lo` is the greater.",
  inputs = {
    F,
    { "lo", "value", "Where the result is 0.", default = 0 },
    { "hi", "value", "Where the result is 1.", default = 1 },
  },
  example = "m.perlin {}:smoothstep(0.4, 0.6)",
  build = function(f, lo, hi)
    return ops.smooth(interval.position(f, lo, hi))
  end,
}

define {
  name = "remap",
  group = "Maths",
  help = "Maps one range linearly onto another, without clamping.",
  inputs = {
    F,
    { "in_lo", "value", "The input that gives `out_lo`." },
    { "in_hi", "value", "The input that gives `out_hi`." },
    { "out_lo", "value", "The result at `in_lo`.", default = 0 },
    { "out_hi", "value", "The result at `in_hi`.", default = 1 },
  },
  example = "m.perlin {}:remap(0.3, 0.7, 1, 0)",
  build = function(f, in_lo, in_hi, out_lo, out_hi)
    local position = interval.position(f, in_lo, in_hi)
    return out_lo == 0 and out_hi == 1 and position or ops.mix(out_lo, out_hi, position)
  end,
}

define {
  name = "vec",
  group = "Maths",
  help = "Packs up to four channels into one field, which `f.x`, `f.y`, `f.z` and `f.w` take apart.",
  inputs = { { "...", "value", "Numbers and fields, whose channels follow in turn.", rest = true } },
  example = "m.vec(m.x, m.y, 0.5)",
  build = function(parts)
    local count = 0
    for _, part in ipairs(parts) do
      count = count + channels.count(part)
    end
    if count < 1 or count > 4 then
      define.fail("vec", "a field holds 1 to 4 channels, not %d", count)
    end
    return core.vec(table.unpack(parts))
  end,
}
