-- Ways to look at fields: graphs, labelled grids and terrain in relief.
local core = require "mottle.native.core"
local define = require "mottle.define"
local types = require "mottle.types"

---@type mottle.Param
local ASPECT = { "aspect", "number", "The picture's height over its width; by default the canvas's.", above = 0 }

---@param options table
---@return table options
local function with_aspect(options)
  options.aspect = options.aspect or core.sample(core.aspect, 0, 0)
  return options
end

---@type mottle.Type
local RANGE = {
  lua = "number[]",
  expects = "a range { low, high } with low below high",
  check = function(value, param)
    local range = types.numbers.check(value, param)
    return range and #range == 2 and range[1] < range[2] and range or nil
  end,
}

---@type mottle.Type
local DATA = {
  lua = "mottle.Field|table|fun(x: number): number",
  expects = "a one-channel field, a function of x, a list of values or a list of { x, y }",
  check = function(value)
    local kind = type(value)
    return (kind == "function" or kind == "table" or core.is_field(value) and #value == 1) and value or nil
  end,
}

local SERIES_OPTIONS = {
  name = "plot",
  items = { "a series", DATA, "What to draw." },
  options = {
    { "style", "choice", "", choices = { "line", "points" } },
    { "color", "color", "" },
    { "width", "number", "", min = 0, max = 1 },
    { "label", "string", "" },
  },
}

---Whether a table is `{ data, options... }` and not the data itself.
---@param value table
---@return boolean
local function wraps_data(value)
  local first = value[1]
  if type(first) ~= "table" then
    return first ~= nil and type(first) ~= "number"
  end
  return #value == 1 and (#first ~= 2 or type(first[1]) == "table" or next(value, next(value)) ~= nil)
end

---@type mottle.Type
local SERIES = {
  lua = DATA.lua,
  expects = DATA.expects .. ", alone or as { data, style =, color =, width =, label = }",
  check = function(value, param)
    if type(value) == "table" and wraps_data(value) then
      return #value == 1 and define.check_options(SERIES_OPTIONS, value) or nil
    end
    if type(value) == "table" then
      for key in next, value do
        if type(key) ~= "number" then
          return nil
        end
      end
    end
    return DATA.check(value, param) and { value }
  end,
}

define {
  name = "plot",
  group = "Drawing",
  help = "A graph of curves and points, with axes and tick labels.",
  details = "A field is read along x with y = 0. A list of values is spread evenly over the range of x. "
    .. 'Lists are drawn as points and the rest as lines, unless `style` says `"line"` or `"points"`.',
  items = { "each series", SERIES, "Data, or `{ data, style =, color =, width =, label = }`." },
  options = {
    { "x", RANGE, "The range along x: by default that of the points, or 0 to 1." },
    { "y", RANGE, "The range along y: by default 0 to 1 if the values fit, or else theirs." },
    { "title", "string", "Above the graph." },
    { "x_label", "string", "Below it." },
    { "y_label", "string", "To its left." },
    { "samples", "integer", "Points along a curve.", default = 1000, min = 2, max = 1000000 },
    { "background", "color", "The paper.", default = "#fbfaf7" },
    { "color", "color", "The axes and labels.", default = "#30343c" },
    { "text_size", "number", "The height of tick labels, in canvas widths.", above = 0, max = 0.1 },
    ASPECT,
  },
  example = "m.plot { m.perlin { dims = 1 }:fbm {}, x = { 0, 2 }, text_size = 0.04 }",
  build = function(options)
    return require("mottle.drawing.plot").draw(with_aspect(options))
  end,
}

local PANEL_OPTIONS = {
  name = "panels",
  items = { "a panel", "field", "What to show." },
  options = { { "label", "string", "" } },
}

---@type mottle.Type
local PANEL = {
  lua = "mottle.Field|{ [1]: mottle.Color, label: string? }",
  expects = "a field, or { field, label = text }",
  check = function(value, param)
    if type(value) == "table" and #value == 1 then
      return define.check_options(PANEL_OPTIONS, value)
    end
    local field = types.field.check(value, param)
    return field and { field }
  end,
}

define {
  name = "panels",
  group = "Drawing",
  help = "Lays fields side by side in a labelled grid, centred on the canvas.",
  details = "Each panel shows x from 0 to 1 and y from 0 to `shape`.",
  items = { "each panel", PANEL, "A field, or `{ field, label = text }`, row by row." },
  options = {
    { "columns", "integer", "By default as many as make the panels largest.", min = 1, max = 10000 },
    { "shape", "number", "A panel's height over its width.", default = 1, above = 0 },
    { "gap", "number", "Between panels, as a share of their width.", default = 0.05, min = 0 },
    { "text_size", "number", "The height of labels, as a share of that width.", default = 0.055, above = 0 },
    { "background", "color", "The paper.", default = "#16181d" },
    { "color", "color", "The labels.", default = "#dfe2e8" },
    ASPECT,
  },
  example = 'm.panels { { m.perlin {}, label = "perlin" }, { m.simplex {}, label = "simplex" },\n'
    .. '  { m.value {}, label = "value" }, { m.voronoi {}, label = "voronoi" }, text_size = 0.1 }',
  build = function(options)
    return require("mottle.drawing.panels").draw(with_aspect(options))
  end,
}

define {
  name = "relief",
  group = "Drawing",
  help = "A height field as a block of terrain: lit, coloured and seen at a slant.",
  details = "The block is the canvas's own rectangle, and heights are held in 0..1.",
  inputs = { { "h", "grey", "The height." } },
  options = {
    { "color", "color", "The ground's colour. By default a map's tints, by height." },
    { "depth", "number", "The relief of 0..1, in canvas widths.", default = 0.25, min = 0, max = 100 },
    { "turn", "number", "Degrees that the block is turned anticlockwise.", default = 35 },
    { "tilt", "number", "The camera's degrees above the horizon.", default = 35, min = 1, max = 90 },
    { "azimuth", "number", "The sun's bearing on the map, anticlockwise from the right.", default = 170 },
    { "elevation", "number", "Its degrees above the horizon.", default = 35, min = 1, max = 90 },
    { "ambient", "number", "The light in full shade.", default = 0.35, min = 0, max = 1 },
    { "shadows", "boolean", "Whether hills cast shadows.", default = true },
    { "sides", "color", "The colour of the block's cut faces.", default = "#6e5a48" },
    { "background", "color", "Behind the block.", default = "#1b1e25" },
    { "zoom", "number", "1 fits the block to the picture.", default = 1, above = 0, max = 1000 },
    ASPECT,
  },
  example = "m.simplex { frequency = 2 }:fbm { octaves = 6 }:relief {}",
  build = function(h, options)
    return require("mottle.drawing.relief").draw(h, with_aspect(options))
  end,
}
