-- Reads a field's values into Lua. The engine checks these calls itself: they run in inner loops.
local core = require "mottle.native.core"
local define = require "mottle.define"

define {
  name = "sample",
  group = "Recipes",
  help = "The value of each channel at one point.",
  details = "A field is compiled on its first call, so build it outside the loop that samples it.",
  inputs = {
    { "f", "field", "The field to read." },
    { "x", "number", "In canvas widths." },
    { "y", "number", "In canvas widths.", default = 0 },
    { "z", "number", "Makes noises three-dimensional.", optional = true },
    { "w", "number", "Makes noises four-dimensional.", optional = true },
  },
  returns = "number ...",
  example = "m.vec(m.perlin {}:sample(0.25, 0.5))",
  picture = false,
  raw = true,
  build = core.sample,
}

define {
  name = "sample_many",
  group = "Recipes",
  help = "`sample` at many points at once: one list per coordinate in, one list per channel out.",
  inputs = {
    { "f", "field", "The field to read." },
    { "xs", "numbers", "The x of each point." },
    { "ys", "numbers", "The y of each point; 0 without it.", optional = true },
    { "zs", "numbers", "The z of each point.", optional = true },
    { "ws", "numbers", "The w of each point.", optional = true },
  },
  returns = "number[] ...",
  example = "local values = m.perlin {}:sample_many({ 0.1, 0.2, 0.3 }, { 0.5, 0.5, 0.5 })\n"
    .. "return m.rgb(values[1], values[2], values[3])",
  picture = false,
  raw = true,
  build = core.sample_many,
}
