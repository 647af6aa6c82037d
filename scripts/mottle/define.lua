-- Adds a function to the module from one description of it. Argument checks, the method form,
-- `mottle help`, the reference, editor stubs and the benchmark all derive from that description.
local arguments = require "mottle.arguments"
local core = require "mottle.native.core"
local registry = require "mottle.registry"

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

define.type_of, define.check_options = arguments.type_of, arguments.check_options

---The types that make a function a method when they come first.
local FIELD_TYPES = { field = true, grey = true, value = true, scalar = true, color = true }

---@param description mottle.Description
---@param refuses_self? fun(self: any): boolean
---@return function
local function checked(description, refuses_self)
  local build, check = description.build --[[@as function]], nil
  return core.gate(function(...)
    if refuses_self and refuses_self((...)) then
      require("mottle.explain").no_object(description)
    end
    check = check or arguments.checker(description)
    return build(check(1, ...))
  end)
end

---A method takes no number for its field, unlike the function: that is `f.step(0.5)` with a dot.
---@param self any
---@return boolean
local function is_no_field(self)
  return type(self) ~= "userdata"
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
      require("mottle.explain").no_object_method(name, known, key)
    end,
  })
  return { __name = name, __index = methods }
end

---@param description mottle.Description
---@return any exported
local function add(_, description)
  local class, name = description.class, description.name
  local exported = description.value or description.raw and description.build
  if define.is_method(description) then
    core.methods[name] = exported or checked(description, is_no_field)
  end
  exported = exported or checked(description, class and function(self)
    return getmetatable(self) ~= class
  end)
  local owner = class and class.__index or registry.module
  owner[name] = exported
  table.insert(registry.descriptions, description)
  return exported
end

setmetatable(define --[[@as table]], { __call = add })

return define
