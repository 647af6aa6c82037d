-- Fields side by side in a labelled grid.
local core = require "mottle.native.core"
local define = require "mottle.define"
local font = require "mottle.drawing.font"
local m = require "mottle"

local ops = core.ops
local panels = {}

---Lengths are in canvas widths.
---@class mottle.PanelLayout
---@field columns integer
---@field rows integer
---@field width number Of a panel.
---@field height number
---@field left number Of the first panel.
---@field top number
---@field step_x number From one panel to the next.
---@field step_y number

---@param options table
---@param columns integer
---@param label_room number Under each panel, as a share of its width.
---@return mottle.PanelLayout
local function lay_out(options, columns, label_room)
  local rows, gap = (#options + columns - 1) // columns, options.gap
  local step_x, step_y = 1 + gap, options.shape + label_room + gap
  local width = math.min(1 / (columns * step_x + gap), options.aspect / (rows * step_y + gap))
  return {
    columns = columns,
    rows = rows,
    width = width,
    height = width * options.shape,
    left = (1 - (columns * step_x - gap) * width) / 2,
    top = (options.aspect - (rows * step_y - gap) * width) / 2,
    step_x = step_x * width,
    step_y = step_y * width,
  }
end

---@param options table
---@return mottle.PanelLayout
local function best_layout(options)
  local label_room = 0
  for _, panel in ipairs(options) do
    label_room = panel.label and options.text_size * 1.9 or label_room
  end
  local best = lay_out(options, options.columns or 1, label_room)
  for columns = 2, options.columns and 0 or #options do
    local layout = lay_out(options, columns, label_room)
    best = layout.width > best.width and layout or best
  end
  return best
end

---Chooses among fields by halving, so that the engine can pass over whole groups of them.
---@param fields mottle.Field[]
---@param first integer
---@param last integer
---@param index mottle.Field From 0.
---@return mottle.Field
local function choose(fields, first, last, index)
  if first == last then
    return fields[first]
  end
  local middle = (first + last) // 2
  local earlier, later = choose(fields, first, middle, index), choose(fields, middle + 1, last, index)
  return m.select(ops.step(index, middle - 0.5), later, earlier)
end

---@param options table As for `m.panels`, checked.
---@return mottle.Field
function panels.draw(options)
  if #options == 0 then
    define.fail("panels", "give at least one panel")
  end
  local layout, placed = best_layout(options), {}
  local paper = m.sketch { background = options.background }
  for i, panel in ipairs(options) do
    local left = layout.left + (i - 1) % layout.columns * layout.step_x
    local top = layout.top + (i - 1) // layout.columns * layout.step_y
    local field = #panel[1] % 2 == 0 and m.blend(options.background, panel[1]) or panel[1]
    local x, y = (core.x - left) * (1 / layout.width), (core.y - top) * (1 / layout.width)
    placed[i] = core.at(field, x, y, nil, nil, nil, options.shape)
    if panel.label then
      local size = layout.width * math.min(options.text_size, 0.96 / font.width(panel.label, 1))
      local baseline = top + layout.height + layout.width * options.text_size * 1.6
      local style = { size = size, align = "center", color = options.color }
      paper:text(left + layout.width / 2, baseline, panel.label, style)
    end
  end
  local x, y = (core.x - layout.left) * (1 / layout.step_x), (core.y - layout.top) * (1 / layout.step_y)
  local column, row = ops.clamp(ops.floor(x), 0, layout.columns - 1), ops.clamp(ops.floor(y), 0, layout.rows - 1)
  local index = row * layout.columns + column
  local inside = ops.step(x, column) * ops.step(layout.width / layout.step_x, x - column)
    * ops.step(y, row) * ops.step(layout.height / layout.step_y, y - row) * ops.step(#options - 1, index)
  return m.select(inside, choose(placed, 1, #placed, index), paper:field())
end

return panels
