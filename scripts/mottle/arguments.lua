-- Checks and converts the arguments of a call, as its description asks.
local registry = require "mottle.registry"
local types = require "mottle.types"

local arguments = {}

local NONE = {}
local type, next, rawget, select = type, next, rawget, select

---Failures are rare, so the code that words them loads late.
local function explain()
  return require "mottle.explain"
end

---@param param mottle.Param
---@return mottle.Type
function arguments.type_of(param)
  return types[param[2]] or param[2] --[[@as mottle.Type]]
end

local type_of = arguments.type_of

---@param owner { name: string }
---@param param mottle.Param
---@param value any
---@return any
local function check_value(owner, param, value)
  local checked = type_of(param).check(value, param)
  if checked == nil then
    explain().bad_value(owner, param, value)
  end
  return checked
end

---Checks a table against `owner.options` and `owner.items`, and fills in the defaults.
---@param owner { name: string, options: mottle.Param[]?, items: mottle.Param? }
---@param given any
---@return table
function arguments.check_options(owner, given)
  if given == nil then
    given = NONE
  elseif type(given) ~= "table" or given == registry.module then
    explain().bad_options(owner, given)
  end
  local checked, unclaimed, params, missing = {}, 0, owner.options or NONE, nil
  for _ in next, given do
    unclaimed = unclaimed + 1
  end
  for i = 1, #params do
    local param = params[i]
    local value = rawget(given, param[1])
    if value == nil then
      value = param.default
    else
      unclaimed = unclaimed - 1
    end
    if value ~= nil then
      checked[param[1]] = check_value(owner, param, value)
    elseif param.required then
      missing = missing or param
    end
  end
  local items = owner.items and rawlen(given) or 0
  for i = 1, items do
    checked[i] = check_value(owner, owner.items, given[i])
  end
  if unclaimed > items then
    explain().unknown_option(owner, given)
  elseif missing then
    explain().bad_value(owner, missing, nil)
  end
  return checked
end

---A link in a chain of checks: it takes one argument and hands the rest to the next link.
---`channels` is the count among the `value` inputs so far.
---@alias mottle.Link fun(channels: integer, ...: any): any ...

---@param description mottle.Description
---@param channels integer
---@param value mottle.Value
---@return integer channels
local function broadcast(description, channels, value)
  local count = type(value) == "number" and 1 or #value
  if count > 1 and channels > 1 and count ~= channels then
    explain().mismatch(description, channels, count)
  end
  return count > 1 and count or channels
end

---@param description mottle.Description
---@param param mottle.Param
---@param following mottle.Link
---@return mottle.Link
local function input_link(description, param, following)
  local check, default, broadcasts = type_of(param).check, param.default, param[2] == "value"
  local may_omit = param.optional or default ~= nil
  local yields_to_options = may_omit and (description.options or description.items) and not type_of(param).takes_table
  local function link(channels, value, ...)
    if value == nil then
      value = default
      if value == nil and may_omit then
        return nil, following(channels, ...)
      end
    elseif yields_to_options and type(value) == "table" and select("#", ...) == 0 then
      return link(channels, nil, value)
    end
    local checked = check(value, param)
    if checked == nil then
      explain().bad_value(description, param, value)
    end
    return checked, following(broadcasts and broadcast(description, channels, checked) or channels, ...)
  end
  return link
end

---@param description mottle.Description
---@param param mottle.Param
---@return mottle.Link
local function rest_link(description, param)
  return function(channels, ...)
    local rest = { ... }
    for i = 1, select("#", ...) do
      rest[i] = check_value(description, param, rest[i])
      channels = param[2] == "value" and broadcast(description, channels, rest[i]) or channels
    end
    return rest
  end
end

---@param description mottle.Description
---@return mottle.Link
local function last_link(description)
  if description.options or description.items then
    return function(_, options, extra)
      local checked = arguments.check_options(description, options)
      return extra == nil and checked or explain().too_many(description)
    end
  end
  return function(_, extra)
    if extra ~= nil then
      explain().too_many(description)
    end
  end
end

---A chain that returns what `build` gets, and makes no table of its own. Call it with 1 first.
---@param description mottle.Description
---@return mottle.Link
function arguments.checker(description)
  local inputs, link = description.inputs or NONE, last_link(description)
  for i = #inputs, 1, -1 do
    link = inputs[i].rest and rest_link(description, inputs[i]) or input_link(description, inputs[i], link)
  end
  if not description.class then
    return link
  end
  return function(channels, self, ...)
    return self, link(channels, ...)
  end
end

return arguments
