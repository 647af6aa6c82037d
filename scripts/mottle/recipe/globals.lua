-- The global variables of a recipe: the part of Lua's library that reaches nothing outside it.
local core = require "mottle.native.core"
local native = require "mottle.native.sandbox"
local objects = require "mottle.recipe.objects"
local order = require "mottle.recipe.order"

local globals = {}

---These read as nil, so that a module can test for them, and `mottle.recipe.guard` explains their use.
globals.WITHHELD = { io = true, os = true, debug = true, package = true, dofile = true, loadfile = true }

---@param ... any
local function print_to_stderr(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = objects.tostring(words[i]) end
  io.stderr:write(require("mottle.text").printable(table.concat(words, "\t")) .. "\n")
end

local FUNCTIONS = {
  _VERSION = _VERSION,
  assert = assert,
  collectgarbage = objects.collectgarbage,
  error = error,
  getmetatable = objects.getmetatable,
  ipairs = ipairs,
  next = core.gate(order.next),
  pairs = core.gate(order.pairs),
  pcall = pcall,
  print = print_to_stderr,
  rawequal = rawequal,
  rawget = rawget,
  rawlen = rawlen,
  rawset = rawset,
  select = select,
  setmetatable = core.gate(objects.setmetatable),
  tonumber = tonumber,
  tostring = objects.tostring,
  type = type,
  xpcall = xpcall,
}

---@param source table
---@return table
local function copy(source)
  local result = {}
  for key, value in next, source do result[key] = value end
  return result
end

local STRING = copy(string)
STRING.format, STRING.dump = core.gate(objects.format), nil

---What `("text"):method()` finds while a recipe runs. The library calls these too, so a recipe can
---add to them, through its own `string`, but replace none.
---@param env table
---@return table
function globals.string_methods(env)
  local added = env.string
  return setmetatable(copy(STRING), { __index = function(_, name) return rawget(added, name) end })
end

---@param seed integer
---@return table
local function seeded_math(seed)
  local library = native.new_math()
  local randomseed = library.randomseed
  ---@diagnostic disable-next-line: duplicate-set-field
  library.randomseed = function(first, second) randomseed(first or 0, (second or 0) ~ seed) end
  randomseed(0, seed)
  return library
end

---A stand-in for `m`, so that what one recipe stores in it reaches neither the library nor others.
---@return table
function globals.module()
  local module = require "mottle"
  return setmetatable({}, {
    __index = function(cache, name)
      cache[name] = module[name]
      return module[name]
    end,
    __pairs = function() return (pairs(module)) end,
    __eq = function(a, b) return rawequal(a, module) or rawequal(b, module) end,
  })
end

---@param env table
---@param name any
local function undefined(env, name)
  local spelling = require "mottle.spelling"
  local advice = spelling.hint(name, spelling.keys(env))
  if name == "m" then
    advice = ' (start the recipe with: local m = require "mottle")'
  elseif pcall(function() return require("mottle")[name] end) then
    advice = (" (did you mean m.%s?)"):format(name)
  end
  core.raise(("undefined variable '%s'%s"):format(objects.tostring(name), advice))
end

---@param env table
local function make_strict(env)
  local declared = copy(globals.WITHHELD)
  setmetatable(env, {
    __index = core.gate(function(_, name)
      if not declared[name] then undefined(env, name) end
    end),
    __newindex = function(_, name, value)
      rawset(env, name, value)
      declared[name] = true
    end,
  })
end

---@param seed integer What `math.random` follows.
---@param require_module fun(name: string): any
---@return table env
function globals.new(seed, require_module)
  local env = copy(FUNCTIONS)
  env._G, env.require, env.math = env, core.gate(require_module), seeded_math(seed)
  env.string, env.table, env.coroutine, env.utf8 = copy(STRING), copy(table), copy(coroutine), copy(utf8)
  env.table.sort = core.gate(order.sort)
  function env.load(chunk, name, _, own_env) return load(chunk, name, "t", own_env or env) end
  make_strict(env)
  return env
end

return globals
