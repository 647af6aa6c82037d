-- Takes one map's pictures in order, and fills atlases and files with them.
local core = require "mottle.native.core"
local files = require "mottle.native.files"
local formats = require "mottle.output.formats"
local options = require "mottle.output.options"

---What a render reports of each file.
---@class mottle.Written
---@field path string
---@field format string
---@field bytes integer
---@field name? string
---@field width? integer
---@field height? integer
---@field channels? integer
---@field bits? integer
---@field frames? integer The images in the file.
---@field fps? number

---@class mottle.Track
---@field layout mottle.Layout
---@field map mottle.Map The first frame's.
---@field format mottle.Format
---@field settings mottle.EncoderSettings
---@field taken integer Pictures so far.
---@field path string
---@field output mottle.Output
---@field encoder? mottle.Encoder
---@field atlas? mottle.Atlas
local Track = {}
Track.__index = Track

local JPEG_QUALITY = 92

---@param given mottle.OutputOptions
---@param map mottle.Map
---@param format mottle.Format
---@return integer
local function bits_for(given, map, format)
  local deepest = format.bits[#format.bits]
  if format.bits[1] > 8 then return deepest end
  return given.bits or map.name == "height" and deepest or 8
end

---Vertices lie where the pixels are sampled, and UVs where a texture of that view would have them.
---@param settings mottle.EncoderSettings
---@param view mottle.View
local function place_mesh(settings, view)
  local region = view.region or { 0, 0, 1, view.aspect }
  local ends = view.corners and 1 or 0
  local u_step, v_step = 1 / (view.width - ends), 1 / (view.height - ends)
  local u, down = (1 - ends) * u_step / 2, (1 - ends) * v_step / 2
  if view.flip_y then down, v_step = 1 - down, -v_step end
  settings.x, settings.x_step = region[1] + u * region[3], u_step * region[3]
  settings.y, settings.y_step = region[2] + down * region[4], v_step * region[4]
  settings.u, settings.u_step, settings.v, settings.v_step = u, u_step, 1 - down, -v_step
end

---@param settings mottle.EncoderSettings
---@param columns integer
---@param cells integer
local function grow_to_atlas(settings, columns, cells)
  settings.columns, settings.rows = columns, (cells + columns - 1) // columns
  local width, height = settings.width * columns, settings.height * settings.rows
  settings.width, settings.height = width, height
  local limit = math.max(width, height) > options.MAX_SIDE and options.MAX_SIDE .. " pixels a side"
    or width * height * settings.channels * settings.bits // 8 > formats.MAX_WHOLE_BYTES and "2 GiB"
  if limit then
    local message = "the atlas would be %d x %d pixels, and the limit is %s; change --atlas or lower --size"
    error(message:format(width, height, limit), 0)
  end
end

---Refuses a map that its format cannot hold, before anything is written.
---@param layout mottle.Layout
---@param map mottle.Map
---@param view mottle.View
---@return mottle.Track
function Track.new(layout, map, view)
  local given, format = layout.given, map.format or layout.format
  ---@type mottle.EncoderSettings
  local settings = {
    width = view.width,
    height = view.height,
    channels = format.widens and format.widens[#map.field] and 4 or #map.field,
    bits = bits_for(given, map, format),
    pictures = layout:images_per_file(format),
    fps = given.fps or options.DEFAULT_FPS,
    small = given.compress == "small",
    srgb = map.srgb,
    quality = given.quality or JPEG_QUALITY,
    threads = given.threads,
    isa = given.isa,
  }
  if given.atlas then grow_to_atlas(settings, given.atlas, layout.cells) end
  local refusal = formats.refusal(format, settings)
  if refusal then error((map.name and map.name .. ": " or "") .. refusal, 0) end
  if format.name == "obj" then place_mesh(settings, view) end
  return setmetatable({ layout = layout, map = map, format = format, settings = settings, taken = 0 }, Track)
end

---Grey widens to RGB and a missing alpha is 1, but nothing is dropped.
---@param field mottle.Field
---@param frame integer
---@return mottle.Field
function Track:fit(field, frame)
  local channels = self.settings.channels
  if #field == channels then return field end
  if #field > channels or #field == 2 and channels == 3 then
    error(("frame %d has %d channels, but the first frame has %d"):format(frame, #field, channels), 0)
  end
  if channels == 2 then return core.vec(field, 1) end
  return channels == 3 and core.vec(field.r, field.g, field.b) or core.vec(field.r, field.g, field.b, field.a)
end

---Where the next picture is to be drawn.
---@param open fun(path: string, untrusted: boolean): mottle.Output
---@param frame integer
---@param slice integer
---@return userdata sink
function Track:sink(open, frame, slice)
  local layout, settings = self.layout, self.settings
  if not self.encoder then
    local path, untrusted = layout:path_of(self.map, frame, slice)
    self.path, self.output = path, open(path, untrusted)
    self.encoder = files.encoder(self.format.raw and "raw" or self.format.name, settings, self.output)
  end
  if not settings.columns then return self.encoder end
  local cell = self.taken % layout.cells
  local row = cell // settings.columns
  self.atlas = self.atlas or files.atlas(settings)
  self.atlas:aim(cell % settings.columns, layout.given.flip_y and settings.rows - 1 - row or row)
  return self.atlas
end

---Follows each picture.
---@return mottle.Written? file One that is now complete.
function Track:advance()
  local settings, cells, encoder = self.settings, self.layout.cells, self.encoder --[[@as mottle.Encoder]]
  self.taken = self.taken + 1
  if self.taken % cells ~= 0 then return nil end
  if self.atlas then self.atlas:send(encoder) end
  encoder:end_picture()
  if self.taken % (cells * settings.pictures) ~= 0 then return nil end
  encoder:release()
  self.encoder = nil
  return {
    path = self.path,
    name = self.map.name,
    format = self.format.name,
    width = settings.width,
    height = settings.height,
    channels = settings.channels,
    bits = settings.bits,
    frames = settings.pictures,
    fps = (self.layout.given.frames or self.layout.given.slices) and settings.fps,
    bytes = self.output:size(),
  }
end

function Track:release()
  if self.encoder then self.encoder:release() end
  if self.atlas then self.atlas:release() end
end

return Track
