-- The built-in recipes.
local embedded = require "mottle.native.embedded"

local library = {}

---@param file string Such as "bricks.lua".
---@return mottle.Source?
function library.find(file)
  local path = "recipes/" .. file
  return embedded.read(path) and { label = "built-in " .. file, builtin = path } or nil
end

---@return string[]
function library.names() return embedded.names("recipes") end

---A recipe's summary is the comment on its first line.
---@return { name: string, summary: string }[]
function library.list()
  local list = {}
  for i, name in ipairs(library.names()) do
    local text = embedded.read("recipes/" .. name .. ".lua") or ""
    list[i] = { name = name, summary = text:match("^%-%-+ *([^\r\n]*)") or "" }
  end
  return list
end

return library
