-- The table that `m.pbr` returns. Its keys are its maps; its depth and methods come from its metatable.
local core = require "mottle.native.core"
local define = require "mottle.define"
local m = require "mottle"

local material = {}

---What each map is where a material lacks it.
material.DEFAULTS = { height = 0.5, roughness = 0.5, metallic = 0, emissive = 0, opacity = 1, ao = 1 }

local MAPS = { "albedo", "height", "roughness", "metallic", "emissive", "opacity", "normal", "ao" }

---@class mottle.Relief
---@field depth number
---@field derived table<string, mottle.Field> The maps that only follow from the height.

---@type fun(self: any): mottle.Relief
local relief_of = require("mottle.output.result").material

---The options of `m.pbr` that would make it again.
---@param self table
---@return table
local function sources_of(self)
  local relief = relief_of(self)
  local sources = { depth = relief.depth }
  for _, name in ipairs(MAPS) do
    if self[name] ~= relief.derived[name] then sources[name] = self[name] end
  end
  return sources
end

---Hands on what a recipe added to a material, such as a mask of its own.
---@param self table
---@param result table
---@param change? fun(map: mottle.Field): mottle.Field
---@return table result
local function with_extras(self, result, change)
  for name, value in next, self do
    if rawget(result, name) == nil then result[name] = change and core.is_field(value) and change(value) or value end
  end
  return result
end

---Changes every map alike, which suits a change that keeps slopes and their directions.
---@param self table
---@param change fun(map: mottle.Field): mottle.Field
---@param growth? number Of the depth.
---@return table
function material.mapped(self, change, growth)
  local relief, maps, derived = relief_of(self), {}, {}
  for _, name in ipairs(require("mottle.spelling").keys(self)) do
    maps[name] = core.is_field(self[name]) and change(self[name]) or self[name]
    derived[name] = self[name] == relief.derived[name] and maps[name] or nil
  end
  return material.new(maps, { depth = relief.depth * (growth or 1), derived = derived })
end

---@param self table
---@param name string Of the change.
---@param change fun(map: mottle.Field): mottle.Field
---@return table
local function reshaped(self, name, change)
  local sources = sources_of(self)
  if sources.normal then
    define.fail(name, "this would leave the material's own normal map pointing the wrong way; derive it from a height")
  end
  for _, map in ipairs(MAPS) do sources[map] = sources[map] and change(sources[map]) end
  return with_extras(self, m.pbr(sources), change)
end

---@type table<string, function>
local methods = {}

local KEEPS_SLOPES = { translate = true, reseed = true, tile = true, loop = true }

for _, name in ipairs { "at", "loop", "mirror", "polar", "reseed", "rotate", "scale", "tile", "translate", "warp" } do
  methods[name] = function(self, ...)
    local given = table.pack(...)
    local function change(map) return m[name](map, table.unpack(given, 1, given.n)) end
    local factor, second = ...
    local is_even = second == nil or type(second) == "table"
    local grows = name == "scale" and type(factor) == "number" and factor > 0 and is_even
    if KEEPS_SLOPES[name] or grows then return material.mapped(self, change, grows and factor or 1) end
    return reshaped(self, name, change)
  end
end

---@param self table
---@param changes any
---@return table
function methods.with(self, changes)
  if type(changes) ~= "table" then define.fail("with", "takes a table, as in with { roughness = 0.2 }") end
  local sources = sources_of(self)
  for name, value in next, changes do sources[name] = value end
  return with_extras(self, m.pbr(sources))
end

---@param value any
---@return boolean
function material.is(value) return relief_of(value) ~= nil end

---@param self table
---@param other any
---@param share mottle.Value
---@return table
function methods.mix(self, other, share)
  if not material.is(other) then define.fail("mix", "a material mixes only with another, as in a:mix(b, mask)") end
  local a, b = sources_of(self), sources_of(other)
  local mixed = { depth = math.max(a.depth, b.depth) }
  ---@param source table
  ---@param name string
  local function map_of(source, name)
    local map = source[name] or material.DEFAULTS[name]
    -- The shallower relief keeps its true size, about the middle height.
    return name == "height" and source.depth < mixed.depth and (map - 0.5) * (source.depth / mixed.depth) + 0.5 or map
  end
  for _, name in ipairs(MAPS) do
    if a[name] or b[name] then mixed[name] = m.mix(map_of(self, name), map_of(other, name), share) end
  end
  return m.pbr(mixed)
end

---@type table<string, function>
local gated = {}
for name, method in pairs(methods) do
  gated[name] = core.gate(function(self, ...)
    if not material.is(self) then define.fail(name, "a method needs a colon: material:%s", name) end
    return method(self, ...)
  end)
end

local index = core.gate(function(self, key)
  if key == "depth" then return relief_of(self).depth end
  if gated[key] or material.DEFAULTS[key] or type(key) ~= "string" then return gated[key] end
  local names = require("mottle.spelling").keys(gated)
  table.move({ "depth", table.unpack(MAPS) }, 1, #MAPS + 1, #names + 1, names)
  core.raise(('a material has no map or method "%s"%s'):format(key, require("mottle.explain").hint(key, names)))
end)

---@param maps table<string, mottle.Field>
---@param relief mottle.Relief
---@return table
function material.new(maps, relief) return setmetatable(maps, { pbr = relief, __index = index }) end

return material
