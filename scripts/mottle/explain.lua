-- Words the errors in a call to the module. Each function raises, at the user's line.
local core = require "mottle.native.core"
local define = require "mottle.define"
local spelling = require "mottle.spelling"

local explain = {}

---What other tools call things, for names that no spelling would reach.
local SYNONYMS = {
  cellular = "voronoi",
  falloff = "persistence",
  fractal = "fbm",
  gain = "persistence",
  gradient = "ramp",
  lerp = "mix",
  map = "remap",
  metalness = "metallic",
  noise = "perlin",
  roughness = "persistence",
  saturate = "clamp",
  scale = "frequency",
  threshold = "step",
  worley = "voronoi",
}

---`spelling.hint`, which also knows what other tools call things.
---@param word any
---@param names string[]
---@return string
function explain.hint(word, names)
  for _, name in ipairs(names) do
    if name == SYNONYMS[word] then
      return spelling.hint(name, names)
    end
  end
  return spelling.hint(word, names)
end

local hint = explain.hint

---@param value any
---@param nested? boolean
---@return string
local function show(value, nested)
  if core.is_field(value) then
    return #value == 1 and "a field" or ("a field with %d channels"):format(#value)
  elseif type(value) == "string" then
    local text = #value > 40 and value:sub(1, 40) .. "..." or value
    return '"' .. text:gsub("%c", "?") .. '"'
  elseif value ~= value then
    return "NaN"
  elseif value == math.huge or value == -math.huge then
    return value > 0 and "infinity" or "-infinity"
  elseif type(value) == "number" or type(value) == "boolean" or value == nil then
    return tostring(value)
  elseif require("mottle.material").is(value) then
    return "a material"
  elseif type(value) ~= "table" or nested or rawlen(value) == 0 or rawlen(value) > 6 then
    return "a " .. type(value)
  end
  local items = {}
  for i = 1, rawlen(value) do
    items[i] = show(value[i], true)
  end
  return "{ " .. table.concat(items, ", ") .. " }"
end

---A parameter's bounds in words, such as "from 0 to 1".
---@param param mottle.Param
---@return string?
function explain.range(param)
  local low = param.above and ("above %.10g"):format(param.above)
  if param.min and param.max then
    return ("from %.10g to %.10g"):format(param.min, param.max)
  elseif param.max then
    return (low and low .. " and " or "") .. ("at most %.10g"):format(param.max)
  end
  return low or param.min and ("at least %.10g"):format(param.min)
end

---What a parameter takes, in words.
---@param param mottle.Param
---@return string
function explain.expected(param)
  if param.choices then
    local choices = {}
    for i, choice in ipairs(param.choices) do
      choices[i] = show(choice)
    end
    return "one of " .. table.concat(choices, ", ")
  end
  local expects, range = define.type_of(param).expects, explain.range(param)
  if not range then
    return expects
  end
  return expects .. (expects:find "^[^,]*number$" and not range:find "^at" and " " or ", ") .. range
end

---@param owner { name: string }
local function colon_on_module(owner)
  define.fail(owner.name, "call it with a dot: m.%s, not m:%s", owner.name, owner.name)
end

---@param owner { name: string }
---@param param mottle.Param
---@param value any
function explain.bad_value(owner, param, value)
  if value == require "mottle" then
    colon_on_module(owner)
  end
  local expected = explain.expected(param)
  if value == nil then
    define.fail(owner.name, "%s is missing; it must be %s", param[1], expected)
  end
  local advice = param.choices and type(param.choices[1]) == "string" and hint(value, param.choices) or ""
  if core.is_field(value) and expected:find "one%-channel" then
    advice = " (pick a channel, as in f.r, or use f:luminance())"
  elseif core.is_field(value) and expected:find "number" and not expected:find "field" then
    advice = " (it is the same over the whole picture; f:sample(x, y) gives a field's number at one point)"
  elseif param[2] == "integer" and math.type(value) == "float" and value % 1 > 0 then
    advice = " (round it, or give its m.param `integer = true`)"
  elseif require("mottle.material").is(value) then
    advice = " (pick a map, as in material.albedo, or use the material's own methods)"
  end
  define.fail(owner.name, "%s must be %s, not %s%s", param[1], expected, show(value), advice)
end

---@param owner { options: mottle.Param[]? }
---@return string[]
local function option_names(owner)
  local names = {}
  for i, param in ipairs(owner.options or {}) do
    names[i] = param[1]
  end
  return names
end

---@param owner { name: string, options: mottle.Param[]?, items: mottle.Param? }
---@param given any
function explain.bad_options(owner, given)
  if given == require "mottle" then
    colon_on_module(owner)
  end
  local form = owner.items and "..." or option_names(owner)[1] .. " = ..."
  define.fail(owner.name, "takes a table, as in %s { %s }, not %s", owner.name, form, show(given))
end

---@param owner { name: string, options: mottle.Param[]? }
---@param given table
function explain.unknown_option(owner, given)
  local names, known = option_names(owner), {}
  for _, name in ipairs(names) do
    known[name] = true
  end
  local all = #names > 0 and "; the options are " .. table.concat(names, ", ") or ""
  for _, key in ipairs(spelling.keys(given)) do
    if not known[key] then
      local advice = hint(key, names)
      if key == "octaves" and known.frequency then
        advice = " (for octaves, follow it with :fbm { octaves = ... })"
      end
      define.fail(owner.name, "unknown option %s%s", show(key), advice ~= "" and advice or all)
    end
  end
  define.fail(owner.name, "every option needs a name, as in { name = value }%s", all)
end

---@param description mottle.Description
---@param a integer
---@param b integer
function explain.mismatch(description, a, b)
  local message = "cannot combine %d channels with %d; the counts must match, or one must be 1"
  define.fail(description.name, message, a, b)
end

---@param description mottle.Description
function explain.too_many(description)
  local usage = require("mottle.manual.catalog").signature(description)
  define.fail(description.name, "too many arguments; call it as %s", usage)
end

---@param description mottle.Description
function explain.no_object(description)
  local object, name = description.class and description.class.__name:lower() or "f", description.name
  define.fail(name, "a method needs a colon: %s:%s, not %s.%s", object, name, object, name)
end

---@param class string
---@param methods table
---@param name any
function explain.no_object_method(class, methods, name)
  local advice = hint(name, spelling.keys(methods))
  core.raise(("a %s has no method %s%s"):format(class:lower(), show(name), advice))
end

---@param module table
---@param name any
function explain.no_function(module, name)
  core.raise(("mottle has no function %s%s"):format(show(name), hint(name, spelling.keys(module))))
end

---@param module table
---@param name any
function explain.no_method(module, name)
  local names, owners = spelling.keys(core.methods), {}
  for _, description in ipairs(require("mottle.manual.catalog").all()) do
    for _, member in ipairs(description.members or {}) do
      names[#names + 1] = member[1]
      owners[#owners + 1] = member[1] == name and description.name or nil
    end
  end
  local advice = rawget(module, name) and (" (did you mean m.%s?)"):format(name) or hint(name, names)
  if #owners > 0 then
    local limit = name == "edge" and ', and voronoi has it only when "euclidean" or "squared"' or ""
    local format = "; it is a member of %s. Arithmetic drops members, so read it from the pattern itself%s"
    advice = format:format(table.concat(owners, ", "), limit)
  end
  core.raise(("this field has no method or member %s%s"):format(show(name), advice))
end

return explain
