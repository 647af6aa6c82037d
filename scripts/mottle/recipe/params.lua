-- Declares parameters, and checks the values that --set and `m.use` give them.
local color = require "mottle.color"
local core = require "mottle.native.core"

local params = {}

---@class mottle.RecipeParam
---@field name string
---@field type "number"|"integer"|"boolean"|"string"|"color"
---@field default any
---@field value any
---@field min? number
---@field max? number
---@field step? number
---@field choices? any[]
---@field doc? string

local BOOLEANS = { ["true"] = true, yes = true, on = true, ["1"] = true }
for _, word in ipairs { "false", "no", "off", "0" } do BOOLEANS[word] = false end

---@param value any
---@return number?
local function finite(value)
  return type(value) == "number" and math.abs(value) < math.huge and value or nil
end

---@param text string
---@return number?
local function read_number(text) return not text:find("[xX]") and tonumber(text) or nil end

---A shell takes "#" for a comment, so it may be left out; three or four numbers do too.
---@param text string
---@return string|number[]
local function read_color(text)
  if not text:find(",") then return text:find("^#") and text or "#" .. text end
  local channels = {}
  for item in (text .. ","):gmatch("([^,]*),") do channels[#channels + 1] = read_number(item) or item end
  return channels
end

---@param name string
---@return fun(value: any): any
local function of_type(name)
  return function(value)
    if type(value) == name then return value end
  end
end

---For each type: its name in messages, how to read its text, and its check, which gives nil to refuse.
---@type table<string, { wanted: string, read: (fun(text: string): any), accept: fun(value: any): any }>
local TYPES = {
  number = { wanted = "a number", read = read_number, accept = finite },
  integer = {
    wanted = "a whole number",
    read = read_number,
    accept = function(value) return finite(value) and math.tointeger(value) end,
  },
  boolean = {
    wanted = "true or false",
    read = function(text) return BOOLEANS[text:lower()] end,
    accept = of_type("boolean"),
  },
  string = { wanted = "a string", read = tostring, accept = of_type("string") },
  color = {
    wanted = 'a colour such as "#8a8174"',
    read = read_color,
    accept = function(value)
      local channels = color.parse(value)
      return channels and type(value) == "string" and value or channels
    end,
  },
}

---A value as --set would take it.
---@param value any
---@return string
function params.show(value)
  if math.type(value) == "float" then return ("%.14g"):format(value) end
  if core.is_field(value) then return "a field" end
  if type(value) == "userdata" or type(value) == "function" then return "a " .. type(value) end
  if type(value) ~= "table" then return tostring(value) end
  local words = {}
  for i, channel in ipairs(color.parse(value) or {}) do words[i] = params.show(channel) end
  return words[1] and table.concat(words, ",") or "a table"
end

---What a parameter takes, in words.
---@param param mottle.RecipeParam
---@return string
function params.wanted(param)
  if param.choices then
    local words = {}
    for i, choice in ipairs(param.choices) do words[i] = params.show(choice) end
    return "one of " .. table.concat(words, ", ")
  end
  local range = require("mottle.explain").range(param --[[@as mottle.Param]])
  return TYPES[param.type].wanted .. (range and " " .. range or "")
end

---@param param mottle.RecipeParam
---@param value any
---@return any accepted
local function accept(param, value)
  value = TYPES[param.type].accept(value)
  if type(value) == "number" and (value < (param.min or value) or value > (param.max or value)) then return nil end
  if not param.choices then return value end
  for _, choice in ipairs(param.choices) do
    if choice == value then return choice end
  end
end

---Gives a parameter a value. A field may stand for a number or a colour.
---@param param mottle.RecipeParam
---@param given any
---@param as_text? boolean Whether it comes from the command line.
---@return string? complaint
function params.assign(param, given, as_text)
  if as_text then
    param.value = accept(param, TYPES[param.type].read(given))
  elseif core.is_field(given) and (param.type == "number" or param.type == "color") and not param.choices then
    param.value = given
  else
    param.value = accept(param, given)
  end
  if param.value ~= nil then return nil end
  local shown = type(given) == "string" and '"' .. given .. '"' or params.show(given)
  return ("%s must be %s, not %s"):format(param.name, params.wanted(param), shown)
end

---@param default any
---@param options table
---@return string?
local function type_for(default, options)
  if color.parse(default) then return "color" end
  if type(default) == "number" then return options.integer and "integer" or "number" end
  return TYPES[type(default)] and type(default) or nil
end

---@param param mottle.RecipeParam
---@param options table
---@return string? complaint
local function check_options(param, options)
  if (options.min or options.max or options.step or options.integer) and type(param.default) ~= "number" then
    return "min, max, step and integer need a number as the default"
  elseif options.min and options.max and options.min > options.max then
    return "min is above max"
  end
  for i = 1, rawlen(options.choices or {}) do
    param.choices = param.choices or {}
    param.choices[i] = TYPES[param.type].accept(rawget(options.choices, i))
    if param.choices[i] == nil then return "each of the choices must be " .. TYPES[param.type].wanted end
  end
end

---Whether it is written like a count of octaves or rows, where a slider's fractions would be refused.
---@param default any
---@param options table
---@return boolean
local function is_count(default, options)
  for _, number in ipairs { default or false, options.min or false, options.max or false } do
    if math.type(number) ~= "integer" then return false end
  end
  return options.max - options.min >= (options.min >= 1 and 2 or 10)
end

---A parameter that holds its default.
---@param name string
---@param default any
---@param options table
---@return mottle.RecipeParam? param, string? complaint
function params.declare(name, default, options)
  if not name:find("^[%a_\x80-\xff][%w_\x80-\xff%-]*$") then
    return nil, ('the name "%s" must be a word, so that --set can give it'):format(name)
  end
  local kind = type_for(default, options)
  if not kind then return nil, ("the default of %s must be a number, a boolean, a string or a colour"):format(name) end
  local param = { name = name, type = kind, default = default, doc = options.doc }
  param.min, param.max = options.min, options.max
  param.step = options.step or is_count(default, options) and 1 or nil
  local complaint = check_options(param, options)
  if complaint then return nil, name .. ": " .. complaint end
  complaint = params.assign(param, default)
  if complaint then return nil, "the default of " .. complaint end
  param.default = param.value
  return param
end

---Why `given` names a parameter that was not declared, or nil.
---@param given table<string, any>
---@param declared mottle.RecipeParam[]
---@param recipe_name string
---@return string?
function params.unknown(given, declared, recipe_name)
  if next(given) == nil then return nil end
  local spelling, names, known = require "mottle.spelling", {}, {}
  for i, param in ipairs(declared) do names[i], known[param.name] = param.name, true end
  for _, name in ipairs(spelling.keys(given)) do
    if not known[name] then
      local all = #names > 0 and "its parameters are " .. table.concat(names, ", ") or "it has none"
      return ('%s has no parameter "%s"%s; %s'):format(recipe_name, name, spelling.hint(name, names), all)
    end
  end
end

return params
