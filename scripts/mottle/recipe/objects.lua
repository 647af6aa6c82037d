-- Metatables, finalisers and names of objects, as a recipe sees them. It reaches only the metatables
-- that it set itself, and learns nothing of addresses or of when garbage is collected.
local objects = {}

local WEAK_KEYS = { __mode = "k" }

---The tables whose metatable a recipe has set.
local owned = setmetatable({}, WEAK_KEYS)

---A watcher lives as long as its object, and then queues it for `objects.finalise`.
local watchers, watched, dead = setmetatable({}, WEAK_KEYS), 0, {}
local WATCHER = { __gc = function(watcher) dead[#dead + 1] = watcher end }

---@param value any
---@return boolean
function objects.is_owned(value) return owned[value] == true end

---@param value any
---@return any
function objects.getmetatable(value) return owned[value] and getmetatable(value) or nil end

---@param object table
---@param metatable table?
---@return table
function objects.setmetatable(object, metatable)
  if type(object) == "table" and debug.getmetatable(object) and not owned[object] then
    error("cannot change a protected metatable", 2)
  end
  local finaliser = type(metatable) == "table" and rawget(metatable, "__gc") or nil
  if type(metatable) == "table" then
    rawset(metatable, "__mode", nil)
    -- The collector looks for a finaliser only while the metatable is being set.
    rawset(metatable, "__gc", nil)
  end
  owned[setmetatable(object, metatable)] = true
  if finaliser then
    rawset(metatable --[[@as table]], "__gc", finaliser)
    watched = watched + 1
    watchers[object] = watchers[object] or setmetatable({ object = object, number = watched }, WATCHER)
  end
  return object
end

---Runs the finalisers of the objects that are now unreachable, newest first.
function objects.finalise()
  if next(watchers) == nil then return end
  collectgarbage()
  local queue = dead
  dead = {}
  table.sort(queue, function(a, b) return a.number > b.number end)
  for _, watcher in ipairs(queue) do
    watchers[watcher.object] = nil
    pcall(rawget(debug.getmetatable(watcher.object) or {}, "__gc"), watcher.object)
  end
end

---@param option? string
---@return integer
function objects.collectgarbage(option)
  if option == nil or option == "collect" then objects.finalise() end
  return 0
end

local HAS_ADDRESS = { table = true, ["function"] = true, thread = true, userdata = true }
local numbers, named = setmetatable({}, WEAK_KEYS), 0

---Starts numbering objects afresh.
function objects.forget_names()
  numbers, named = setmetatable({}, WEAK_KEYS), 0
end

---@param value any
---@return string
function objects.tostring(value)
  local metatable = debug.getmetatable(value)
  if not HAS_ADDRESS[type(value)] or metatable and rawget(metatable, "__tostring") then
    return tostring(value)
  end
  if not numbers[value] then
    named = named + 1
    numbers[value] = named
  end
  return string.format("%s: #%d", type(value), numbers[value])
end

---`string.format` without addresses.
---@param format string
---@param ... any
---@return string
function objects.format(format, ...)
  if type(format) == "string" and format:find("p", 1, true) then
    for conversion in format:gmatch("%%[-+ #%d.]*(.)") do
      if conversion == "p" then error("invalid conversion '%p' to 'format': a recipe cannot see addresses", 2) end
    end
  end
  local values = table.pack(...)
  for i = 1, values.n do
    if HAS_ADDRESS[type(values[i])] then values[i] = objects.tostring(values[i]) end
  end
  return string.format(format, table.unpack(values, 1, values.n))
end

return objects
