-- Making, converting and combining colours.
local channels = require "mottle.channels"
local core = require "mottle.native.core"
local define = require "mottle.define"
local grid = require "mottle.grid"
local types = require "mottle.types"

local ops = core.ops

local CHANNEL_STREAM, VARY_SEED_STREAM = 2, 3

---@type mottle.Param
local RED, GREEN, BLUE = { "r", "scalar", "Red." }, { "g", "scalar", "Green." }, { "b", "scalar", "Blue." }

define {
  name = "rgb",
  group = "Colour",
  help = "A colour from three values in 0..1; `f.r`, `f.g` and `f.b` take it apart.",
  inputs = { RED, GREEN, BLUE },
  example = "m.rgb(m.x, m.perlin {}, m.y)",
  build = core.vec,
}

define {
  name = "rgba",
  group = "Colour",
  help = "A colour with alpha, or any four values packed unchanged into one image.",
  details = "To give a whole colour an alpha, use `m.vec(color, alpha)`.",
  inputs = { RED, GREEN, BLUE, { "a", "scalar", "Alpha, which `f.a` reads back." } },
  example = "m.rgba(0.9, 0.4, 0.1, m.perlin {}:smoothstep(0.4, 0.6))",
  build = core.vec,
}

define {
  name = "color",
  group = "Colour",
  help = "A colour as a field, for arithmetic.",
  inputs = { { "c", "color", "The colour." } },
  example = 'm.color "#e0a030" * m.perlin {}',
  build = core.vec,
}

define {
  name = "hsv",
  group = "Colour",
  help = "A colour from hue, saturation and value.",
  inputs = {
    { "h", "scalar", "Hue in turns: 0 and 1 are red." },
    { "s", "scalar", "Saturation, 0..1.", default = 1 },
    { "v", "scalar", "Value, 0..1.", default = 1 },
  },
  example = "m.hsv(m.voronoi {}.hash, 0.6, 0.9)",
  build = function(h, s, v)
    return require("mottle.spaces").from_hsv(h, s, v)
  end,
}

---@type mottle.Param[]
local ONE_COLOR = { { "f", "color", "The colour." } }

define {
  name = "luminance",
  group = "Colour",
  help = "One grey channel, by the Rec. 709 weights of the values as they are.",
  inputs = ONE_COLOR,
  example = "m.hsv(m.x, 1, 1):luminance()",
  build = function(f)
    return #f < 3 and core.channel(f, 1) or f.r * 0.2126 + f.g * 0.7152 + f.b * 0.0722
  end,
}

for _, conversion in ipairs {
  { "to_hsv", "Hue, saturation and value as three channels. Alpha is kept.", "m.rgb(m.x, m.y, 0.5)" },
  { "to_linear", "Decodes sRGB to linear light. Alpha is kept.", "m.x" },
  { "to_srgb", "Encodes linear light as sRGB. Alpha is kept.", "m.x" },
} do
  local name, help, subject = table.unpack(conversion)
  define {
    name = name,
    group = "Colour",
    help = help,
    inputs = ONE_COLOR,
    example = subject .. ":" .. name .. "()",
    build = function(f)
      return channels.tone(f, require("mottle.spaces")[name])
    end,
  }
end

define {
  name = "mix",
  group = "Colour",
  help = "Fades from one value or colour to another: `a + (b - a) * t`.",
  details = "Grey meets RGB as RGB, and a missing alpha is 1.",
  inputs = {
    { "a", "color", "The result where `t` is 0." },
    { "b", "color", "The result where `t` is 1." },
    { "t", "field", "Not clamped. With several channels it acts on each." },
  },
  example = 'm.mix("#203040", "#f0c060", m.perlin {}:smoothstep(0.3, 0.7))',
  build = function(a, b, t)
    return channels.between(ops.mix, a, b, t)
  end,
}

---@param a mottle.Value
---@param b mottle.Value
---@param mask mottle.Value
---@return mottle.Field
local function pick(a, b, mask)
  return ops.select(mask, a, b)
end

define {
  name = "select",
  group = "Colour",
  help = "Chooses between two values or colours, with no blending.",
  inputs = {
    { "mask", "field", "The choice." },
    { "a", "color", "The result where `mask` is at least 0.5." },
    { "b", "color", "The result elsewhere." },
  },
  example = 'm.select(m.perlin {}, "#f0c060", m.voronoi { frequency = 12 })',
  build = function(mask, a, b)
    return channels.between(pick, a, b, mask)
  end,
}

define {
  name = "blend",
  group = "Colour",
  help = "Lays one picture over another, by the modes and alpha rule of W3C Compositing and Blending.",
  details = "The result has alpha only if `base` has. `add` and `subtract` stop at 1 and 0.",
  inputs = {
    { "base", "color", "The lower layer." },
    { "top", "color", "The upper layer." },
    {
      "mode",
      "choice",
      "How the colours combine. A hyphen may stand for the underscore.",
      default = "normal",
      -- stylua: ignore
      choices = {
        "normal", "multiply", "screen", "overlay", "darken", "lighten", "color_dodge", "color_burn",
        "hard_light", "soft_light", "difference", "exclusion", "add", "subtract",
      },
    },
    { "opacity", "scalar", "Multiplies the alpha of `top`.", default = 1, min = 0, max = 1 },
  },
  example = 'm.blend(m.hsv(m.x, 0.6, 0.7), m.voronoi { frequency = 6 }, "overlay")',
  build = function(base, top, mode, opacity)
    return require("mottle.blending").blend(base, top, mode, opacity)
  end,
}

---@type mottle.Type
local STOP = {
  lua = "mottle.Color|[mottle.Value, mottle.Color]",
  expects = types.color.expects .. " or { position, colour }",
  check = function(value, param)
    if type(value) ~= "table" or #value ~= 2 then
      return types.color.check(value, param)
    end
    local position, color = types.scalar.check(value[1], param), types.color.check(value[2], param)
    return position and color and { position, color }
  end,
}

define {
  name = "ramp",
  group = "Colour",
  help = "Colours a grey field through a gradient.",
  inputs = { { "f", "grey", "The position along the gradient." } },
  items = { "each stop", STOP, "Two or more: evenly spaced over 0..1, or each with its position." },
  options = {
    { "space", "choice", "Where colours are mixed.", default = "srgb", choices = { "srgb", "oklab" } },
    {
      "interpolation",
      "choice",
      "How one stop gives way to the next.",
      default = "linear",
      choices = { "linear", "smooth", "constant" },
    },
  },
  example = 'm.perlin {}:fbm {}:ramp {\n'
    .. '  { 0.3, "#123a66" }, { 0.5, "#4fa3c7" }, { 0.5, "#e3d29a" }, { 0.7, "#2f6b2f" },\n}',
  build = function(f, options)
    return require("mottle.stops").ramp(f, options)
  end,
}

local VARY_FREQUENCY = 4

---@param options table
---@return mottle.Field
local function varying_noise(options)
  local frequency, noise = options.frequency, options.noise
  if not noise then
    local m = require "mottle"
    -- About 2.4 standard deviations each way; the ease keeps the extremes from looking clipped.
    noise = m.perlin({ frequency = frequency }):fbm({}):smoothstep(0.28, 0.72)
  elseif frequency[1] ~= VARY_FREQUENCY or frequency[2] ~= VARY_FREQUENCY then
    noise = noise:scale(VARY_FREQUENCY / frequency[1], VARY_FREQUENCY / frequency[2])
  end
  return core.reseed(noise, options.seed, VARY_SEED_STREAM)
end

define {
  name = "vary",
  group = "Colour",
  help = "A base colour whose red, green and blue each wander with a noise of their own.",
  details = "Each channel is `base + (n - 0.5) * range / 255`. A range of 0 leaves it exactly at its base.",
  options = {
    { "base", "color", "The mean colour. Its alpha is kept.", default = "#808080" },
    {
      "range",
      {
        lua = "mottle.Value|mottle.Value[]",
        expects = "a number or a field, or a list of three",
        check = function(value, param)
          local one = types.scalar.check(value, param)
          local list = one and { one, one, one } or types.offsets.check(value, param)
          return list and #list == 3 and list or nil
        end,
      },
      "The full swing of each channel, out of 255.",
      default = 40,
      min = 0,
    },
    { "noise", "grey", "By default a Perlin `fbm`, stretched to fill 0..1." },
    grid.frequency_option(VARY_FREQUENCY, "Of the default noise. A given `noise` gets `frequency / 4` times finer."),
    grid.SEED,
  },
  example = 'm.vary { base = "#4a6b2a", range = { 50, 90, 30 } }',
  build = function(options)
    local base, alpha = channels.split(options.base)
    local noise, rgb = varying_noise(options), { base.r, base.g, base.b }
    for i, range in ipairs(options.range) do
      if range ~= 0 then
        rgb[i] = rgb[i] + (core.reseed(noise, i, CHANNEL_STREAM) - 0.5) * (range / 255)
      end
    end
    return channels.join(core.vec(table.unpack(rgb)), alpha)
  end,
}
