-- Decides which pictures a result gives under `engine`, `view`, `only` and the format.
local failure = require "mottle.failure"
local formats = require "mottle.output.formats"
local result = require "mottle.output.result"

local maps = {}

---@param list mottle.Map[]
---@return mottle.Maps
local function by_name(list)
  local fields = {}
  for _, map in ipairs(list) do fields[map.name or ""] = map.field end
  return fields
end

---@param list mottle.Map[]
---@param only string[]
---@return mottle.Map[]
local function keep_only(list, only)
  if not list[1].name then failure.usage("--only picks among named outputs, but there is a single field") end
  local names, wanted, kept, fields = {}, {}, {}, by_name(list)
  for i, map in ipairs(list) do names[i] = map.name end
  for _, name in ipairs(only) do
    if not fields[name] then
      local hint = require("mottle.spelling").hint(name, names)
      failure.usage('--only: no output is called "%s"%s; there are %s', name, hint, table.concat(names, ", "))
    end
    wanted[name] = true
  end
  for _, map in ipairs(list) do kept[#kept + 1] = wanted[map.name] and map or nil end
  return kept
end

---@param list mottle.Map[]
---@param given mottle.OutputOptions
---@param format mottle.Format
---@return mottle.Map[]
local function as_material(list, given, format)
  local height_format, extension
  if given.engine then
    local fields = by_name(list)
    height_format, extension = require("mottle.output.engines").pack(given.engine, fields, format)
    list = result.named(fields)
  elseif format.bits[#format.bits] == 8 and not (given.bits or given.only or format.animated or format.raw) then
    height_format = formats.by_name.png
  end
  for _, map in ipairs(list) do
    map.srgb = map.name == "albedo" or map.name == "emissive"
    if map.name == "height" then map.format, map.extension = height_format, extension end
  end
  return list
end

---@param list mottle.Map[]
---@return mottle.Field[]
local function fields_of(list)
  local fields = {}
  for i, map in ipairs(list) do fields[i] = map.field end
  return fields
end

---@param value any One frame's result.
---@param given mottle.OutputOptions
---@param format mottle.Format
---@return mottle.Map[] list, mottle.Field[] tiled The fields that must have no seam.
function maps.choose(value, given, format)
  local list, material = result.named(value), result.material(value)
  if given.view == "relief" then
    list = given.only and keep_only(list, given.only) or list
    return { { field = require("mottle.output.relief")(list, given, material), srgb = true } }, fields_of(list)
  end
  local is_material = material or by_name(list).albedo
  if (given.engine or given.view) and not is_material then
    failure.usage("--%s is for materials: return m.pbr { ... }", given.engine and "engine" or "view")
  end
  if given.view then
    if given.only then failure.usage("--only picks maps, but --view makes one picture of them all") end
    return { { field = require("mottle.view")[given.view](value), srgb = true } }, fields_of(list)
  end
  if format.name == "obj" and material and not given.only then
    list = { { field = value.height or error("a mesh needs a height, and this material has none", 0) } }
  elseif material or given.engine then
    list = as_material(list, given, format)
  end
  if given.only then list = keep_only(list, given.only) end
  for _, map in ipairs(format.name == "obj" and list or {}) do
    map.field = map.field * (given.depth or material and material.depth or 1)
  end
  return list, fields_of(list)
end

return maps
