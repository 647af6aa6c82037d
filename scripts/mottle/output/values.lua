-- Checks the values of output options, given as Lua values or as the text of flags.

local values = {}

---@param value any
---@param option { min: number?, max: number? }
---@return number?
local function number_in(value, option)
  if type(value) ~= "number" or value ~= value or math.abs(value) == math.huge then return nil end
  if option.min and (value < option.min or value > option.max) then return nil end
  return value
end

---@param value any
---@param option mottle.Option
---@return integer?
local function integer_in(value, option)
  local number = number_in(value, option)
  return number and math.tointeger(number)
end

---One whole number, or a list of two, as a list of two.
---@param value any
---@param option mottle.Option
---@return integer[]?
local function pair_in(value, option)
  if type(value) ~= "table" then value = { value, value } end
  local first, second = integer_in(value[1], option), integer_in(value[2], option)
  return first and second and #value == 2 and { first, second } or nil
end

---Decimal only, and the same in every locale.
---@param text string
---@return number|false
local function read_number(text)
  return not text:find("[^%d.eE+%- ]") and tonumber(text) or false
end

---@param text string
---@param separator string A pattern.
---@param read fun(text: string): any
---@return any[]
local function read_list(text, separator, read)
  local list = {}
  for item in (text:gsub(separator, "\0") .. "\0"):gmatch("([^\0]*)\0") do list[#list + 1] = read(item) end
  return list
end

---@param separator string
---@return fun(text: string): any
local function pair_reader(separator)
  return function(text)
    local list = read_list(text, separator, read_number)
    return #list == 1 and list[1] or list
  end
end

---@class mottle.ValueKind
---@field wanted string `RANGE` and `CHOICES` stand for the option's.
---@field read? fun(text: string): any
---@field accept fun(value: any, option: mottle.Option): any Nil refuses.

---@type table<string, mottle.ValueKind>
local kinds = {
  boolean = {
    wanted = "true or false",
    accept = function(value)
      if type(value) == "boolean" then return value end
    end,
  },
  integer = { wanted = "a whole numberRANGE", read = read_number, accept = integer_in },
  number = { wanted = "a numberRANGE", read = read_number, accept = number_in },
  choice = {
    wanted = "one of CHOICES",
    read = function(text) return read_number(text) or text end,
    accept = function(value, option)
      if type(value) == "string" then value = (option.aliases or {})[value:lower()] or value:lower() end
      for _, choice in ipairs(option.choices) do
        if choice == value then return choice end
      end
    end,
  },
  path = {
    wanted = "a file name",
    accept = function(value) return type(value) == "string" and value:find("^[^\0]+$") and value or nil end,
  },
  size = {
    wanted = "a size such as 512 or 640x360, each sideRANGE",
    accept = function(value, option)
      return pair_in(type(value) == "string" and pair_reader("[xX]")(value) or value, option)
    end,
  },
  range = {
    wanted = "a frame or a rising range such as 10..19,RANGE",
    read = pair_reader("%.%."),
    accept = function(value, option)
      local range = pair_in(value, option)
      return range and range[1] <= range[2] and range or nil
    end,
  },
  axes = {
    wanted = 'some of the axes "xyzw", or "none"',
    accept = function(value)
      if value == false then return "none" end
      if type(value) ~= "string" then return nil end
      value = value:lower()
      if value == "none" then return value end
      local axes = ("xyzw"):gsub(".", function(axis) return value:find(axis) and axis or "" end)
      return #axes == #value and #axes > 0 and axes or nil
    end,
  },
  names = {
    wanted = "the names of outputs",
    accept = function(value)
      if type(value) == "string" then value = read_list(value, ",", tostring) end
      if type(value) ~= "table" or #value == 0 then return nil end
      for _, name in ipairs(value) do
        if type(name) ~= "string" or name == "" then return nil end
      end
      return value
    end,
  },
  region = {
    wanted = "four numbers X,Y,W,H, with W and H above 0",
    read = function(text) return read_list(text, ",", read_number) end,
    accept = function(value)
      if type(value) ~= "table" or #value ~= 4 then return nil end
      for index = 1, 4 do
        if not number_in(value[index], {}) then return nil end
      end
      return value[3] > 0 and value[4] > 0 and value or nil
    end,
  },
}

---Completes "must be ...".
---@param option mottle.Option
---@return string
function values.wanted(option)
  return (kinds[option.type].wanted:gsub("%u%u%u%u+", {
    RANGE = option.min and (" from %.10g to %.10g"):format(option.min, option.max) or "",
    CHOICES = table.concat(option.choices or {}, ", "),
  }))
end

local LUA_TYPES = {
  path = "string",
  size = "integer|integer[]",
  range = "integer|integer[]",
  axes = "string",
  names = "string|string[]",
  region = "number[]",
}

---The option's type in editor stubs.
---@param option mottle.Option
---@return string
function values.lua_type(option)
  if not option.choices then return LUA_TYPES[option.type] or option.type end
  return type(option.choices[1]) == "number" and "integer" or '"' .. table.concat(option.choices, '"|"') .. '"'
end

---@param value any
---@return string
local function describe(value)
  if type(value) == "string" then return '"' .. value .. '"' end
  if type(value) == "userdata" then return "a field" end
  if type(value) ~= "table" then return type(value) == "function" and "a function" or tostring(value) end
  local items = {}
  for index = 1, math.min(#value, 5) do
    items[index] = type(value[index]) == "table" and "a table" or describe(value[index])
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

---@param option mottle.Option
---@param value any
---@param written any What the user wrote, for the complaint.
---@return any value, string? complaint
local function accept(option, value, written)
  local accepted = kinds[option.type].accept(value, option)
  if accepted ~= nil then return accepted end
  return nil, ("must be %s, not %s"):format(values.wanted(option), describe(written))
end

---@param option mottle.Option
---@param value any
---@return any value, string? complaint
function values.check(option, value)
  return accept(option, value, value)
end

---@param option mottle.Option
---@param text string
---@return any value, string? complaint
function values.parse(option, text)
  return accept(option, (kinds[option.type].read or tostring)(text), text)
end

return values
