-- How a render's frames and slices are spread over atlases and files, and what the files are called.
local failure = require "mottle.failure"
local files = require "mottle.native.files"
local formats = require "mottle.output.formats"
local options = require "mottle.output.options"
local system = require "mottle.native.system"

---@class mottle.Layout
---@field given mottle.OutputOptions
---@field format mottle.Format
---@field path string
---@field stem string
---@field extension string With its dot.
---@field named_by_recipe boolean
---@field first integer The first frame to write.
---@field frames integer How many.
---@field slices integer
---@field cells integer Pictures to an image: 1 without an atlas.
---@field stream boolean
---@field discards boolean Whether it is /dev/null, which takes any number of files.
local Layout = {}
Layout.__index = Layout

local NUMBER = "%%0[1-9]d"

---@param given mottle.OutputOptions
local function check_counts(given)
  local frames, slices = given.frames, given.slices
  if given.frame and not frames then failure.usage("--frame picks from an animation; give --frames too") end
  if formats.past_last_frame(given) then failure.usage("%s", formats.past_last_frame(given)) end
  if given.atlas and not (frames or slices) then failure.usage("--atlas packs --frames or --slices; give one") end
  if given.fps_asked and not (frames or slices) then failure.usage("--fps is for an animation; give --frames too") end
  if frames and slices and frames * slices > options.MAX_FRAMES then
    failure.usage("%d frames of %d slices pass the limit of %d pictures", frames, slices, options.MAX_FRAMES)
  end
end

---@param given mottle.OutputOptions
---@return mottle.Layout
function Layout.new(given)
  check_counts(given)
  local format, complaint = formats.chosen(given)
  if complaint then failure.usage("%s", complaint) end
  format = format or formats.by_name.png
  local path = given.output or ""
  if path ~= "-" and system.kind(path) == "folder" then path = path:gsub("/?$", "/", 1) end
  local named_by_recipe = path == "" or path:find("/$") ~= nil
  if named_by_recipe then path = path .. (given.name or "mottle") .. "." .. format.name end
  local stem, extension = formats.split(path)
  local range = given.frame or { 0, (given.frames or 1) - 1 }
  local frames, slices = range[2] - range[1] + 1, given.slices or 1
  return setmetatable({
    given = given,
    format = format,
    path = path,
    stem = stem,
    extension = "." .. (extension or format.name),
    named_by_recipe = named_by_recipe,
    first = range[1],
    frames = frames,
    slices = slices,
    cells = given.atlas and (given.slices or frames) or 1,
    stream = files.is_stream(path) and not named_by_recipe,
    discards = path ~= "-" and files.identity(path) == files.identity("/dev/null"),
  }, Layout)
end

---Whether files carry the number of their frame, and of their slice.
---@param format mottle.Format
---@return boolean by_frame, boolean by_slice
function Layout:numbering(format)
  local given, asked = self.given, self.stem:find(NUMBER) ~= nil
  if format.animated or format.raw and self.stream then return false, false end
  local by_frame = given.frames ~= nil and not (given.atlas and not given.slices)
  return by_frame, given.slices ~= nil and not given.atlas and (not format.raw or asked and not by_frame)
end

---How many images, each perhaps an atlas, go into one file.
---@param format mottle.Format
---@return integer
function Layout:images_per_file(format)
  local by_frame, by_slice = self:numbering(format)
  return (by_frame and 1 or self.frames) * (by_slice and 1 or self.slices) // self.cells
end

---Refuses what cannot be spread over the output as it is named.
---@param maps mottle.Map[]
function Layout:check(maps)
  local given, format = self.given, self.format
  local images, title = self.frames * self.slices // self.cells, format.name:upper()
  local unit = self.frames > 1 and "frames" or "slices"
  if format.animated and self.frames > 1 and self.slices > 1 and not given.atlas then
    error(title .. " can play frames or slices, not both; pack the slices with --atlas", 0)
  end
  if self.discards then return end
  if self.stream and (#maps > 1 or given.engine == "gltf" and not given.only) then
    error(self.path .. " takes one file, but there are several outputs; pick one with --only", 0)
  end
  if self.path == "-" and format.name ~= "obj" and files.is_terminal(1) then
    error("standard output is a terminal; pipe the picture somewhere, or give -o a file", 0)
  end
  if images == self:images_per_file(format) then return end
  local holders = formats.those(function(other) return other.animated or other.raw and self.stream end)
  local refusal = ("%s cannot hold %d %s; use %s, --atlas, or "):format(title, images, unit, holders)
  if self.stream then error(refusal .. "numbered files", 0) end
  if format.unnumbered and self.frames > 1 and not (given.frame or self.stem:find(NUMBER)) then
    error(refusal .. "ask for numbered files with -o " .. self.stem .. "_%04d" .. self.extension, 0)
  end
end

---@param map { name: string?, format: mottle.Format?, extension: string? }
---@param frame integer
---@param slice integer
---@return string path, boolean untrusted Whether the recipe had a say in it.
function Layout:path_of(map, frame, slice)
  if self.stream then return self.path, false end
  local by_frame, by_slice = self:numbering(map.format or self.format)
  local stem, numbers, suffix = self.stem, {}, map.name and "_" .. map.name or ""
  if by_frame then numbers[1] = frame end
  if by_slice then numbers[#numbers + 1] = slice end
  for _, number in ipairs(numbers) do
    local filled, count = stem:gsub(NUMBER, function(pattern) return pattern:format(number) end, 1)
    stem, suffix = filled, count == 0 and ("%s_%04d"):format(suffix, number) or suffix
  end
  local other = map.extension or map.format and map.format ~= self.format and map.format.name
  local untrusted = map.name ~= nil or self.named_by_recipe
  if stem == self.stem and suffix == "" and not other then return self.path, untrusted end
  return stem .. suffix .. (other and "." .. other or self.extension), untrusted
end

return Layout
