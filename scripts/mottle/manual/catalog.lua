-- The descriptions in the order and the words that help, the reference and the stubs share.
local define = require "mottle.define"
local explain = require "mottle.explain"
local registry = require "mottle.registry"

local catalog = {}

---Each group's name and what it holds, in reading order.
local GROUPS = {
  { "Generators", "Noises. All but the ports return 0..1." },
  { "Fractals", "Sums of any field at rising frequencies." },
  { "Domain", "Coordinates, and ways to move, bend, repeat and animate a field." },
  { "Maths", "Plain maths, which acts on every channel alike." },
  { "Tone", "Curves for values in 0..1, which leave alpha alone." },
  { "Colour", "Making, converting and combining colours." },
  { "Patterns", "Anti-aliased cells, stamps and shapes, which all tile." },
  { "Filters", "Functions of a point's neighbourhood." },
  { "Statistics", "Functions of the whole canvas." },
  { "Materials", "Maps derived from height, and PBR sets." },
  { "Drawing", "Sketches, plots and terrain views." },
  { "Recipes", "Canvas, parameters, other recipes, files, and reading values back." },
}

---@class mottle.Group
---@field name string
---@field help string
---@field [integer] mottle.Description By name, with the methods of objects last.

---@param description mottle.Description
---@return string name Such as "fbm" or "sketch:dot".
function catalog.name(description)
  local class = description.class
  return (class and class.__name:lower() .. ":" or "") .. description.name
end

---@param a mottle.Description
---@param b mottle.Description
---@return boolean
local function comes_before(a, b)
  if (a.class == nil) ~= (b.class == nil) then
    return a.class == nil
  end
  return catalog.name(a) < catalog.name(b)
end

---@return mottle.Group[]
function catalog.groups()
  local groups, by_name = {}, {}
  for i, group in ipairs(GROUPS) do
    groups[i] = { name = group[1], help = group[2] }
    by_name[group[1]] = groups[i]
  end
  for _, description in ipairs(registry.all()) do
    local group = assert(by_name[description.group], description.name .. " is in no known group")
    table.insert(group, description)
  end
  for _, group in ipairs(groups) do
    table.sort(group, comes_before)
  end
  return groups
end

---Every description, in the order of `groups`.
---@return mottle.Description[]
function catalog.all()
  local all = {}
  for _, group in ipairs(catalog.groups()) do
    table.move(group, 1, #group, #all + 1, all)
  end
  return all
end

---A value as Lua source.
---@param value any
---@return string
function catalog.literal(value)
  if type(value) == "table" then
    local items = {}
    for i, item in ipairs(value) do
      items[i] = catalog.literal(item)
    end
    return #items == 0 and "{}" or "{ " .. table.concat(items, ", ") .. " }"
  elseif type(value) == "number" then
    return (("%.10g"):format(value):gsub(",", "."))
  end
  return type(value) == "string" and ("%q"):format(value) or tostring(value)
end

---@param param mottle.Param An input.
---@return boolean
function catalog.may_omit(param)
  return param.optional or param.rest or param.default ~= nil
end

---@param description mottle.Description
---@param first integer The first input to show.
---@return string
local function argument_list(description, first)
  local names, inputs = {}, description.inputs or {}
  for i = first, #inputs do
    local param = inputs[i]
    names[#names + 1] = catalog.may_omit(param) and not param.rest and "[" .. param[1] .. "]" or param[1]
  end
  if description.options or description.items then
    if #names == 0 then
      return " { ... }"
    end
    names[#names + 1] = "{ ... }"
  end
  return "(" .. table.concat(names, ", ") .. ")"
end

---How to call it, and then how to call it as a method if it is one.
---@param description mottle.Description
---@return string call, string? method
function catalog.signature(description)
  if description.value ~= nil then
    return "m." .. description.name
  elseif description.class then
    return catalog.name(description) .. argument_list(description, 1)
  end
  local call = "m." .. description.name .. argument_list(description, 1)
  if not define.is_method(description) then
    return call
  end
  local subject = description.inputs[1][1]
  return call, subject .. ":" .. description.name .. argument_list(description, 2)
end

---@class mottle.ParamRow
---@field name string
---@field takes string
---@field default string? Lua source.
---@field help string

---@param params mottle.Param[]?
---@return mottle.ParamRow[]
function catalog.rows(params)
  local rows = {}
  for i, param in ipairs(params or {}) do
    local takes = param[2] == "color" and "a colour" or explain.expected(param)
    rows[i] = {
      name = param[1],
      takes = takes .. (param.required and " (required)" or ""),
      default = param.default ~= nil and catalog.literal(param.default) or nil,
      help = param[3] or "",
    }
  end
  return rows
end

---The list part of the options table, then its keys.
---@param description mottle.Description
---@return mottle.ParamRow[]
function catalog.option_rows(description)
  local params = { description.items }
  table.move(description.options or {}, 1, #(description.options or {}), #params + 1, params)
  return catalog.rows(params)
end

---An example as a chunk, which expects `m`.
---@param description mottle.Description
---@return string
function catalog.example_source(description)
  local returned = "return " .. description.example
  return load(returned, "", "t") and returned or description.example --[[@as string]]
end

---@param description mottle.Description
---@return any result
function catalog.run_example(description)
  local env = setmetatable({ m = registry.module }, { __index = _G })
  return assert(load(catalog.example_source(description), "=" .. description.name, "t", env))()
end

return catalog
