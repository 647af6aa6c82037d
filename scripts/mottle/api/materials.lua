-- Maps derived from a height field, and the set of them that makes a material.
local core = require "mottle.native.core"
local define = require "mottle.define"

local ops = core.ops

local function surface()
  return require "mottle.surface"
end

---@type mottle.Param[]
local HEIGHT = { { "h", "grey", "The height." } }

---@type mottle.Param
local DEPTH = { "depth", "scalar", "The relief of 0..1, in canvas widths.", default = 0.05, min = 0 }

local normal = define {
  name = "normal",
  group = "Materials",
  help = "A tangent-space normal map, whose strength does not depend on the resolution.",
  inputs = HEIGHT,
  options = {
    DEPTH,
    {
      "convention",
      "choice",
      'Green points up for "opengl" and down for "directx".',
      default = "opengl",
      choices = { "opengl", "directx" },
    },
  },
  example = "m.voronoi { frequency = 4 }:invert():normal { depth = 0.15 }",
  build = function(h, options)
    local right, up, out = surface().normal(h, options.depth)
    return core.vec(right, options.convention == "opengl" and up or -up, out) * 0.5 + 0.5
  end,
}

local ao = define {
  name = "ao",
  group = "Materials",
  help = "Ambient occlusion: 1 in the open, darker in hollows.",
  inputs = HEIGHT,
  options = {
    DEPTH,
    { "radius", "number", "How far off higher ground still shades.", default = 0.04, above = 0 },
    { "strength", "scalar", "Deepens the shade.", default = 1, min = 0 },
  },
  example = "m.voronoi {}.edge:smoothstep(0, 0.2):ao {}",
  build = function(h, options)
    return surface().openness(h, options)
  end,
}

define {
  name = "curvature",
  group = "Materials",
  help = "Above 0.5 on ridges and edges, below it in creases: a mask for wear and dirt.",
  inputs = HEIGHT,
  options = { DEPTH, { "radius", "number", "The size of the features found.", default = 0.01, above = 0 } },
  example = "m.bricks { frequency = 2, bevel = 0.2 }:curvature { radius = 0.03 }",
  build = function(h, options)
    local hollow = surface().hollowness(h, options.depth * 2, options.radius)
    return 0.5 - hollow / ops.hypot(hollow, 1) * 0.5
  end,
}

define {
  name = "slope",
  group = "Materials",
  help = "Steepness as an angle: 0 is level, 0.5 is 45 degrees and 1 is upright.",
  inputs = HEIGHT,
  options = { DEPTH },
  example = "m.perlin {}:slope { depth = 0.4 }",
  build = function(h, options)
    return ops.atan2(ops.hypot(surface().gradient(h, options.depth)), 1) * (2 / math.pi)
  end,
}

define {
  name = "shade",
  group = "Materials",
  help = "Hill shading: the cosine of the angle between the surface and a distant light.",
  inputs = HEIGHT,
  options = {
    DEPTH,
    { "azimuth", "scalar", "The light's bearing, in degrees anticlockwise from the right.", default = 135 },
    { "elevation", "scalar", "Its degrees above the horizon.", default = 45, min = 0, max = 90 },
    { "ambient", "scalar", "The value of ground that faces away.", default = 0, min = 0, max = 1 },
  },
  example = "m.perlin { frequency = 3 }:ridged {}:shade { depth = 0.1 }",
  build = function(h, options)
    local right, up, out = surface().normal(h, options.depth)
    local to_right, to_up, to_out = surface().direction(options.azimuth, options.elevation)
    local lit = ops.clamp(right * to_right + up * to_up + out * to_out, 0, 1)
    return ops.mix(options.ambient, 1, lit)
  end,
}

define {
  name = "curl",
  group = "Materials",
  help = "A flow along the contours, with no sources or sinks: the two channels `(dh/dy, -dh/dx)`.",
  details = "The values are slopes per canvas width, so they are signed and grow with frequency. "
    .. "They do not depend on the resolution, and are cheap to `sample`.",
  inputs = HEIGHT,
  options = {
    { "step", "number", "Slopes are measured this far to each side.", default = 1 / 2048, min = 1e-6 },
  },
  example = "m.checker {}:warp(m.perlin { frequency = 3 }:curl() * 0.015)",
  build = function(h, options)
    local along_x, along_y = surface().differences(h, options.step, options.step, 1)
    return core.vec(along_y, -along_x)
  end,
}

---@param name string
---@param map mottle.Field?
---@return mottle.Field?
local function as_rgb(name, map)
  if map and #map % 2 == 0 then
    define.fail("pbr", "%s cannot have alpha", name)
  end
  return map and require("mottle.channels").rgb(map)
end

define {
  name = "pbr",
  group = "Materials",
  help = "A material: a table of the maps given, with `normal` and `ao` derived from the height.",
  details = "Return it from a recipe to write every map, to pack them with `--engine`, or to see "
    .. "them lit with `--view`. Albedo and emissive are sRGB; the others are plain data. A material also has "
    .. "its `depth`, and methods that give a new one: `with { roughness = 0.2 }`, `mix(other, mask)`, and the "
    .. "domain functions other than `sphere`.",
  options = {
    { "albedo", "color", "The base colour. Its alpha, if any, multiplies `opacity`.", default = "#cccccc" },
    { "height", "grey", "0..1. Without it the surface is flat." },
    { "roughness", "grey", "0 is a mirror and 1 is matte.", min = 0, max = 1 },
    { "metallic", "grey", "1 on bare metal and 0 elsewhere.", min = 0, max = 1 },
    { "emissive", "color", "The light that the surface gives off." },
    { "opacity", "grey", "0 is a hole.", min = 0, max = 1 },
    { "depth", "number", DEPTH[3], default = DEPTH.default, min = 0 },
    { "normal", "field", "An OpenGL normal map, in place of the derived one." },
    { "ao", "grey", "In place of the derived one.", min = 0, max = 1 },
  },
  returns = "mottle.Material",
  example = "local wall = m.bricks { bevel = 0.15 }\nreturn m.pbr {\n"
    .. '  albedo = m.mix("#b9b2a5", wall.hash:ramp { "#7a3020", "#b5623c" }, wall),\n'
    .. "  height = wall * 0.8 + m.perlin { frequency = 24 }:fbm {} * 0.2,\n"
    .. "  roughness = 0.6,\n  depth = 0.015,\n}",
  build = function(maps)
    local relief, height = { depth = maps.depth }, maps.height
    local albedo, alpha = require("mottle.channels").split(maps.albedo)
    maps.depth = nil
    maps.albedo, maps.emissive = as_rgb("albedo", albedo), as_rgb("emissive", maps.emissive)
    maps.opacity = alpha and alpha * (maps.opacity or 1) or maps.opacity
    if maps.normal and #maps.normal ~= 3 then
      define.fail("pbr", "normal must have 3 channels, not %d", #maps.normal)
    end
    local derived = {
      normal = not maps.normal and (height and normal(height, relief) or core.vec(0.5, 0.5, 1)) or nil,
      ao = not maps.ao and (height and ao(height, relief) or core.vec(1)) or nil,
    }
    maps.normal, maps.ao = maps.normal or derived.normal, maps.ao or derived.ao
    return require("mottle.material").new(maps, { depth = relief.depth, derived = derived })
  end,
}
