-- Holds every description, and the module they fill. The files of api/ load one by one, only until
-- the name that a script asks for turns up, so that a small recipe starts at once.
local core = require "mottle.native.core"
local embedded = require "mottle.native.embedded"

local registry = {}

---The table that users call `m`.
---@type table<string, any>
registry.module = {}

---In order of definition, which depends on what a script asked for first.
---@type mottle.Description[]
registry.descriptions = {}

---The files that most recipes need, tried before the others.
local FIRST = { "generators", "fractals", "maths", "domain", "colour", "tone" }

---@type string[]?
local files

---@return string[]
local function list_files()
  local names, listed = { table.unpack(FIRST) }, " " .. table.concat(FIRST, " ") .. " "
  for _, name in ipairs(embedded.names "mottle/api") do
    if not listed:find(" " .. name .. " ", 1, true) then
      names[#names + 1] = name
    end
  end
  return names
end

local tried = 0

---@return boolean loaded False once no file is left.
local function load_next()
  files = files or list_files()
  if tried == #files then
    return false
  end
  tried = tried + 1
  require("mottle.api." .. files[tried])
  return true
end

---@param owner table
---@param name any
---@return any
local function find(owner, name)
  while rawget(owner, name) == nil and load_next() do
  end
  return rawget(owner, name)
end

---Every description, with all of api/ loaded.
---@return mottle.Description[]
function registry.all()
  while load_next() do
  end
  return registry.descriptions
end

setmetatable(registry.module, {
  __name = "mottle",
  __index = function(module, name)
    return find(module, name) or require("mottle.explain").no_function(module, name)
  end,
  __pairs = function(module)
    registry.all()
    local names, i = require("mottle.spelling").keys(module), 0
    return function()
      i = i + 1
      return names[i], rawget(module, names[i])
    end
  end,
})

setmetatable(core.methods, {
  __index = function(methods, name)
    return find(methods, name) or require("mottle.explain").no_method(registry.module, name)
  end,
})

return registry
