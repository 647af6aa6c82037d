-- Turns output options into the engine's `mottle.View`.

local core = require "mottle.native.core"
local options = require "mottle.output.options"

local canvas = {}

---@param size? integer|integer[]
---@return integer width, integer height
local function sides(size)
  if type(size) == "table" then return size[1], size[2] end
  return size or options.DEFAULT_SIZE, size or options.DEFAULT_SIZE
end

---The view of one picture.
---@param given mottle.OutputOptions Merged with the recipe's canvas.
---@param frame? integer From 0.
---@param slice? integer From 0; in a volume, the first by default.
---@return mottle.View
function canvas.view(given, frame, slice)
  local width, height = sides(given.size)
  local canvas_width, canvas_height = width, height
  if given.region then canvas_width, canvas_height = sides(given.canvas_size) end
  return {
    width = width,
    height = height,
    aspect = canvas_height / canvas_width,
    region = given.region,
    tile = given.tile ~= "none" and given.tile or nil,
    seed = given.seed,
    t = (frame or 0) / (given.frames or 1),
    z = given.slices and ((slice or 0) + 0.5) / given.slices,
    corners = given.corners,
    flip_y = given.flip_y,
    samples = given.samples,
    isa = given.isa,
    threads = given.threads,
    buffer_budget = given.buffer_budget and given.buffer_budget << 20,
  }
end

---The view in which `maps.choose`'s pictures are drawn: a relief has its tiling built in.
---@param given mottle.OutputOptions
---@param frame? integer
---@param slice? integer
---@return mottle.View
function canvas.drawing_view(given, frame, slice)
  local view = canvas.view(given, frame, slice)
  if given.view == "relief" then view.tile = nil end
  return view
end

---The field with that view's tiling, for drawing in a view that has none.
---@param field mottle.Field
---@param view mottle.View
---@return mottle.Field
function canvas.tiled(field, view)
  local function period(axis, length) return (view.tile or ""):find(axis) and length or nil end
  return core.tile(field, period("x", 1), period("y", core.aspect), period("z", 1), period("w", 1))
end

return canvas
