-- Finds the name that a user most likely meant.
local spelling = {}

---Edits that turn `a` into `b`; swapping two neighbours counts as one.
---@param a string
---@param b string
---@return integer
local function distance(a, b)
  local older, previous = {}, {}
  for j = 0, #b do
    previous[j] = j
  end
  for i = 1, #a do
    local row = { [0] = i }
    for j = 1, #b do
      local change = a:byte(i) == b:byte(j) and 0 or 1
      row[j] = math.min(previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change)
      if i > 1 and j > 1 and a:byte(i) == b:byte(j - 1) and a:byte(i - 1) == b:byte(j) then
        row[j] = math.min(row[j], older[j - 2] + 1)
      end
    end
    older, previous = previous, row
  end
  return previous[#b]
end

---@param word string
---@param name string
---@return number? cost Nil if the two are not alike.
local function likeness(word, name)
  local allowed = math.max(1, #name // 3)
  local edits = math.abs(#word - #name) <= allowed and distance(word, name) or math.huge
  if edits <= allowed and edits < #name then
    return edits
  end
  local short, long = word, name
  if #short > #long then
    short, long = long, short
  end
  return #short >= 3 and long:find(short, 1, true) and 100 + #long - #short or nil
end

---@param word any
---@param names string[]
---@return string?
function spelling.nearest(word, names)
  local best, lowest = nil, math.huge
  for _, name in ipairs(type(word) == "string" and names or {}) do
    local cost = likeness(word:lower(), name:lower())
    if cost and cost < lowest then
      best, lowest = name, cost
    end
  end
  return best
end

---" (did you mean NAME?)", or nothing.
---@param word any
---@param names string[]
---@return string
function spelling.hint(word, names)
  local name = spelling.nearest(word, names)
  return name and (" (did you mean %s?)"):format(name) or ""
end

---The string keys of a table, sorted.
---@param map table
---@return string[]
function spelling.keys(map)
  local names = {}
  for name in next, map do
    if type(name) == "string" then
      names[#names + 1] = name
    end
  end
  table.sort(names)
  return names
end

return spelling
