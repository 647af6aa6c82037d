-- Adds a function to the module from one description of it. Argument checks, the method form,
-- `mottle help`, the reference, editor stubs and the benchmark all derive from that description.
local core = require "mottle.native.core"
local registry = require "mottle.registry"
local types = require "mottle.types"

---An input or an option: `{ name, type, help, ... }`. The type is a key of `mottle.types`, or a
---`mottle.Type` of its own. Inputs are required and options are not, unless they say otherwise.
---@class mottle.Param
---@field [1] string
---@field [2] string|mottle.Type
---@field [3] string
---@field default? any Written as a user would: it is checked and converted too.
---@field optional? boolean An input that may be nil.
---@field required? boolean An option that must be given.
---@field rest? boolean The last input, given any number of times; `build` gets them as a list.
---@field min? number
---@field max? number
---@field above? number A lower bound that is itself refused.
---@field choices? any[] For the type "choice".

---@class mottle.Description
---@field name string
---@field group? string Required: a page of the reference; see `mottle.manual.catalog`.
---@field help string One sentence.
---@field details? string A paragraph of Markdown.
---@field inputs? mottle.Param[] If the first is a field, the function is also a method of fields.
---@field options? mottle.Param[] The keys of a table that follows the inputs.
---@field items? mottle.Param The list part of that table, which is then required.
---@field members? string[][] `{ name, help }` for each member of the result.
---@field keeps_members? boolean The result has the members of the first input.
---@field returns? string A type for editor stubs, or "nil"; "mottle.Field" by default.
---@field example? string An expression, or statements ending in `return`, with `m` defined.
---@field picture? boolean False if the example draws nothing worth a thumbnail.
---@field class? table From `define.class`: this is a method of its objects, and `build` gets one first.
---@field build? function Gets the checked inputs, then a fresh table of checked options.
---@field raw? boolean `build` checks its own arguments and is exported as it is, for inner loops.
---@field value? any In place of `build`, for a constant.

---@overload fun(description: mottle.Description): any
local define = {}

---The types that make a function a method when they come first.
local FIELD_TYPES = { field = true, grey = true, value = true, scalar = true, color = true }

local NONE = {}

---Failures are rare, so the code that words them loads late.
local function explain()
  return require "mottle.explain"
end

---@param param mottle.Param
---@return mottle.Type
function define.type_of(param)
  return types[param[2]] or param[2] --[[@as mottle.Type]]
end

local type_of = define.type_of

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
function define.check_options(owner, given)
  if given == nil then
    given = NONE
  elseif type(given) ~= "table" or given == registry.module then
    explain().bad_options(owner, given)
  end
  local checked, unclaimed = {}, 0
  for _ in next, given do
    unclaimed = unclaimed + 1
  end
  local missing
  for _, param in ipairs(owner.options or NONE) do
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

---@param description mottle.Description
---@param count integer The channels of the `value` inputs so far.
---@param value any
---@return integer count
local function broadcast(description, count, value)
  local channels = type(value) == "userdata" and #value or 1
  if channels > 1 and count > 1 and channels ~= count then
    explain().mismatch(description, count, channels)
  end
  return channels > 1 and channels or count
end

---@param description mottle.Description
---@param args any[] Checked inputs.
local function check_channels(description, args)
  local count = 1
  for i, param in ipairs(description.inputs) do
    if param[2] == "value" then
      count = broadcast(description, count, args[i])
      for _, value in ipairs(param.rest and args[i] or NONE) do
        count = broadcast(description, count, value)
      end
    end
  end
end

---@param description mottle.Description
---@param param mottle.Param
---@param args table
---@param first integer
---@return any[]
local function check_rest(description, param, args, first)
  local rest = {}
  for i = first, args.n do
    rest[i - first + 1] = check_value(description, param, args[i])
  end
  args.n = first
  return rest
end

---@param description mottle.Description
---@param ... any
---@return any ...
local function check_arguments(description, ...)
  local args, inputs = table.pack(...), description.inputs or NONE
  local has_options, count = description.options or description.items, #inputs
  for i = 1, count do
    local param, value = inputs[i], args[i]
    local may_omit = param.optional or param.default ~= nil
    if may_omit and has_options and i == args.n and type(value) == "table" then
      if not type_of(param).takes_table then
        args[count + 1], value = value, nil
      end
    end
    if value == nil then
      value = param.default
    end
    if param.rest then
      args[i] = check_rest(description, param, args, i)
    elseif value ~= nil or not may_omit then
      args[i] = check_value(description, param, value)
    else
      args[i] = nil
    end
  end
  if count > 1 then
    check_channels(description, args)
  end
  if has_options then
    count = count + 1
    args[count] = define.check_options(description, args[count])
  end
  for i = count + 1, args.n do
    if args[i] ~= nil then
      explain().too_many(description, i)
    end
  end
  return table.unpack(args, 1, count)
end

---@param description mottle.Description
---@return function
local function checked_function(description)
  local build, class = description.build --[[@as function]], description.class
  if not class then
    return function(...)
      return build(check_arguments(description, ...))
    end
  end
  return function(self, ...)
    if getmetatable(self) ~= class then
      explain().no_object(description)
    end
    return build(self, check_arguments(description, ...))
  end
end

---Unlike the function, it takes no number for a field: that is `f.step(0.5)` with a dot.
---@param description mottle.Description
---@return function
local function checked_method(description)
  return function(self, ...)
    if type(self) ~= "userdata" then
      explain().no_object(description)
    end
    return description.build(check_arguments(description, self, ...))
  end
end

---@param description mottle.Description
---@return boolean
function define.is_method(description)
  local first = description.inputs and description.inputs[1]
  return first ~= nil and not description.class and FIELD_TYPES[first[2]] == true
end

---Raises "file:line: name: message" at the user's line.
---@param name string The function at fault.
---@param message string A format for the remaining arguments.
---@param ... any
function define.fail(name, message, ...)
  core.raise(name .. ": " .. message:format(...))
end

---The metatable for objects whose methods are described with `class =`.
---@param name string Such as "Sketch": stubs call the type `mottle.Sketch`, help the object `sketch`.
---@return table
function define.class(name)
  local methods = setmetatable({}, {
    __index = function(known, key)
      explain().no_object_method(name, known, key)
    end,
  })
  return { __name = name, __index = methods }
end

---@param description mottle.Description
---@return any exported
local function add(_, description)
  local exported = description.value
  if exported == nil then
    exported = description.raw and description.build or core.gate(checked_function(description))
  end
  local owner = description.class and description.class.__index or registry.module
  owner[description.name] = exported
  if define.is_method(description) then
    core.methods[description.name] = description.raw and exported or core.gate(checked_method(description))
  end
  table.insert(registry.descriptions, description)
  return exported
end

setmetatable(define --[[@as table]], { __call = add })

return define
