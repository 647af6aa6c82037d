-- Usage: lua embed.lua OUTPUT.c FILE...
-- Writes the files as a C table, sorted by path. The library's modules become bytecode.
assert(_VERSION == "Lua 5.4", "the build needs Lua 5.4, whose bytecode it embeds")

---@param path string
---@return string
local function contents(path)
  local file <close> = assert(io.open(path, "rb"))
  local text = file:read("a")
  if not path:find("^mottle/.*%.lua$") then return text end
  return string.dump(assert(load(text, "=" .. path, "t")))
end

---@param bytes string
---@return string
local function c_string(bytes)
  local escaped = bytes:gsub("[^%w _]", function(c) return ("\\%03o"):format(c:byte()) end)
  return '"' .. escaped .. '"'
end

local paths = { table.unpack(arg, 2) }
table.sort(paths)

local lines = { '#include "lua/embedded.h"', "const EmbeddedFile embedded_files[] = {" }
for _, path in ipairs(paths) do
  local bytes = contents(path)
  lines[#lines + 1] = ("{%s, %d, %s},"):format(c_string(path), #bytes, c_string(bytes))
end
lines[#lines + 1] = ("};\nconst size_t embedded_file_count = %d;\n"):format(#paths)

local output = assert(io.open(arg[1], "wb"))
assert(output:write(table.concat(lines, "\n")))
assert(output:close())
