-- The noises.
local core = require "mottle.native.core"
local define = require "mottle.define"
local grid = require "mottle.grid"

local ops = core.ops

local FREQUENCY, SEED, OFFSET = grid.frequency_option(4), grid.SEED, grid.OFFSET

---@param least integer
---@param most integer
---@return mottle.Param
local function dims_option(least, most)
  local help = "Axes to read. By default x and y, and the others when something supplies them."
  return { "dims", "integer", help, min = least, max = most }
end

local DIMS = dims_option(1, 4)

---@type mottle.Param
local FADE = {
  "fade",
  "choice",
  "The curve that blends neighbouring corners.",
  default = "quintic",
  choices = { "quintic", "cubic", "linear" },
}

---@type mottle.Param
local ALIGNED = {
  "aligned",
  "boolean",
  "Puts a lattice corner on the origin; otherwise the seed shifts the lattice.",
  default = false,
}

---@param description mottle.Description
local function define_noise(description)
  description.group = "Generators"
  description.build = function(options)
    options.offset = options.offset or {}
    return core.noise(description.name, options)
  end
  define(description)
end

define_noise {
  name = "perlin",
  help = "Gradient noise in one to four dimensions: soft hills and hollows.",
  options = { FREQUENCY, SEED, DIMS, OFFSET, FADE, ALIGNED },
  example = "m.perlin { frequency = 6 }",
}

define_noise {
  name = "value",
  help = "Random values at lattice corners, blended: blockier than `perlin`.",
  options = { FREQUENCY, SEED, DIMS, OFFSET, FADE, ALIGNED },
  example = "m.value { frequency = 8 }",
}

define_noise {
  name = "simplex",
  help = "Gradient noise on a lattice of triangles, with no square grain.",
  options = { FREQUENCY, SEED, DIMS, OFFSET, ALIGNED },
  example = "m.simplex { frequency = 5 }",
}

define_noise {
  name = "white",
  help = "One unrelated value per cell.",
  options = { FREQUENCY, SEED, DIMS, OFFSET },
  example = "m.white { frequency = 24 }",
}

define {
  name = "voronoi",
  group = "Generators",
  help = "The distance to the nearest of a set of scattered points, in two or three dimensions.",
  details = "All members come from one search, so `cells.f2 - cells.f1` costs no more than `cells`.",
  options = {
    FREQUENCY,
    SEED,
    dims_option(2, 3),
    OFFSET,
    {
      "metric",
      "choice",
      "How distance is measured.",
      default = "euclidean",
      choices = { "euclidean", "squared", "manhattan", "chebyshev" },
    },
    { "points", "integer", 'Points per cell: 2, or 1 for "chebyshev".', min = 1, max = 4 },
    { "jitter", "number", "How far points stray from a grid.", default = 1, min = 0, max = 1 },
  },
  members = {
    { "f1", "The distance in cells to the nearest point, at most 1. This is the field itself." },
    { "f2", "The same for the second nearest." },
    { "hash", "0..1, constant around each point." },
    { "edge", 'The true distance in cells to the border. Only for "euclidean" and "squared".' },
    { "center", "The nearest point's position: two channels (and `center.z`), or three at `dims = 3`." },
  },
  example = "m.voronoi { frequency = 5 }",
  build = function(options)
    options.offset = options.offset or {}
    options.points = options.points or (options.metric == "chebyshev" and 1 or 2)
    if options.offset[4] then
      define.fail("voronoi", "offset can list at most three axes")
    end
    local f1, f2, hash, edge, x, y, z = core.voronoi(options)
    local has_edge = options.metric == "euclidean" or options.metric == "squared"
    local center = options.dims == 3 and core.vec(x, y, z)
      or core.with_members(core.vec(x, y), { z = z })
    local members = { f1 = f1, f2 = f2, hash = hash, edge = has_edge and edge or nil, center = center }
    return core.with_members(f1, members)
  end,
}

define {
  name = "wave",
  group = "Generators",
  help = "A sine along x or any other direction, with a phase that the seed picks.",
  options = {
    grid.frequency_option(4, "Cycles per canvas width."),
    SEED,
    { "dims", "integer", "1 ignores y. A wave never varies with z or w.", min = 1, max = 4 },
    OFFSET,
    { "angle", "scalar", "Degrees anticlockwise from x. Tiled, a number snaps to fit.", default = 0 },
    { "phase", "scalar", "The cycles already done at the origin, in place of a random phase." },
  },
  example = "m.wave { frequency = 5, angle = 30 }",
  build = function(options)
    local cycles = grid.along(options, options.angle)
    if options.dims == 1 then
      cycles = core.at(cycles, nil, 0)
    end
    local phase = options.phase or grid.hash(options, 0, 0)
    return ops.sin_turns(cycles + phase + core.loop_turns) * 0.5 + 0.5
  end,
}

define {
  name = "lattice",
  group = "Generators",
  help = "A grid of cells to build patterns on; the field is a random value per cell.",
  options = {
    FREQUENCY,
    SEED,
    { "dims", "integer", "1 ignores y.", default = 2, min = 1, max = 2 },
    OFFSET,
    {
      "multiple",
      "per_axis",
      "Tiled, the count of cells snaps to a multiple of this whole number.",
      default = 1,
      min = 1,
      max = 65536,
    },
  },
  members = {
    { "position", "The snapped coordinate, in cells: two channels." },
    { "cell", "The cell's column and row, wrapped where tiled: two channels." },
    { "frequency", "Cells per canvas width after snapping: two channels." },
    table.unpack(grid.MEMBERS),
  },
  example = "local cells = m.lattice { frequency = 5 }\nreturn m.rgb(cells.u, cells.v, cells.hash)",
  build = function(options)
    local axes = {}
    for axis = 1, 2 do
      local multiple = math.tointeger(options.multiple[axis])
      if not multiple then
        define.fail("lattice", "multiple must be a whole number, not %s", options.multiple[axis])
      end
      axes[axis] = grid.axis(options, axis, options.frequency[axis], multiple)
    end
    local across, down = axes[1], axes[2]
    if options.dims == 1 then
      down = { position = core.vec(0.5), frequency = across.frequency, shift = 0 }
    end
    local members = grid.cell(options, across, down)
    members.position = core.vec(across.position, down.position)
    members.frequency = core.vec(across.frequency, down.frequency)
    members.cell = core.vec(core.wrap(ops.floor(across.position)), core.wrap(ops.floor(down.position)))
    -- The hash itself, except that in a loop it sweeps through 0..1, half of the cells starting down.
    -- Of several turns those make one less, so that no frame repeats.
    local turns = ops.select(ops.fract(members.hash * 256), core.loop_turns, core.loop_lag - core.loop_turns)
    local value = 2 * grid.inset(ops.fract(members.hash * 0.5 + turns))
    return core.with_members(value, members)
  end,
}
