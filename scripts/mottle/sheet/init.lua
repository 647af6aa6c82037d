-- A contact sheet: an atlas whose cells each show one run of the recipe, with a margin and a label.
local core = require "mottle.native.core"
local m = require "mottle"
local recipe = require "mottle.recipe"
local still = require "mottle.recipe.still"
local variations = require "mottle.sheet.variations"

local sheet = {}

local PAPER, INK = "#16181d", "#dfe2e8"
local DEFAULT_SIDE = 256

---In pixels.
---@class mottle.SheetCell
---@field width integer Of the picture.
---@field height integer
---@field side integer The margin to each side, which a long label widens.
---@field top integer
---@field bottom integer Holds the label.
---@field text number The label's size.

---@param loaded mottle.Recipe
---@param options table
---@param cells mottle.Variation[]
---@return mottle.SheetCell
local function measure(loaded, options, cells)
  local view = require("mottle.output.canvas").view(loaded.options)
  local scale = options.size and 1 or DEFAULT_SIDE / math.max(view.width, view.height)
  local width, height = math.ceil(view.width * scale), math.ceil(view.height * scale)
  local text, margin, widest = math.max(8, width // 22), math.max(3, width // 48), 0
  for _, cell in ipairs(cells) do
    widest = math.max(widest, require("mottle.drawing.font").width(cell.label, text))
  end
  local side = margin + math.ceil(math.max(0, widest - width) / 2)
  return { width = width, height = height, side = side, top = margin, bottom = 2 * text + margin, text = text }
end

---@param options table
---@param cell mottle.Variation
---@return table
local function varied(options, cell)
  local merged = require("mottle.output.options").merge(options) --[[@as table]]
  merged.seed, merged.set = cell.seed or options.seed, {}
  for _, set in ipairs { options.set or {}, cell.set } do
    for name, text in pairs(set) do merged.set[name] = text end
  end
  return merged
end

---Of several outputs, a sheet shows the albedo, or else the first.
---@param maps mottle.Map[]
---@return mottle.Field
local function shown(maps)
  for _, map in ipairs(maps) do
    if map.name == "albedo" then return map.field end
  end
  return maps[1].field
end

---@param field mottle.Field
---@param label string
---@param size mottle.SheetCell
---@return mottle.Field
local function framed(field, label, size)
  local aspect, text = size.height / size.width, size.text / size.width
  local paper = m.sketch { background = PAPER }
  paper:text(0.5, aspect + 1.6 * text, label, { size = text, align = "center", color = INK })
  local inside = m.step(m.x, 0) * m.step(1, m.x) * m.step(m.y, 0) * m.step(aspect, m.y)
  if #field % 2 == 0 then field = m.blend(PAPER, field) end
  return m.select(inside, field, paper:field())
end

---The field as that view would show it, for a view that is neither tiled nor animated.
---@param field mottle.Field
---@param view mottle.View
---@return mottle.Field
local function pinned(field, view)
  return core.at(require("mottle.output.canvas").tiled(field, view), nil, nil, view.z, nil, view.t)
end

---@param options table
---@param size mottle.SheetCell
---@param count integer
---@param columns integer
---@return mottle.OutputOptions
local function atlas_options(options, size, count, columns)
  local given = require("mottle.output.options").merge(options, { size = { size.width, size.height } })
  local width, height, pixel = size.width + 2 * size.side, size.top + size.height + size.bottom, 1 / size.width
  given.size, given.region = { width, height }, { -size.side * pixel, -size.top * pixel, width * pixel, height * pixel }
  given.frames, given.atlas = (count + columns - 1) // columns * columns, columns
  given.only, given.view, given.frame, given.tile = nil, nil, nil, nil
  return given
end

---@param what string|{ code: string }
---@param options table The flags.
---@return mottle.Written[]
function sheet.write(what, options)
  options.inputs = {}
  local plain = recipe.load(what, options)
  local cells, columns = variations.list(options, plain)
  local size = measure(plain, options, cells)
  local given = atlas_options(options, size, #cells, options.columns or columns)
  given.name = plain.name .. "_sheet"
  return require("mottle.output").write(function(index)
    local cell = cells[index + 1]
    if not cell then return m.color(PAPER) end
    local maps, view = still(recipe.load(what, varied(options, cell)))
    -- The writer makes each frame's view from `given` after asking for its field.
    given.seed = view.seed
    return framed(pinned(shown(maps), view), cell.label, size)
  end, given)
end

return sheet
