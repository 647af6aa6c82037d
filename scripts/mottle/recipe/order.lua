-- `pairs`, `next` and `table.sort` with the same result on every run. Lua's own depend on addresses
-- and on the clock.
local rank = require("mottle.native.sandbox").rank

local order = {}

local next, type, rawget, sort = next, type, rawget, table.sort

local BOOLEAN_RANKS = { [false] = -2, [true] = -1 }

---@param a any
---@param b any
---@return boolean
local function comes_before(a, b)
  local first, second = BOOLEAN_RANKS[a] or rank(a), BOOLEAN_RANKS[b] or rank(b)
  if first == second and not rawequal(a, b) then
    require("mottle.native.core").raise(
      "these keys have no fixed order: use numbers or strings as keys, or keep the objects in a list"
    )
  end
  return first < second
end

---@param keys any[]
---@param more any[]
---@param less? fun(a: any, b: any): boolean
---@return any[]
local function append_sorted(keys, more, less)
  sort(more, less)
  return keys[1] == nil and more or table.move(more, 1, #more, #keys + 1, keys)
end

---Numbers rising, then strings by their bytes, then false and true, then objects as they were made.
---@param map table
---@return any[]
local function sorted_keys(map)
  local keys, count, rising = {}, 0, true
  local strings, others
  for key in next, map do
    local kind = type(key)
    if kind == "number" then
      rising = rising and (count == 0 or keys[count] < key)
      count = count + 1
      keys[count] = key
    elseif kind == "string" then
      strings = strings or {}
      strings[#strings + 1] = key
    else
      others = others or {}
      others[#others + 1] = key
    end
  end
  if not rising then sort(keys) end
  if strings then keys = append_sorted(keys, strings) end
  return others and append_sorted(keys, others, comes_before) or keys
end

---@param name string
---@param value any
local function check_table(name, value)
  if type(value) ~= "table" then
    error(("bad argument #1 to '%s' (table expected, got %s)"):format(name, type(value)), 3)
  end
end

---The place of the first key after `place` that still has a value.
---@param map table
---@param keys any[]
---@param place integer
---@return integer place, any key, any value
local function advance(map, keys, place)
  for i = place + 1, #keys do
    local value = rawget(map, keys[i])
    if value ~= nil then return i, keys[i], value end
  end
  return #keys, nil, nil
end

---The walk that `next` is making through each table.
---@type table<table, { keys: any[], places: table<any, integer> }>
local walks = setmetatable({}, { __mode = "k" })

---@param map table
---@return { keys: any[], places: table<any, integer> }
local function start_walk(map)
  local walk = { keys = sorted_keys(map), places = {} }
  for place, key in ipairs(walk.keys) do walk.places[key] = place end
  walks[map] = walk
  return walk
end

---Sorting is by far the dearest step, so a walk is kept while the table has gained no key.
---@param map table
---@return { keys: any[], places: table<any, integer> }
local function fresh_walk(map)
  local walk = walks[map] or start_walk(map)
  local places = walk.places
  for key in next, map do
    if not places[key] then return start_walk(map) end
  end
  return walk
end

---@param map table
---@param key? any
---@return any key, any value
function order.next(map, key)
  check_table("next", map)
  local walk = walks[map]
  if key == nil or not (walk and walk.places[key]) then walk = fresh_walk(map) end
  local place = key == nil and 0 or walk.places[key] or error("invalid key to 'next'", 2)
  return select(2, advance(map, walk.keys, place))
end

---@param map table
---@return function iterator, any state, any first
function order.pairs(map)
  local metatable = debug.getmetatable(map)
  if metatable and rawget(metatable, "__pairs") then return pairs(map) end
  check_table("pairs", map)
  local keys, place = sorted_keys(map), 0
  return function()
    local key, value
    place, key, value = advance(map, keys, place)
    return key, value
  end, map, nil
end

---@param a any
---@param b any
---@return boolean
local function less_than(a, b) return a < b end

---A merge sort, which keeps equal items in their order.
---@param list any[]
---@param less? fun(a: any, b: any): boolean
function order.sort(list, less)
  check_table("sort", list)
  less = less or less_than
  local count, width = #list, 1
  local from, to = table.move(list, 1, count, 1, {}), {}
  while width < count do
    for start = 1, count, 2 * width do
      local middle, stop = math.min(start + width, count + 1), math.min(start + 2 * width, count + 1)
      local left, right = start, middle
      for i = start, stop - 1 do
        if right < stop and (left == middle or less(from[right], from[left])) then
          to[i], right = from[right], right + 1
        else
          to[i], left = from[left], left + 1
        end
      end
    end
    from, to, width = to, from, 2 * width
  end
  table.move(from, 1, count, 1, list)
end

return order
