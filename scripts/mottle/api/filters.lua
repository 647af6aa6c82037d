-- Functions of a field's neighbourhood.
local angle = require "mottle.angle"
local channels = require "mottle.channels"
local core = require "mottle.native.core"
local define = require "mottle.define"
local native = require "mottle.native.filters"

local ops = core.ops

---@type mottle.Param
local SOURCE = { "f", "field", "The field to filter, channel by channel." }

---@type mottle.Param
local SIGMA = { "sigma", "number", "The standard deviation, in canvas widths.", min = 0 }

---@param f mottle.Field
---@param sigma_x number
---@param sigma_y number
---@return mottle.Field
local function blur(f, sigma_x, sigma_y)
  if sigma_x == 0 and sigma_y == 0 then
    return f
  end
  return core.filter(native.blur, f, { sigma_x, sigma_y })
end

define {
  name = "blur",
  group = "Filters",
  help = "A Gaussian blur, as fast when wide as when narrow.",
  inputs = {
    SOURCE,
    SIGMA,
    { "sigma_y", "number", "A sigma for y, which leaves `sigma` to x.", optional = true, min = 0 },
  },
  example = "m.voronoi { frequency = 6 }.hash:blur(0.015)",
  build = function(f, sigma, sigma_y)
    return blur(f, sigma, sigma_y or sigma)
  end,
}

define {
  name = "directional_blur",
  group = "Filters",
  help = "A Gaussian blur along one direction: streaks. It tiles at any angle.",
  inputs = { SOURCE, SIGMA, { "angle", "number", "Degrees anticlockwise from x.", default = 0 } },
  example = "m.white { frequency = 48 }:directional_blur(0.04, 30)",
  build = function(f, sigma, degrees)
    local cos, sin = angle.cos_sin(degrees)
    local dx, dy = sigma * cos, -sigma * sin
    if dx == 0 or dy == 0 then
      return blur(f, math.abs(dx), math.abs(dy))
    end
    return core.filter(native.directional_blur, f, { dx, dy })
  end,
}

---The change in a raster per canvas width, by central differences.
---@param f mottle.Field
---@return mottle.Field along_x, mottle.Field along_y
local function gradient(f)
  return require("mottle.surface").differences(f, core.pixel_x, core.pixel_y, 1)
end

---@param a mottle.Field
---@param b mottle.Field
---@param count integer Values in `a` and `b` together.
---@return mottle.Field
local function running_mean(a, b, count)
  return a + (b - a) * (1 / count)
end

---@type table<string, fun(a: mottle.Field, b: mottle.Field, count: integer): mottle.Field>
local COMBINE = {
  blur = running_mean,
  min = function(a, b)
    return ops.min(a, b)
  end,
  max = function(a, b)
    return ops.max(a, b)
  end,
}

---The gradient at which a smear reaches 71% of its length: that of the default noises.
local TYPICAL_SLOPE = 2

define {
  name = "slope_blur",
  group = "Filters",
  help = "Smears a field down the slopes of another, for chipped, eroded or melted edges.",
  details = "The smear is straight, absent on level ground, and nears `length` on steep slopes.",
  inputs = {
    SOURCE,
    { "slope", "grey", "The heights that steer the smear." },
    { "length", "number", "In canvas widths; a negative one smears uphill.", default = 0.02 },
  },
  options = {
    { "mode", "choice", "How the samples combine.", default = "blur", choices = { "blur", "min", "max" } },
    { "samples", "integer", "Readings along the smear.", default = 12, min = 2, max = 128 },
  },
  example = 'm.checker {}:slope_blur(m.perlin { frequency = 12 }:fbm {}, 0.04, { mode = "min" })',
  build = function(f, slope, length, options)
    local along_x, along_y = gradient(core.buffered(slope))
    local scale = 1 / ops.hypot(ops.hypot(along_x, along_y), TYPICAL_SLOPE)
    local dx, dy = along_x * scale, along_y * scale
    local source = core.buffered(f)
    local result = source
    for i = 1, options.samples - 1 do
      local reach = length * i / (options.samples - 1)
      local reading = core.at(source, core.x + dx * reach, core.y + dy * reach)
      result = COMBINE[options.mode](result, reading, i + 1)
    end
    return result
  end,
}

define {
  name = "sharpen",
  group = "Filters",
  help = "An unsharp mask: `f + amount * (f - f:blur(sigma))`. Alpha is kept.",
  inputs = {
    SOURCE,
    { "sigma", "number", "The size of the detail to lift, in canvas widths.", default = 0.002, min = 0 },
    { "amount", "scalar", "The result is not clamped.", default = 1 },
  },
  example = "m.perlin {}:fbm { octaves = 7 }:sharpen(0.01, 4)",
  build = function(f, sigma, amount)
    return channels.tone(f, function(color)
      return color + (color - blur(color, sigma, sigma)) * amount
    end)
  end,
}

for _, filter in ipairs {
  { "dilate", "Grows bright areas: the highest value within a radius." },
  { "erode", "Shrinks bright areas: the lowest value within a radius." },
} do
  local name, help = table.unpack(filter)
  define {
    name = name,
    group = "Filters",
    help = help,
    inputs = { SOURCE, { "radius", "number", "In canvas widths.", min = 0 } },
    example = ("m.voronoi { frequency = 5 }.hash:%s(0.04)"):format(name),
    build = function(f, radius)
      return radius == 0 and f or core.filter(native[name], f, { radius })
    end,
  }
end

define {
  name = "edges",
  group = "Filters",
  help = "Outlines: the steepness of the blurred field, scaled so that a step from 0 to 1 gives 1.",
  details = "The result stays in 0..1. Alpha is kept.",
  inputs = {
    SOURCE,
    { "sigma", "number", "Half the width of an outline, in canvas widths.", default = 0.002, min = 0 },
  },
  example = "m.voronoi { frequency = 5 }.hash:edges(0.006)",
  build = function(f, sigma)
    -- The differences themselves blur, as a Gaussian of 0.8 samples would.
    local spread = ops.hypot(sigma, ops.max(core.pixel_x, core.pixel_y) * 0.8)
    return channels.tone(f, function(color)
      local soft = sigma == 0 and core.buffered(color) or blur(color, sigma, sigma)
      return ops.min(ops.hypot(gradient(soft)) * (spread * math.sqrt(angle.TAU)), 1)
    end)
  end,
}

local DEFAULT_REACH = 0.1

define {
  name = "distance",
  group = "Filters",
  help = "The distance in canvas widths to where a mask is at least 0.5, up to a limit.",
  details = "It is 0 inside the mask, and measured to the centre of the mask's nearest pixel.",
  inputs = {
    { "mask", "field", "Each channel is a mask of its own." },
    { "max", "number", "The largest result: 0.1 unless given here or as an option.", optional = true, above = 0 },
  },
  options = {
    { "max", "number", "The same, by name.", above = 0 },
    { "signed", "boolean", "Gives minus the distance to the outside within the mask.", default = false },
  },
  example = "m.perlin { frequency = 5 }:step(0.65):distance(0.2) / 0.2",
  build = function(mask, most, options)
    if most and options.max then
      define.fail("distance", "max is given twice")
    end
    local params = { most or options.max or DEFAULT_REACH }
    local outside = core.filter(native.distance, mask, params)
    if not options.signed then
      return outside
    end
    return outside - core.filter(native.distance, 1 - ops.step(mask, 0.5), params)
  end,
}
