-- The kinds of argument that a description can name.
local color = require "mottle.color"
local core = require "mottle.native.core"

local is_field = core.is_field

---@class mottle.Type
---@field lua string The type in editor stubs.
---@field expects string Completes "must be ...".
---@field check fun(value: any, param: mottle.Param): any What `build` gets, or nil to refuse.
---@field takes_table? boolean A table given here is the argument itself, not the options.

---@type table<string, mottle.Type>
local types = {}

---Pixels are single precision, where anything larger is infinite.
local LARGEST = 3.4e38

---@param value any
---@param param mottle.Param
---@return number?
local function number(value, param)
  local fits = type(value) == "number"
    and value >= (param.min or -LARGEST)
    and value <= (param.max or LARGEST)
    and not (param.above and value <= param.above)
  return fits and value or nil
end

---@param value any
---@param param mottle.Param
---@return mottle.Value?
local function scalar(value, param)
  if is_field(value) then
    return #value == 1 and value or nil
  end
  return number(value, param)
end

---@param value any
---@param param mottle.Param
---@return mottle.Value?
local function field_or_number(value, param)
  if type(value) == "number" then
    return number(value, param)
  elseif is_field(value) then
    return value
  end
  local channels = color.parse(value)
  return channels and core.vec(table.unpack(channels))
end

---@param value any
---@param param mottle.Param
---@return mottle.Field?
local function field(value, param)
  if is_field(value) then
    return value
  end
  local checked = field_or_number(value, param)
  return type(checked) == "number" and core.vec(checked) or checked --[[@as mottle.Field?]]
end

---Makes the check of a list that holds `least` to `most` items and nothing else.
---@param check fun(value: any, param: mottle.Param): any
---@param least integer
---@param most number
---@return fun(value: any, param: mottle.Param): any[]?
local function list_of(check, least, most)
  return function(value, param)
    if type(value) ~= "table" or #value < least or #value > most then
      return nil
    end
    local items, count = {}, 0
    for _ in next, value do
      count = count + 1
      items[count] = check(value[count], param)
      if items[count] == nil then
        return nil
      end
    end
    return count == #value and items or nil
  end
end

local axis_numbers = list_of(number, 1, 4)

---@param name string
---@param expects string
---@return mottle.Type
local function plain(name, expects)
  return {
    lua = name,
    expects = expects,
    takes_table = name == "table",
    check = function(value)
      if type(value) == name then
        return value
      end
    end,
  }
end

types.boolean = plain("boolean", "true or false")
types.string = plain("string", "a string")
types.table = plain("table", "a table")
types["function"] = plain("function", "a function")

types.any = {
  lua = "any",
  expects = "any value",
  takes_table = true,
  check = function(value)
    return value
  end,
}

types.number = { lua = "number", expects = "a number", check = number }

types.integer = {
  lua = "integer",
  expects = "a whole number",
  check = function(value, param)
    return number(value, param) and math.tointeger(value)
  end,
}

---Always a field, with any number of channels.
types.field = { lua = "mottle.Color", expects = "a field", check = field, takes_table = true }

---Always a field, with one channel.
types.grey = {
  lua = "mottle.Value",
  expects = "a one-channel field",
  check = function(value, param)
    local checked = scalar(value, param)
    return checked and field(checked, param)
  end,
}

---Numbers stay numbers. The `value` inputs of one call must have one channel or equal counts.
types.value = { lua = "mottle.Color", expects = "a number or a field", check = field_or_number }

types.scalar = { lua = "mottle.Value", expects = "a number or a one-channel field", check = scalar }

---Always a field.
types.color = {
  lua = "mottle.Color",
  expects = 'a colour ("#rgb", "#rrggbb", "#rrggbbaa", { r, g, b [, a] } in 0..1, or a field)',
  check = field,
  takes_table = true,
}

---A hyphen or a space may stand for an underscore.
types.choice = {
  lua = "string",
  expects = "one of",
  check = function(value, param)
    local spelt = type(value) == "string" and value:gsub("[- ]", "_")
    for _, choice in ipairs(param.choices) do
      if value == choice or spelt == choice then
        return choice
      end
    end
  end,
}

types.axes = {
  lua = "string",
  expects = 'letters from "xyzw", each at most once',
  check = function(value)
    local fits = type(value) == "string" and #value <= 4 and value:find "^[xyzw]+$"
    return fits and not value:find "(.).*%1" and value or nil
  end,
}

---Always four numbers: the last one given repeats.
types.per_axis = {
  lua = "number|number[]",
  expects = "a number, or a list of one per axis",
  takes_table = true,
  check = function(value, param)
    if number(value, param) then
      return { value, value, value, value }
    end
    local list = axis_numbers(value, param)
    return list and { list[1], list[2] or list[1], list[3] or list[#list], list[#list] }
  end,
}

---Makes the check of one value per axis, given as a list or as the channels of a field.
---@param least integer
---@param most integer
---@return fun(value: any, param: mottle.Param): mottle.Value[]?
local function vector_of(least, most)
  local list = list_of(scalar, least, most)
  return function(value, param)
    if not is_field(value) then
      return list(value, param)
    end
    local channels = {}
    for i = 1, #value do
      channels[i] = core.channel(value, i)
    end
    return list(channels, param)
  end
end

types.point = {
  lua = "mottle.Value[]|mottle.Field",
  expects = "a point { x, y }",
  takes_table = true,
  check = vector_of(2, 2),
}

local axis_values = vector_of(1, 4)

---A list of one to four values. One value outside a list serves x and y.
types.offsets = {
  lua = "mottle.Value[]|mottle.Value",
  expects = "a list of one to four numbers or one-channel fields",
  takes_table = true,
  check = function(value, param)
    return scalar(value, param) and { value, value } or axis_values(value, param)
  end,
}

local two_numbers = list_of(number, 2, 2)

---Always `{ least, most }`.
types.interval = {
  lua = "number|number[]",
  expects = "a number, or { least, most }",
  takes_table = true,
  check = function(value, param)
    local pair = two_numbers(type(value) == "number" and { value, value } or value, param)
    return pair and pair[1] <= pair[2] and pair or nil
  end,
}

types.numbers = {
  lua = "number[]",
  expects = "a list of numbers",
  takes_table = true,
  check = list_of(number, 0, math.huge),
}

return types
