-- One run of one recipe: its globals, modules, parameters and canvas.
local Access = require "mottle.recipe.access"
local core = require "mottle.native.core"
local globals = require "mottle.recipe.globals"
local guard = require "mottle.recipe.guard"
local source = require "mottle.recipe.source"

---What a recipe shares with those that it uses.
---@class mottle.Session
---@field options table The flags.
---@field access mottle.Access
---@field limits? { seconds: number, mebibytes: number }
---@field view? mottle.View The one in which fields are sampled.

---@class mottle.Instance
---@field session mottle.Session
---@field source mottle.Source
---@field name string
---@field caller? mottle.Instance The recipe that uses this one.
---@field folder? string Where its files are.
---@field builtin boolean
---@field given table<string, any> Values for its parameters: text, unless it has a caller.
---@field params mottle.RecipeParam[]
---@field declared table<string, boolean> Their names.
---@field refusal? string Why a given value was refused.
---@field is_script? boolean Whether it stands in for a trusted script.
---@field frame? integer The one that this run is for, if the script runs for each.
---@field canvas table
---@field env table
---@field string_methods table
---@field modules table<string, any>
local Instance = {}
Instance.__index = Instance

---The recipe whose code is running.
---@type mottle.Instance?
Instance.current = nil

local LOADING = {}

---@param name string
---@return mottle.Source
function Instance:find_module(name)
  local access, stem = self.session.access, name:gsub("%.lua$", "")
  if not stem:find("/") then stem = stem:gsub("%.", "/") end
  local found, refusal = access:find_script(self, stem .. ".lua")
  if not found and not refusal then found, refusal = access:find_script(self, stem .. "/init.lua") end
  if found then return found end
  local message = 'module "%s" not found: a recipe can require "mottle", and Lua files beside it or on --path'
  return core.raise("require: " .. (refusal or message:format(name))) --[[@as mottle.Source]]
end

---@param name any
---@return any
function Instance:require(name)
  if type(name) ~= "string" then core.raise("require: the module's name must be a string") end
  if self.modules[name] == LOADING then core.raise(('require: "%s" requires itself, in a cycle'):format(name)) end
  if self.modules[name] == nil then
    local chunk, message = source.compile(self:find_module(name), self.env)
    if not chunk then error(message, 0) end
    self.modules[name] = LOADING
    local value
    local _ <close> = setmetatable({}, { __close = function() self.modules[name] = value end })
    value = chunk(name)
    if value == nil then value = true end
  end
  return self.modules[name]
end

---Calls the recipe's code.
---@param body function
---@param ... any
---@return any
function Instance:call(body, ...)
  local outer = Instance.current
  Instance.current = self
  local ok, result = guard.call(self, body, ...)
  Instance.current = outer
  if not ok then error(result, 0) end
  return result
end

---Runs the recipe. Its own faults are raised; a fault in the values that it was given is returned.
---@return any result, string? complaint
function Instance:run()
  local ok, result = pcall(self.call, self, function()
    local chunk, message = source.compile(self.source, self.env)
    return (chunk or error(message, 0))()
  end)
  if self.refusal then return nil, self.refusal end
  if not ok then error(result, 0) end
  if result == nil then
    error(self.source.label .. " returns nothing; a recipe ends with `return` and a field, or a table of them", 0)
  end
  if next(self.given) == nil then return result end
  return result, require("mottle.recipe.params").unknown(self.given, self.params, self.name)
end

---Makes `f:sample` agree with the render.
---@param frame? integer
function Instance:set_sample_view(frame)
  local merged = require("mottle.output.options").merge(self.session.options, self.canvas)
  self.session.view = require("mottle.output.canvas").view(merged, frame)
  core.set_sample_view(self.session.view)
end

---A link to a recipe leads to the files beside the real one.
---@param from mottle.Source
---@return string?
local function folder_for(from)
  if not from.path then return from.code and "." or nil end
  local written, real = Access.folder_of(from.label), Access.folder_of(from.path)
  return require("mottle.native.system").realpath(written) == real and written or real
end

---@param session mottle.Session
---@param from mottle.Source
---@param given table<string, any>
---@param caller? mottle.Instance
---@return mottle.Instance
function Instance.new(session, from, given, caller)
  local self = setmetatable({ session = session, source = from, given = given, caller = caller }, Instance)
  local file = (from.builtin or from.label):match("[^/]*$")
  self.name = from.code and "mottle" or file:match("^(.+)%.[Ll][Uu][Aa]$") or file
  self.folder, self.builtin = folder_for(from), from.builtin ~= nil
  self.params, self.declared, self.canvas = {}, {}, {}
  self.env = globals.new(session.options.seed or 0, function(name) return self:require(name) end)
  self.string_methods = globals.string_methods(self.env)
  self.modules = { mottle = globals.module() }
  for _, name in ipairs { "coroutine", "math", "string", "table", "utf8" } do self.modules[name] = self.env[name] end
  if from.code then self.env.m = self.modules.mottle end
  return self
end

return Instance
