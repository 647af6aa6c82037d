-- Every call into a recipe's code goes through here, to be timed and to have its errors explained.
local core = require "mottle.native.core"
local globals = require "mottle.recipe.globals"
local native = require "mottle.native.sandbox"
local objects = require "mottle.recipe.objects"

local guard = {}

---Runs where an error was raised, and puts it at a line of the user's.
---@param problem any
---@return string
local function explain(problem)
  local message = objects.tostring(problem)
  local name = message:match("attempt to %a+ a nil value %(global '(%a+)'%)$")
  if globals.WITHHELD[name] then
    local reason = name .. " is not available in a recipe's sandbox; only `mottle run` has it"
    message = message:gsub("attempt to %a+ a nil value %(global '%a+'%)$", reason)
  end
  local misused = message:match("to '(%w+)' %(number expected, got mottle%.Field%)$")
  if misused and pcall(function() return require("mottle")[misused] end) then
    message = ("%s; for a field, use m.%s"):format(message, misused)
  end
  message = message:gsub("^mottle/[%w/_]+%.lua:%d+: ", "")
  local file, line = core.site()
  if file and not message:find("^[^\n]-:%d+: ") then return ("%s:%d: %s"):format(file, line, message) end
  return message
end

---A copy of a result that runs none of the recipe's code when it is read.
---@param value any
---@param depth integer
---@return any
local function inert(value, depth)
  if type(value) ~= "table" then return value end
  local result = {}
  for key, item in next, depth > 0 and value or {} do
    result[inert(key, 0)] = inert(item, depth - 1)
  end
  local metatable = not objects.is_owned(value) and getmetatable(value)
  return metatable and (metatable.pbr or metatable.__name) and setmetatable(result, metatable) or result
end

---@param is_outermost boolean
---@param body function
---@param ... any
---@return any
local function run_to_end(is_outermost, body, ...)
  local result = body(...)
  if not is_outermost then return result end
  result = inert(result, 2)
  objects.finalise()
  return result
end

---Calls `body`, and returns its first result. A used recipe runs on its caller's clock.
---@param instance mottle.Instance
---@param body function
---@param ... any
---@return boolean ok, any result
function guard.call(instance, body, ...)
  local strings, limits = getmetatable(""), not instance.caller and instance.session.limits
  local outer_methods = strings.__index
  strings.__index = instance.string_methods
  if limits then native.start(limits.seconds, limits.mebibytes) end
  local ok, result = xpcall(run_to_end, explain, not instance.caller, body, ...)
  if limits then native.stop() end
  strings.__index = outer_methods
  return ok, result
end

return guard
