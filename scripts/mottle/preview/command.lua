-- Turns options back into a command line.
local command = {}

local ORDER = {
  "eval", "path", "set", "seed", "size", "tile", "only", "view", "turn", "tilt", "depth", "region", "samples",
  "frames", "frame", "fps", "slices", "atlas", "format", "allow_seams", "threads", "isa", "buffer_budget",
  "time_limit", "memory_limit",
}

---The shortest text that reads back as the same value.
---@param value any
---@return string
local function exact(value)
  if math.type(value) ~= "float" then return tostring(value) end
  local short = ("%.15g"):format(value)
  return tonumber(short) == value and short or ("%.17g"):format(value)
end

---What each use of a flag is given.
---@param name string
---@param value any
---@return string[]
local function texts_of(name, value)
  if type(value) ~= "table" then return { exact(value) } end
  local texts = {}
  for i, key in ipairs(name == "set" and require("mottle.spelling").keys(value) or value) do
    texts[i] = name == "set" and key .. "=" .. value[key] or exact(key)
  end
  if name == "set" or name == "path" then return texts end
  local pair = name == "size" and "x" or name == "frame" and ".."
  return { pair and texts[1] == texts[2] and texts[1] or table.concat(texts, pair or ",") }
end

---@param recipe string? Nil if the options have `eval`.
---@param options table
---@return string[] words The arguments of `mottle render`.
function command.words(recipe, options)
  local words = { recipe }
  for _, name in ipairs(ORDER) do
    local flag, value = name == "eval" and "-e" or "--" .. name:gsub("_", "-"), options[name]
    if value == true then
      words[#words + 1] = flag
    elseif value then
      for _, text in ipairs(texts_of(name, value)) do table.move({ flag, text }, 1, 2, #words + 1, words) end
    end
  end
  return words
end

---The whole command, for a POSIX shell.
---@param recipe string?
---@param options table
---@return string
function command.line(recipe, options)
  local words = command.words(recipe, options)
  for i, word in ipairs(words) do words[i] = require("mottle.text").for_shell(word) end
  return "mottle render " .. table.concat(words, " ")
end

return command
