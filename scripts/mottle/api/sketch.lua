-- A surface to draw on with dots, lines and text.
local angle = require "mottle.angle"
local channels = require "mottle.channels"
local color = require "mottle.color"
local core = require "mottle.native.core"
local define = require "mottle.define"
local strokes = require "mottle.native.strokes"
local types = require "mottle.types"

local Sketch = define.class "Sketch"

local FARTHEST = 1e9

---A colour stays four numbers, since building a field per stroke would be slow.
---@type mottle.Type
local INK = {
  lua = types.color.lua,
  expects = types.color.expects,
  check = function(value)
    if type(value) == "number" then
      return value >= 0 and value <= 1 and { value, value, value } or nil
    end
    return core.is_field(value) and value or color.parse(value)
  end,
}

---@type mottle.Param
local COLOR = { "color", INK, "Black by default. A field is read at the first point." }

---@type mottle.Param
local ALPHA = { "alpha", "number", "Multiplies the colour's opacity.", default = 1, min = 0, max = 1 }

---@type mottle.Param
local WIDTH = { "width", "number", "In canvas widths.", default = 0.002, min = 0, max = FARTHEST }

---@param name string
---@param help string
---@return mottle.Param
local function coordinate(name, help)
  return { name, "number", help, min = -FARTHEST, max = FARTHEST }
end

local X, Y = coordinate("x", "In canvas widths."), coordinate("y", "In canvas widths, downwards.")

---@param ink (number[]|mottle.Field)?
---@param points table
---@return number r, number g, number b, number? alpha
local function color_at(ink, points)
  if type(ink) == "table" then
    return ink[1], ink[2], ink[3], ink[4]
  end
  local first = type(points[1]) == "table" and points[1] or points
  if not ink or type(first[1]) ~= "number" or type(first[2]) ~= "number" then
    return 0, 0, 0
  end
  local r, g, b, a = core.sample(ink, first[1], first[2])
  if not b then
    return r, r, r, g
  end
  return r, g, b, a
end

---@param sketch table
---@param name string
---@param points table
---@param radius number
---@param options table
local function add(sketch, name, points, radius, options)
  local r, g, b, a = color_at(options.color, points)
  local bad = strokes.add(sketch.surface, points, options.closed, radius, r, g, b, (a or 1) * options.alpha)
  if bad then
    define.fail(name, "point %d must be two numbers between -1e9 and 1e9", bad)
  end
end

define {
  name = "sketch",
  group = "Drawing",
  help = "A surface for dots, lines and text, which can be drawn at any size and wraps when tiled.",
  options = {
    { "background", "color", "With alpha, the picture has alpha too.", default = "#ffffff" },
  },
  returns = "mottle.Sketch",
  example = 'local s = m.sketch { background = "#f4efe4" }\n'
    .. 's:dot(0.5, 0.5, { radius = 0.3, color = "#d9482b" })\nreturn s:field()',
  build = function(options)
    return setmetatable({ surface = strokes.create(), background = options.background }, Sketch)
  end,
}

---@param body string
---@return string
local function example(body)
  return "local s = m.sketch {}\n" .. body .. "\nreturn s:field()"
end

define {
  name = "dot",
  class = Sketch,
  group = "Drawing",
  help = "Draws a filled circle.",
  inputs = { X, Y },
  options = {
    { "radius", "number", "In canvas widths.", default = 0.004, min = 0, max = FARTHEST },
    COLOR,
    ALPHA,
  },
  returns = "nil",
  example = example "for i = 1, 9 do s:dot(i / 10, 0.5, { radius = i / 60, alpha = 0.3 }) end",
  build = function(sketch, x, y, options)
    add(sketch, "dot", { x, y }, options.radius, options)
  end,
}

define {
  name = "line",
  class = Sketch,
  group = "Drawing",
  help = "Draws a straight line with round ends.",
  inputs = {
    coordinate("x1", "The start, in canvas widths."),
    coordinate("y1", "The start."),
    coordinate("x2", "The end."),
    coordinate("y2", "The end."),
  },
  options = { WIDTH, COLOR, ALPHA },
  returns = "nil",
  example = example "for i = 1, 9 do s:line(0.1, i / 10, i / 10, 0.9, { width = 0.01 }) end",
  build = function(sketch, x1, y1, x2, y2, options)
    add(sketch, "line", { x1, y1, x2, y2 }, options.width / 2, options)
  end,
}

define {
  name = "path",
  class = Sketch,
  group = "Drawing",
  help = "Draws a line through points. Its joints and crossings are no darker than the rest.",
  inputs = { { "points", "table", "`{ { x, y }, ... }`, or the faster `{ x, y, x, y, ... }`." } },
  options = { WIDTH, COLOR, ALPHA, { "closed", "boolean", "Joins the last point to the first.", default = false } },
  returns = "nil",
  example = example "s:path({ { 0.2, 0.8 }, { 0.5, 0.2 }, { 0.8, 0.8 } }, { width = 0.05, closed = true })",
  build = function(sketch, points, options)
    add(sketch, "path", points, options.width / 2, options)
  end,
}

local ANCHORS = { left = 0, center = 0.5, right = 1 }

define {
  name = "text",
  class = Sketch,
  group = "Drawing",
  help = "Writes a label in a built-in stroke font, which covers ASCII. `y` is the baseline.",
  inputs = { X, Y, { "text", "string", "One line, or several." } },
  options = {
    { "size", "number", "The height of capitals, in canvas widths.", default = 0.02, above = 0, max = 1e6 },
    { "align", "choice", "Which end is at `x`.", default = "left", choices = { "left", "center", "right" } },
    { "angle", "number", "Degrees anticlockwise.", default = 0 },
    { "width", "number", "Of the pen: by default an eighth of `size`.", min = 0, max = 1e6 },
    COLOR,
    ALPHA,
  },
  returns = "nil",
  example = example 's:text(0.5, 0.56, "mottle", { size = 0.16, align = "center" })',
  build = function(sketch, x, y, text, options)
    local cos, sin = angle.cos_sin(options.angle)
    local radius = (options.width or options.size / 8) / 2
    require("mottle.drawing.font").trace(text, options.size, ANCHORS[options.align], function(points, is_dot)
      for i = 1, #points, 2 do
        local right, down = points[i], points[i + 1]
        points[i], points[i + 1] = x + right * cos + down * sin, y - right * sin + down * cos
      end
      add(sketch, "text", points, is_dot and radius * 1.4 or radius, options)
    end)
  end,
}

define {
  name = "fade",
  class = Sketch,
  group = "Drawing",
  help = "Fades everything drawn so far towards the background. Trails end with no ghost.",
  inputs = { { "amount", "number", "The share of opacity lost; 1 clears the sketch.", min = 0, max = 1 } },
  returns = "nil",
  example = example "for i = 1, 9 do\n  s:fade(0.25)\n  s:dot(i / 10, 0.5, { radius = 0.07 })\nend",
  build = function(sketch, amount)
    strokes.fade(sketch.surface, amount)
  end,
}

define {
  name = "field",
  class = Sketch,
  group = "Drawing",
  help = "The picture as it is now: RGB, or RGBA if the background has alpha. Later strokes leave it alone.",
  example = "local s = m.sketch {}\ns:dot(0.5, 0.5, { radius = 0.3 })\nreturn s:field():blur(0.03)",
  build = function(sketch)
    local ink = core.filter(strokes.filter, nil, {}, 4, strokes.snapshot(sketch.surface))
    local paint, cover = channels.split(ink)
    local paper, opacity = channels.split(sketch.background)
    if not opacity then
      return paper * (1 - cover) + paint
    end
    local showing = opacity * (1 - cover)
    local alpha = showing + cover
    return core.vec(core.ops.select(core.ops.step(0, alpha), paper, (paper * showing + paint) / alpha), alpha)
  end,
}
