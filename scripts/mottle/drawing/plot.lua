-- Graphs of curves and points, drawn on a sketch.
local axis = require "mottle.drawing.axis"
local core = require "mottle.native.core"
local define = require "mottle.define"
local font = require "mottle.drawing.font"
local m = require "mottle"

local plot = {}

---Told apart with the common kinds of colour blindness too.
local COLORS = { "#1f6fb2", "#e0662b", "#2a9d73", "#b5509c", "#d1a017", "#5aaee0" }

---@param value any
---@return boolean
local function is_finite(value)
  return type(value) == "number" and math.abs(value) < 1e38
end

---@param data any
---@return boolean
local function has_pairs(data)
  return type(data) == "table" and type(data[1]) == "table"
end

---@param range number[]
---@param count integer
---@return number[]
local function spread(range, count)
  local xs = {}
  for i = 1, count do
    xs[i] = range[1] + (range[2] - range[1]) * (count == 1 and 0.5 or (i - 1) / (count - 1))
  end
  return xs
end

---Sets the lists `xs` and `ys` of a series. A value that is not finite leaves a gap.
---@param series table
---@param range number[]? Not needed for pairs.
---@param samples integer
local function read_series(series, range, samples)
  local data = series[1]
  local count = type(data) == "table" and #data or samples
  local xs, ys = has_pairs(data) and {} or spread(range --[[@as number[] ]], count), {}
  if core.is_field(data) then
    ys = core.sample_many(data, xs)
  end
  for i = #ys + 1, count do
    if type(data) == "function" then
      ys[i] = data(xs[i])
    elseif not has_pairs(data) then
      ys[i] = data[i]
    elseif type(data[i]) == "table" then
      xs[i], ys[i] = data[i][1], data[i][2]
    end
    if type(xs[i]) ~= "number" or type(ys[i]) ~= "number" then
      define.fail("plot", "point %d of a series is not %s", i, has_pairs(data) and "{ x, y }" or "a number")
    end
  end
  series.xs, series.ys = xs, ys
end

---@param all table[]
---@param list "xs"|"ys"
---@return number low, number high In the wrong order if there are no values.
local function extremes(all, list)
  local low, high = math.huge, -math.huge
  for _, series in ipairs(all) do
    for _, value in ipairs(series[list] or {}) do
      if is_finite(value) then
        low, high = math.min(low, value), math.max(high, value)
      end
    end
  end
  return low, high
end

---Reads every series, and chooses the ranges that are not given.
---@param options table
local function read_all(options)
  for _, series in ipairs(options) do
    if has_pairs(series[1]) then
      read_series(series, nil, 0)
    end
  end
  local low, high = extremes(options, "xs")
  options.x = options.x or low <= high and axis.rounded(low, high) or { 0, 1 }
  for _, series in ipairs(options) do
    if not series.xs then
      read_series(series, options.x, options.samples)
    end
  end
  low, high = extremes(options, "ys")
  options.y = options.y or low >= 0 and high <= 1 and { 0, 1 } or axis.rounded(low, high)
end

---The graph's rectangle on the canvas, and how to draw in it.
---@class mottle.PlotFrame
---@field left number
---@field right number
---@field top number
---@field bottom number
---@field x number[]
---@field y number[]
---@field size number Of text.
---@field color mottle.Field
---@field paper table

---@param frame mottle.PlotFrame
---@param x number
---@param y number
---@return number x, number y
local function place(frame, x, y)
  return frame.left + (x - frame.x[1]) / (frame.x[2] - frame.x[1]) * (frame.right - frame.left),
    frame.bottom - (y - frame.y[1]) / (frame.y[2] - frame.y[1]) * (frame.bottom - frame.top)
end

---@param ticks { text: string }[]
---@param size number
---@return number
local function widest(ticks, size)
  local width = 0
  for _, tick in ipairs(ticks) do
    width = math.max(width, font.width(tick.text, size))
  end
  return width
end

---@param frame mottle.PlotFrame
---@param x number
---@param y number
---@param text string?
---@param style table
local function write(frame, x, y, text, style)
  if text then
    style.size, style.color = style.size or frame.size, frame.color
    frame.paper:text(x, y, text, style)
  end
end

---Draws the grid and its labels, and moves the frame's sides in to make room for them.
---@param frame mottle.PlotFrame
local function draw_axes(frame)
  local size, paper = frame.size, frame.paper
  local y_ticks = axis.ticks(frame.y, math.min((frame.bottom - frame.top) / (size * 3.5), 8))
  frame.left = frame.left + widest(y_ticks, size) + size
  local label_room = widest(axis.ticks(frame.x, 10), size) + size * 2
  local x_ticks = axis.ticks(frame.x, math.min((frame.right - frame.left) / label_room, 10))
  frame.right = frame.right - math.max(widest(x_ticks, size) / 2 - size, 0)
  local grid = { width = size / 14, color = frame.color, alpha = 0.14 }
  local rule = { width = size / 9, color = frame.color }
  for _, tick in ipairs(x_ticks) do
    local x = place(frame, tick.value, 0)
    paper:line(x, frame.top, x, frame.bottom, grid)
    paper:line(x, frame.bottom, x, frame.bottom + size * 0.4, rule)
    write(frame, x, frame.bottom + size * 2, tick.text, { align = "center" })
  end
  for _, tick in ipairs(y_ticks) do
    local _, y = place(frame, 0, tick.value)
    paper:line(frame.left, y, frame.right, y, grid)
    paper:line(frame.left - size * 0.4, y, frame.left, y, rule)
    write(frame, frame.left - size, y + size / 2, tick.text, { align = "right" })
  end
  paper:path({ frame.left, frame.top, frame.left, frame.bottom, frame.right, frame.bottom }, rule)
end

---The part of a segment inside the frame, as shares of its length; none if `from > to`.
---@param frame mottle.PlotFrame
---@param a number[]
---@param b number[]
---@return number from, number to
local function clip(frame, a, b)
  local from, to = 0, 1
  for i, range in ipairs { frame.x, frame.y } do
    local slack, change = (range[2] - range[1]) * 1e-9, b[i] - a[i]
    local low, high = range[1] - slack - a[i], range[2] + slack - a[i]
    if change ~= 0 then
      from = math.max(from, math.min(low / change, high / change))
      to = math.min(to, math.max(low / change, high / change))
    elseif low > 0 or high < 0 then
      return 1, 0
    end
  end
  return from, to
end

---@param frame mottle.PlotFrame
---@param series table
local function draw_line(frame, series)
  local run, last, style = {}, nil, { width = series.width, color = series.color }
  for i, x in ipairs(series.xs) do
    local point = is_finite(x) and is_finite(series.ys[i]) and { x, series.ys[i] } or nil
    local from, to = 1, 0
    if point and last then
      from, to = clip(frame, last, point)
      for _, share in ipairs(from > to and {} or run[1] and { to } or { from, to }) do
        run[#run + 1] = { place(frame, last[1] + (x - last[1]) * share, last[2] + (point[2] - last[2]) * share) }
      end
    end
    if from > to or to < 1 or i == #series.xs then
      frame.paper:path(run, style)
      run = {}
    end
    last = point
  end
end

---@param frame mottle.PlotFrame
---@param series table
local function draw_points(frame, series)
  local style = { radius = series.width / 2, color = series.color }
  for i, x in ipairs(series.xs) do
    local y = series.ys[i]
    if x >= frame.x[1] and x <= frame.x[2] and y >= frame.y[1] and y <= frame.y[2] then
      x, y = place(frame, x, y)
      frame.paper:dot(x, y, style)
    end
  end
end

---Lists the labelled series in a row that ends at the frame's right side.
---@param frame mottle.PlotFrame
---@param all table[]
---@param baseline number
local function draw_legend(frame, all, baseline)
  local x, size = frame.right, frame.size
  for i = #all, 1, -1 do
    local series = all[i]
    if series.label then
      write(frame, x, baseline, series.label, { align = "right" })
      x = x - font.width(series.label, size) - size * 0.8
      local length, y = series.style == "line" and size * 1.4 or 0, baseline - size * 0.45
      frame.paper:line(x - length, y, x, y, { width = series.width, color = series.color })
      x = x - length - size * 1.8
    end
  end
end

---@param options table As for `m.plot`, checked.
---@return mottle.Field
function plot.draw(options)
  if #options == 0 then
    define.fail("plot", "give at least one series, as in m.plot { m.perlin { dims = 1 } }")
  end
  read_all(options)
  local size, heading = options.text_size or math.min(0.016, options.aspect * 0.03), options.title
  for i, series in ipairs(options) do
    series.style = series.style or type(series[1]) == "table" and "points" or "line"
    series.color = series.color or COLORS[(i - 1) % #COLORS + 1]
    series.width = series.width or size * (series.style == "line" and 0.2 or 0.5)
    heading = heading or series.label
  end
  ---@type mottle.PlotFrame
  local frame = {
    left = size * (options.y_label and 3.6 or 1.4),
    right = 1 - size * 2,
    top = size * (heading and 4.2 or 2),
    bottom = options.aspect - size * (options.x_label and 5.4 or 3.4),
    x = options.x,
    y = options.y,
    size = size,
    color = options.color,
    paper = m.sketch { background = options.background },
  }
  if frame.bottom <= frame.top then
    define.fail("plot", "a text_size of %g leaves no room for the graph", size)
  end
  draw_axes(frame)
  for _, series in ipairs(options) do
    (series.style == "line" and draw_line or draw_points)(frame, series)
  end
  draw_legend(frame, options, size * 2.7)
  local middle_x, middle_y = (frame.left + frame.right) / 2, (frame.top + frame.bottom) / 2
  write(frame, frame.left, size * 2.7, options.title, { size = size * 1.25 })
  write(frame, middle_x, frame.bottom + size * 4.1, options.x_label, { align = "center" })
  write(frame, size * 2.2, middle_y, options.y_label, { align = "center", angle = 90 })
  return frame.paper:field()
end

return plot
