-- Noises that give the same numbers as their originals, for porting code.
local core = require "mottle.native.core"
local define = require "mottle.define"
local grid = require "mottle.grid"

local FREQUENCY = grid.frequency_option(1, "Multiplies the coordinates.")

---@type mottle.Param
local SEED = { "seed", "integer", "Used exactly as given: `reseed` and `--seed` leave it alone.", default = 0 }

---@param kind "classic_perlin"|"p5"|"opensimplex"
---@param options table
---@param zoom number
---@return mottle.Field
local function layer(kind, options, zoom)
  local point = {}
  for axis, coordinate in ipairs { core.x, core.y, core.z } do
    local offset = options.offset and options.offset[axis]
    point[axis] = (offset and coordinate + offset or coordinate) * (options.frequency[axis] * zoom)
  end
  return core.port(kind, options.seed or 0, point[1], point[2], point[3])
end

---@type mottle.Param
local OFFSET = { "offset", "offsets", "Added to the point, one per axis." }

define {
  name = "classic_perlin",
  group = "Generators",
  help = "Ken Perlin's improved noise of 2002, in three dimensions: signed, about -1..1.",
  details = "It has one fixed pattern, which repeats every 256 cells and is 0 at whole coordinates.",
  options = { FREQUENCY, OFFSET },
  example = "m.classic_perlin { frequency = 6 }:unsigned()",
  build = function(options)
    return layer("classic_perlin", options, 1)
  end,
}

define {
  name = "p5_noise",
  group = "Generators",
  help = "The `noise()` of p5.js, in up to three dimensions: octaves of value noise.",
  details = "As in p5.js, the sum is not normalised, and negative coordinates mirror positive ones.",
  options = {
    FREQUENCY,
    OFFSET,
    SEED,
    { "octaves", "integer", "The first argument of `noiseDetail`.", default = 4, min = 1, max = 32 },
    { "falloff", "number", "Its second: each octave's weight over the last's.", default = 0.5, min = 0 },
  },
  example = "m.p5_noise { frequency = 6, seed = 42 }",
  build = function(options)
    local sum, weight = layer("p5", options, 1) * 0.5, 0.5
    for octave = 1, options.octaves - 1 do
      weight = weight * options.falloff
      sum = sum + layer("p5", options, 1 << octave) * weight
    end
    return sum
  end,
}

define {
  name = "opensimplex",
  group = "Generators",
  help = "Kurt Spencer's OpenSimplex of 2014, in two dimensions: signed, about -0.87..0.87.",
  details = "It ignores z and w: `simplex` serves three and four dimensions.",
  options = { FREQUENCY, OFFSET, SEED },
  example = "m.opensimplex { frequency = 6, seed = 3 }:unsigned()",
  build = function(options)
    return layer("opensimplex", options, 1)
  end,
}
