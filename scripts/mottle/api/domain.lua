-- Coordinates, and the functions that change where a field is read.
local angle = require "mottle.angle"
local core = require "mottle.native.core"
local define = require "mottle.define"
local place = require "mottle.place"

local ops, x, y, z, w = core.ops, core.x, core.y, core.z, core.w
local v = y / core.aspect

---@param name string
---@param value mottle.Field
---@param help string
local function define_coordinate(name, value, help)
  local picture = name == "x" or name == "y"
  define { name = name, group = "Domain", help = help, value = value, example = "m." .. name, picture = picture }
end

define_coordinate("x", x, "The distance from the left edge, in canvas widths.")
define_coordinate("y", y, "The distance from the top edge, in canvas widths.")
define_coordinate("z", z, "The third coordinate: 0 unless `at`, `sample` or `--slices` supplies it.")
define_coordinate("w", w, "The fourth coordinate: 0 unless `at` or `sample` supplies it.")
define_coordinate("u", x, "0..1 from the left edge to the right.")
define_coordinate("v", v, "0..1 from the top edge to the bottom, whatever the canvas's shape.")
define_coordinate("t", core.t, "The time, frame / frames: 0 in a still picture.")
define_coordinate("aspect", core.aspect, "The canvas's height over its width.")

---@type mottle.Param
local SOURCE = { "f", "field", "The field to read." }

---@type mottle.Param
local PIVOT = { "center", "point", "The point that stays put.", default = { 0, 0 } }

---@param description mottle.Description
local function define_mapping(description)
  description.group, description.keeps_members = "Domain", true
  define(description)
end

---The channels of a position or a displacement, one per axis.
---@param vector mottle.Value
---@return mottle.Value[]
local function per_axis(vector)
  if type(vector) == "number" then
    return { vector }
  end
  local axes = {}
  for i = 1, #vector do
    axes[i] = core.channel(vector, i)
  end
  return axes
end

---@param coordinate mottle.Field
---@param amount mottle.Value?
---@return mottle.Field? moved Nil, which `core.at` leaves alone, without an amount.
local function plus(coordinate, amount)
  return amount and coordinate + amount
end

define_mapping {
  name = "at",
  help = "Reads a field with some coordinates replaced by numbers or fields.",
  inputs = {
    SOURCE,
    { "position", "value", "A field whose channels replace x, y, z and w in turn.", optional = true },
  },
  options = {
    { "x", "scalar", "Replaces x." },
    { "y", "scalar", "Replaces y." },
    { "z", "scalar", "Replaces z, and makes noises three-dimensional." },
    { "w", "scalar", "Replaces w, and makes noises four-dimensional." },
    { "t", "scalar", "Replaces the time." },
  },
  example = "m.perlin { frequency = 8 }:at { x = m.x * m.x, z = 0.3 }",
  build = function(f, position, to)
    local axes = position and per_axis(position) or {}
    return core.at(f, to.x or axes[1], to.y or axes[2], to.z or axes[3], to.w or axes[4], to.t)
  end,
}

define_mapping {
  name = "scale",
  help = "Makes the picture larger or smaller; a negative factor flips it.",
  inputs = {
    SOURCE,
    { "s", "scalar", "The factor, on every axis." },
    { "sy", "scalar", "A factor for y; `s` is then for x alone.", optional = true },
  },
  options = { PIVOT },
  example = "m.voronoi { frequency = 8 }:scale(3, 1)",
  build = function(f, s, sy, options)
    if s == 0 or sy == 0 then
      define.fail("scale", "the factor cannot be 0")
    end
    local cx, cy = table.unpack(options.center)
    local to_x, to_y = (x - cx) * (1 / s) + cx, (y - cy) * (1 / (sy or s)) + cy
    if sy then
      return core.at(f, to_x, to_y)
    end
    return core.at(f, to_x, to_y, z * (1 / s), w * (1 / s))
  end,
}

define_mapping {
  name = "translate",
  help = "Moves the picture right and down.",
  inputs = {
    SOURCE,
    { "dx", "scalar", "Canvas widths to the right." },
    { "dy", "scalar", "Canvas widths down.", default = 0 },
    { "dz", "scalar", "The same along z.", optional = true },
  },
  example = "m.circle {}:translate(0.2, 0.1)",
  build = function(f, dx, dy, dz)
    return core.at(f, x - dx, y - dy, dz and z - dz)
  end,
}

define_mapping {
  name = "rotate",
  help = "Turns the picture anticlockwise. Only quarter turns keep it tiling.",
  inputs = { SOURCE, { "degrees", "scalar", "The angle; a field twists." } },
  options = { PIVOT },
  example = "m.checker {}:rotate(20, { center = { 0.5, 0.5 } })",
  build = function(f, degrees, options)
    local cos, sin = angle.cos_sin(degrees)
    local cx, cy = table.unpack(options.center)
    local dx, dy = x - cx, y - cy
    return core.at(f, angle.combine(cos, dx, -sin, dy) + cx, angle.combine(sin, dx, cos, dy) + cy)
  end,
}

define_mapping {
  name = "warp",
  help = "Distorts a field by reading it at `(x + dx, y + dy)`.",
  inputs = {
    SOURCE,
    { "dx", "value", "Canvas widths along x; or one field with a channel per axis." },
    { "dy", "scalar", "Canvas widths along y.", optional = true },
    { "dz", "scalar", "The same along z.", optional = true },
  },
  example = "local push = m.perlin {}:signed() * 0.08\nreturn m.checker {}:warp(push, push:reseed(1))",
  build = function(f, dx, dy, dz)
    local by = per_axis(dx)
    if #by > 1 and (dy or dz) then
      define.fail("warp", "dx has %d channels, so it cannot be given with dy or dz", #by)
    end
    return core.at(f, x + by[1], plus(y, dy or by[2]), plus(z, dz or by[3]), plus(w, by[4]))
  end,
}

define_mapping {
  name = "reseed",
  help = "An independent variation of every generator in a field.",
  inputs = { SOURCE, { "n", "integer", "Picks the variation." } },
  example = "local n = m.perlin {}\nreturn m.rgb(n, n:reseed(1), n:reseed(2))",
  build = function(f, n)
    return core.reseed(f, n, 0)
  end,
}

define_mapping {
  name = "tile",
  help = "Makes the generators in a field repeat, by wrapping their lattices.",
  details = "Frequencies snap to a whole number of cells per period. To tile a whole recipe with "
    .. 'the canvas as the period, use `m.canvas { tile = "xy" }`.',
  inputs = {
    SOURCE,
    { "axes", "axes", "The axes that repeat.", default = "xy" },
    { "period", "per_axis", "In canvas widths; a list follows `axes`.", default = 1, above = 0 },
  },
  example = 'm.voronoi { frequency = 9 }:tile("xy", 1 / 3)',
  build = function(f, axes, period)
    local periods = {}
    for i = 1, #axes do
      periods[axes:sub(i, i)] = period[i]
    end
    return core.tile(f, periods.x, periods.y, periods.z, periods.w)
  end,
}

define_mapping {
  name = "loop",
  help = "Makes every generator in a field evolve with time and return to its start.",
  details = "Voronoi moves its points, and waves travel. Patterns such as `bricks`, and the ported noises, stay as "
    .. "they are.",
  inputs = { SOURCE },
  options = {
    { "speed", "number", "About how often the picture is renewed per loop.", default = 1, above = 0, max = 1e6 },
  },
  example = "m.perlin {}:fbm {}:loop { speed = 2 }",
  build = function(f, options)
    return core.loop(f, options.speed)
  end,
}

define_mapping {
  name = "polar",
  help = "Bends a field round a point: its x becomes the angle and its y the distance.",
  details = "x runs from 0 to 1 anticlockwise, starting to the right. The field is tiled in x, so "
    .. "noises and patterns close without a seam.",
  inputs = { SOURCE },
  options = { place.CENTER, { "radius", "scalar", "The distance at which y is 1.", default = 0.5, above = 0 } },
  example = "m.perlin { frequency = { 16, 3 } }:polar()",
  build = function(f, options)
    local cx, cy = place.center(options.center)
    local dx, up = x - cx, cy - y
    local turns = ops.fract(ops.atan2(up, dx) * (1 / angle.TAU))
    return core.at(core.tile(f, 1), turns, ops.hypot(dx, up) / options.radius)
  end,
}

define_mapping {
  name = "mirror",
  help = "Reflects the left half of the picture onto the right, or the top onto the bottom.",
  inputs = { SOURCE, { "axes", "axes", "The axes to reflect; z and w about 0.5.", default = "x" } },
  options = { place.CENTER },
  example = 'm.perlin {}:turbulence {}:mirror "xy"',
  build = function(f, axes, options)
    ---@param name string
    ---@param about mottle.Value
    local function reflected(name, about)
      return axes:find(name) and about - ops.abs(place.from(core[name], about)) or nil
    end
    local cx, cy = place.center(options.center)
    return core.at(f, reflected("x", cx), reflected("y", cy), reflected("z", 0.5), reflected("w", 0.5))
  end,
}

define_mapping {
  name = "sphere",
  help = "An equirectangular map of a sphere cut from a solid field, with no seam or pinched pole.",
  details = "The sphere is centred on (0.5, 0.5, 0.5) with its poles along y, so by default `m.y` "
    .. "inside it runs from 0 at the north pole to 1 at the south. Use a 2:1 canvas.",
  inputs = { SOURCE },
  options = { { "radius", "scalar", "A larger sphere has finer detail.", default = 0.5, above = 0 } },
  example = "m.voronoi {}:sphere()",
  build = function(f, options)
    local radius, from_pole = options.radius, v * 0.5
    local ring = ops.sin_turns(from_pole) * radius
    local height = ops.sin_turns(from_pole - 0.25) * radius
    return core.at(f, ring * ops.sin_turns(x + 0.25) + 0.5, height + 0.5, ring * ops.sin_turns(x) + 0.5)
  end,
}
