-- The text of `mottle help NAME`.
local catalog = require "mottle.manual.catalog"
local explain = require "mottle.explain"

local help = {}

local WIDTH = 80

---@param text string
---@param lead string Starts the first line; the others are indented as far.
---@return string
local function wrap(text, lead)
  local lines, line, is_empty = {}, lead, true
  for word in text:gsub("`", ""):gmatch "%S+" do
    if not is_empty and #line + 1 + #word > WIDTH then
      lines[#lines + 1], line, is_empty = line, (" "):rep(#lead), true
    end
    line, is_empty = line .. (is_empty and "" or " ") .. word, false
  end
  lines[#lines + 1] = line
  return table.concat(lines, "\n")
end

---@param title string
---@param entries string[][] Each `{ name, text }`.
---@return string?
local function section(title, entries)
  local widest, lines = 0, { title .. ":" }
  for _, entry in ipairs(entries) do
    widest = math.max(widest, #entry[1])
  end
  for i, entry in ipairs(entries) do
    lines[i + 1] = wrap(entry[2], "  " .. entry[1] .. (" "):rep(widest - #entry[1] + 2))
  end
  return #entries > 0 and table.concat(lines, "\n") or nil
end

---@param rows mottle.ParamRow[]
---@return string[][]
local function entries_of(rows)
  local entries = {}
  for i, row in ipairs(rows) do
    local default = row.default and "; default " .. row.default or ""
    entries[i] = { row.name, ("%s Takes %s%s."):format(row.help, row.takes, default) }
  end
  return entries
end

---@param description mottle.Description
---@return string
local function page(description)
  local parts = { table.concat({ catalog.signature(description) }, "\n"), wrap(description.help, "") }
  parts[#parts + 1] = description.details and wrap(description.details, "")
  parts[#parts + 1] = section("Inputs", entries_of(catalog.rows(description.inputs)))
  parts[#parts + 1] = section("Options", entries_of(catalog.option_rows(description)))
  parts[#parts + 1] = section("Members", description.members or {})
  parts[#parts + 1] = description.example and "Example:\n  " .. description.example:gsub("\n", "\n  ")
  return table.concat(parts, "\n\n") .. "\n"
end

---Every name that `text` knows.
---@return string[]
function help.names()
  local names = {}
  for i, description in ipairs(catalog.all()) do
    names[i] = catalog.name(description)
  end
  return names
end

---@param name string Such as "fbm", "m.fbm", "f:fbm" or "sketch:dot".
---@return string? text, string? problem
function help.text(name)
  local bare, found = name:match "[^.:]*$", nil
  for _, description in ipairs(catalog.all()) do
    if catalog.name(description) == name:gsub("%.", ":") then
      return page(description)
    elseif description.name == bare and (not found or found.class) then
      found = description
    end
  end
  if found then
    return page(found)
  end
  return nil, ('there is no function "%s"%s'):format(name, explain.hint(bare, help.names()))
end

---All the names, by group.
---@return string
function help.index()
  local entries = {}
  for i, group in ipairs(catalog.groups()) do
    local names = {}
    for j, description in ipairs(group) do
      names[j] = catalog.name(description)
    end
    entries[i] = { group.name, table.concat(names, " ") }
  end
  return section("Functions", entries) .. "\n"
end

return help
