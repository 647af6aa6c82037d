-- Sums of any field at rising frequencies.
local core = require "mottle.native.core"
local define = require "mottle.define"
local types = require "mottle.types"

local OCTAVE_STREAM = 1
local DEFAULT_OCTAVES, MOST_OCTAVES = 5, 32

---Weights are whole multiples of 1 / UNIT, so that their float sum is exactly 1.
local UNIT = 1 << 24

---@type table<string, fun(i: integer, n: integer): number>
local RULES = {
  linear = function(i, n)
    return 1 - i / n
  end,
  flat = function()
    return 1
  end,
}

---@type mottle.Type
local WEIGHTS = {
  lua = '"linear"|"flat"|number[]|fun(i: integer, n: integer): number',
  expects = '"linear", "flat", a function(i, n) or a list of numbers',
  check = function(value, param)
    return type(value) == "function" and value or RULES[value] or types.numbers.check(value, param)
  end,
}

---@type mottle.Param[]
local OPTIONS = {
  { "octaves", "integer", "Layers: 5, or one per listed weight.", min = 1, max = MOST_OCTAVES },
  { "lacunarity", "number", "Each layer's frequency over the last's.", default = 2, above = 0 },
  { "persistence", "scalar", "Each layer's weight over the last's.", default = 0.5, min = 0 },
  { "weights", WEIGHTS, "Replaces `persistence`. A function counts `i` from 0.", min = 0 },
  { "reseed", "boolean", "Whether each layer after the first is a new variation.", default = true },
}

---@param name string
---@param options table
---@return number[]
local function raw_weights(name, options)
  local rule = options.weights
  if type(rule) == "table" then
    if #rule == 0 or #rule > MOST_OCTAVES then
      define.fail(name, "weights must list 1 to %d octaves, not %d", MOST_OCTAVES, #rule)
    elseif #rule ~= (options.octaves or #rule) then
      define.fail(name, "%d octaves need as many weights, not %d", options.octaves, #rule)
    end
    return rule
  end
  local count, weights, power = options.octaves or DEFAULT_OCTAVES, {}, 1.0
  for i = 0, count - 1 do
    local weight = power
    if rule then
      weight = rule(i, count)
    end
    if type(weight) ~= "number" or not (weight >= 0 and weight < math.huge) then
      local message = "the weight of octave %d must be a finite number, at least 0, not %s"
      define.fail(name, message, i, weight ~= weight and "NaN" or tostring(weight))
    end
    weights[i + 1], power = weight, power * options.persistence
  end
  return weights
end

---Rounds the running sum, so that no error builds up and the shares add to exactly 1.
---@param name string
---@param weights number[]
---@return number[]
local function shares_of(name, weights)
  local total = 0.0
  for _, weight in ipairs(weights) do
    total = total + weight
  end
  if total == 0 or total == math.huge then
    define.fail(name, "the weights must have a finite sum above 0")
  end
  local shares, sum, dealt = {}, 0.0, 0
  for i, weight in ipairs(weights) do
    sum = sum + weight
    local reached = math.floor(sum / total * UNIT + 0.5)
    shares[i], dealt = (reached - dealt) / UNIT, reached
  end
  return shares
end

---The shares where the persistence is a field, which is held at 0 or more.
---@param options table
---@return mottle.Field[]
local function varying_shares(options)
  local ratio, weights, total = core.ops.max(options.persistence, 0), { core.vec(1) }, core.vec(1)
  for i = 2, options.octaves or DEFAULT_OCTAVES do
    weights[i] = weights[i - 1] * ratio
    total = total + weights[i]
  end
  local unit = 1 / total
  for i, weight in ipairs(weights) do weights[i] = weight * unit end
  return weights
end

---@param name string
---@param f mottle.Field
---@param options table
---@return mottle.Field
local function fractal(name, f, options)
  local sum, zoom = nil, 1.0
  local varies = core.is_field(options.persistence) and not options.weights
  for i, share in ipairs(varies and varying_shares(options) or shares_of(name, raw_weights(name, options))) do
    if share ~= 0 then
      if zoom > 1e15 or zoom < 1e-15 then
        define.fail(name, "this lacunarity scales octave %d by more than 1e15", i - 1)
      end
      local layer = i > 1 and core.octave(f, zoom) or f
      if i > 1 and options.reseed then
        layer = core.reseed(layer, i - 1, OCTAVE_STREAM)
      end
      sum = sum and sum + share * layer or share * layer
    end
    zoom = zoom * options.lacunarity
  end
  return sum --[[@as mottle.Field]]
end

---@type mottle.Param[]
local INPUTS = { { "f", "field", "The layer to repeat." } }

define {
  name = "fbm",
  group = "Fractals",
  help = "The weighted mean of a field at rising frequencies.",
  details = "The result is `sum(a_i * f(lacunarity^i * p)) / sum(a_i)` with `a_i = persistence^i`, "
    .. "so it keeps the range and the mean of `f`.",
  inputs = INPUTS,
  options = OPTIONS,
  example = "m.perlin { frequency = 4 }:fbm { octaves = 6 }",
  build = function(f, options)
    return fractal("fbm", f, options)
  end,
}

define {
  name = "turbulence",
  group = "Fractals",
  help = "Billows: the `fbm` of `abs(2f - 1)`.",
  inputs = INPUTS,
  options = OPTIONS,
  example = "m.perlin { frequency = 4 }:turbulence {}",
  build = function(f, options)
    return fractal("turbulence", core.ops.abs(f * 2 - 1), options)
  end,
}

define {
  name = "ridged",
  group = "Fractals",
  help = "Sharp crests: the `fbm` of `(1 - abs(2f - 1))^2`.",
  inputs = INPUTS,
  options = OPTIONS,
  example = "m.perlin { frequency = 3 }:ridged {}",
  build = function(f, options)
    local crest = 1 - core.ops.abs(f * 2 - 1)
    return fractal("ridged", crest * crest, options)
  end,
}
