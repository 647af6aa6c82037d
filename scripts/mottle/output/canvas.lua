-- Turns output options into the engine's `mottle.View`.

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

return canvas
