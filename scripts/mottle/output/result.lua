-- Reads what a recipe returned.
local core = require "mottle.native.core"

local result = {}

---One picture of a result, and how it prefers to be stored.
---@class mottle.Map
---@field name? string Nil for a lone field.
---@field field mottle.Field
---@field srgb? boolean
---@field format? mottle.Format
---@field extension? string

---A name becomes part of a file's name, on any system.
local FORBIDDEN = '[\0-\31\127/\\:*?"<>|]'
local MAX_NAME, MAX_OUTPUTS = 100, 256

---A table with a metatable is no colour: reading it would run the recipe's code outside its limits.
---@param value any
---@return mottle.Field?
local function as_field(value)
  if type(value) == "table" and getmetatable(value) ~= nil then return nil end
  return require("mottle.types").field.check(value, { "output", "field", "" })
end

---@param name any
---@param seen table<string, string>
local function check_name(name, seen)
  if type(name) ~= "string" then
    error("the recipe returned a list; give each field a name, as in `return { albedo = a, height = h }`", 0)
  end
  if name == "" or #name > MAX_NAME or name:find(FORBIDDEN) or name:find("..", 1, true) then
    local rule = 'a name has 1 to %d bytes, and no "..", control character or any of / \\ : * ? " < > |'
    error(('"%s" cannot name an output: ' .. rule):format(name:sub(1, MAX_NAME), MAX_NAME), 0)
  end
  local twin = seen[name:lower()]
  if twin then
    error(('the outputs "%s" and "%s" would be one file where case does not count'):format(twin, name), 0)
  end
  seen[name:lower()] = name
end

---@param value any
---@param key string
---@return any
local function meta_field(value, key)
  local meta = type(value) == "table" and getmetatable(value)
  return type(meta) == "table" and rawget(meta, key) or nil
end

---@param value any
---@return boolean
local function is_sketch(value) return meta_field(value, "__name") == "Sketch" end

---@param value any
---@return string
local function kind_of(value)
  if is_sketch(value) then return "a sketch (call its `:field()`)" end
  return value == nil and "nothing" or type(value) == "number" and tostring(value) or "a " .. type(value)
end

---The fields of one frame's result, sorted by name.
---@param value any
---@return mottle.Map[]
function result.named(value)
  local lone = core.is_field(value) and value or as_field(value)
  if lone then return { { field = lone } } end
  if type(value) ~= "table" or next(value) == nil or is_sketch(value) then
    local kind = type(value) == "table" and next(value) == nil and "an empty table" or kind_of(value)
    error("the recipe returned " .. kind .. ", not a field or a table of named fields", 0)
  end
  local names, maps, seen = {}, {}, {}
  for name in next, value do
    if type(name) ~= "string" then check_name(name, seen) end
    names[#names + 1] = name
  end
  if #names > MAX_OUTPUTS then
    error(("the recipe returned %d outputs, and the limit is %d"):format(#names, MAX_OUTPUTS), 0)
  end
  table.sort(names)
  for i, name in ipairs(names) do
    check_name(name, seen)
    maps[i] = { name = name, field = as_field(value[name]) }
    if not maps[i].field then error(('the output "%s" is %s, not a field'):format(name, kind_of(value[name])), 0) end
  end
  return maps
end

---What `m.pbr` noted about a result, or nil if it is no material.
---@param value any
---@return { depth: number }?
function result.material(value) return meta_field(value, "pbr") end

return result
