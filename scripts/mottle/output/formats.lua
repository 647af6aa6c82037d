-- What each file format can hold, and the refusals that follow from it.

local options = require "mottle.output.options"

local formats = {}

---@class mottle.Format
---@field name string
---@field bits integer[] The first is the default; 32 is float.
---@field channels string The counts that it holds, as digits.
---@field max_side? integer
---@field max_bytes? integer Of the pixels, where the encoder takes them whole.
---@field animated? boolean Holds frames, and plays them.
---@field raw? boolean Has no header, so pictures can simply follow each other.
---@field compress? boolean
---@field widens? table<integer, boolean> Channel counts that it stores as RGBA.
---@field max_fps? number
---@field unnumbered? boolean Becomes numbered files only when they are asked for.

---Those encoders count bytes in an int.
local WHOLE = (1 << 31) - (1 << 20)
formats.MAX_WHOLE_BYTES = WHOLE

local ALL = { true, true, true }

---@type table<string, mottle.Format>
local by_name = {}
for _, format in ipairs {
  { name = "png", bits = { 8, 16 }, channels = "1234", compress = true },
  { name = "apng", bits = { 8, 16 }, channels = "1234", compress = true, animated = true },
  { name = "gif", bits = { 8 }, channels = "1234", max_side = 65535, max_bytes = WHOLE, animated = true,
    widens = ALL, max_fps = 50 },
  { name = "jpg", bits = { 8 }, channels = "13", max_side = 65500 },
  { name = "tga", bits = { 8 }, channels = "1234", max_side = 65535, max_bytes = WHOLE, unnumbered = true,
    widens = { [2] = true } },
  { name = "bmp", bits = { 8 }, channels = "1234", max_bytes = WHOLE, widens = { [2] = true } },
  { name = "hdr", bits = { 32 }, channels = "13" },
  { name = "exr", bits = { 32 }, channels = "1234", compress = true },
  { name = "obj", bits = { 32 }, channels = "1" },
  { name = "r16", bits = { 16 }, channels = "1234", raw = true },
  { name = "r32", bits = { 32 }, channels = "1234", raw = true },
  { name = "rgba", bits = { 8 }, channels = "1234", raw = true, widens = ALL },
} do
  by_name[format.name] = format
end
formats.by_name = by_name

---@param path string
---@return string stem, string? extension
function formats.split(path)
  local stem, extension = path:match("^(.*[^/])%.(%w+)$")
  return stem or path, extension
end

---The format asked for by `format` or the output's extension; nil if neither says.
---@param given mottle.OutputOptions
---@return mottle.Format? format, string? complaint
function formats.chosen(given)
  if given.format then return by_name[given.format] end
  local _, extension = formats.split(given.output or "")
  if not extension then return nil end
  local name = options.check("format", extension)
  if name then return by_name[name] end
  local known = table.concat(options.by_name.format.choices, ", ")
  return nil, ('no format has the extension ".%s"; use one of %s, or give --format'):format(extension, known)
end

---The formats that pass a test, as "png, exr or r16".
---@param passes fun(format: mottle.Format): any
---@return string
function formats.those(passes)
  local names = {}
  for _, name in ipairs(options.by_name.format.choices) do
    if passes(by_name[name]) then names[#names + 1] = name end
  end
  local last = table.remove(names)
  return #names > 0 and table.concat(names, ", ") .. " or " .. last or last
end

---@param format mottle.Format
---@param bits integer
---@return boolean
function formats.has_bits(format, bits)
  return format.bits[1] == bits or format.bits[2] == bits
end

---@param format mottle.Format
---@param bits integer
---@return string
function formats.wrong_bits(format, bits)
  local held = format.bits[1] == 32 and "floats" or format.bits[1] .. " bits"
  local others = formats.those(function(other) return formats.has_bits(other, bits) end)
  return ("%s holds %s per channel, not %d bits; use %s"):format(format.name:upper(), held, bits, others)
end

---Why the format cannot hold a picture, or nil.
---@param format mottle.Format
---@param settings mottle.EncoderSettings
---@return string?
function formats.refusal(format, settings)
  local title, width, height, channels = format.name:upper(), settings.width, settings.height, settings.channels
  local function holds_channels(other) return other.channels:find(channels .. "") end
  if not holds_channels(format) then
    local lost = format.name == "obj" and channels .. " channels" or "alpha"
    local fewer = format.name == "obj" and "one channel" or "only the colour"
    return ("%s cannot hold %s; use %s, or write %s"):format(title, lost, formats.those(holds_channels), fewer)
  end
  if not formats.has_bits(format, settings.bits) then return formats.wrong_bits(format, settings.bits) end
  local too_large = "%d x %d is too large for %s, whose limit is %s; use png, exr, r16 or r32"
  if math.max(width, height) > (format.max_side or math.huge) then
    return too_large:format(width, height, title, format.max_side .. " pixels a side")
  end
  if width * height * channels * settings.bits // 8 > (format.max_bytes or math.huge) then
    return too_large:format(width, height, title, "2 GiB of pixels")
  end
  if format.name == "obj" and math.min(width, height) < 2 then return "a mesh needs at least 2 x 2 vertices" end
  if settings.pictures > 1 and settings.fps > (format.max_fps or math.huge) then
    return ("viewers play a %s at no more than %d frames a second; lower --fps, or use apng"):format(
      title, format.max_fps)
  end
end

---@param given mottle.OutputOptions
---@param format mottle.Format
---@return string?
local function idle_flag(given, format)
  local function only(flag, passes)
    if passes(format) then return nil end
    return ("--%s does nothing for %s; it is for %s"):format(flag, format.name:upper(), formats.those(passes))
  end
  return given.compress and only("compress", function(f) return f.compress end)
    or given.quality and only("quality", function(f) return f.name == "jpg" end)
    or given.depth and given.view ~= "relief" and only("depth", function(f) return f.name == "obj" end)
    or given.dither and only("dither", function(f) return f.bits[1] < 32 end)
    or given.atlas and only("atlas", function(f) return f.name ~= "obj" end)
    or nil
end

---@param given mottle.OutputOptions
---@return string?
function formats.past_last_frame(given)
  if not (given.frame and given.frames and given.frame[2] >= given.frames) then return nil end
  return ("--frame %d is past the last of %d frames, which count from 0"):format(given.frame[2], given.frames)
end

---See `options.conflict`.
---@param given mottle.OutputOptions
---@return string?
function formats.conflict(given)
  local format, complaint = formats.chosen(given)
  if complaint then return complaint end
  format = format or by_name.png
  if given.bits and not formats.has_bits(format, given.bits) then return formats.wrong_bits(format, given.bits) end
  if (given.turn or given.tilt) and given.view ~= "relief" then return "--turn and --tilt are for --view relief" end
  if given.engine and given.view then return "--engine writes maps and --view a picture of them; give one" end
  if given.engine and (format.animated or format.name == "obj") then
    return ("--engine writes textures, which %s cannot be; use png"):format(format.name:upper())
  end
  if given.engine == "gltf" and format.name ~= "png" and format.name ~= "jpg" then
    return ("glTF takes png or jpg textures, not %s"):format(format.name)
  end
  return formats.past_last_frame(given) or idle_flag(given, format)
end

return formats
