-- Reads Lua source as people save it.
local embedded = require "mottle.native.embedded"

local source = {}

---Where a recipe or module comes from.
---@class mottle.Source
---@field label string What messages call it.
---@field path? string Its real path, unless it is built in, typed or piped.
---@field builtin? string Its path among the embedded files.
---@field code? string Its text, if that was typed.
---@field text? string What was read, so that another run has the same.

---Far above any script, and keeps a device or a picture from being read into memory.
local MAX_BYTES = 64 << 20

---@param path string
---@return string? text, string? message
local function read_file(path)
  local file <close>, message = io.open(path, "rb")
  if not file then return nil, "cannot read " .. message end
  local blocks = {}
  repeat
    local block, problem = file:read(1 << 16)
    if problem then return nil, ("cannot read %s: %s"):format(path, problem) end
    blocks[#blocks + 1] = block
    if #blocks << 16 > MAX_BYTES then return nil, path .. " is larger than 64 MiB, the limit for a script" end
  until not block
  return table.concat(blocks)
end

---@param text string
---@return string? complaint
local function not_source(text)
  local start = text:sub(1, 64)
  if start:find("^\xff\xfe") or start:find("^\xfe\xff") or start:find("^[^\0]\0[^\0]\0") or start:find("^\0.\0") then
    return "is saved as UTF-16 or UTF-32; save it as UTF-8"
  elseif start:find("^\27Lua") then
    return "is Lua bytecode, which cannot be checked; give its source instead"
  elseif start:find("\0") then
    return "is not a Lua script: it holds binary data"
  end
end

---Characters that come with code copied from a page, and that Lua reports as one stray byte.
local PASTED = {
  ["\u{a0}"] = "a no-break space",
  ["\u{200b}"] = "a zero-width space",
  ["\u{2013}"] = "a dash in place of a minus",
  ["\u{2212}"] = "a typeset minus",
  ["\u{2018}"] = "a curly quote",
  ["\u{2019}"] = "a curly quote",
  ["\u{201c}"] = "a curly quote",
  ["\u{201d}"] = "a curly quote",
}

---@param text string
---@param chunk function?
---@param message string?
---@return function? chunk, string? message
local function naming_pasted(text, chunk, message)
  local number, byte = (message or ""):match(":(%d+): [^\n]* near '<\\(%d+)>'$")
  if not number then return chunk, message end
  local lines = text:gmatch("[^\n]*")
  for _ = 2, tonumber(number) do lines() end
  for character in (lines() or ""):gmatch("[\xc2-\xf4][\x80-\xbf]*") do
    if PASTED[character] and character:byte() == tonumber(byte) then
      return nil, ("%s (this line has %s; retype it)"):format(message, PASTED[character])
    end
  end
  return nil, message .. " (outside strings and comments, Lua takes only ASCII)"
end

---An expression, or else statements. If it is neither, the error is that of the likelier one.
---@param code string
---@param name string
---@param env table
---@return function? chunk, string? message
local function compile_typed(code, name, env)
  local expression, message = load("return " .. code, name, "t", env)
  if expression then return expression end
  local statements, other_message = load(code, name, "t", env)
  return statements, code:find("%f[%w]return%f[%W]") and other_message or message
end

---@param from mottle.Source
---@param env table
---@return function? chunk, string? message
function source.compile(from, env)
  if from.code then return naming_pasted(from.code, compile_typed(from.code, "=" .. from.label, env)) end
  local text, message
  if from.builtin then
    text = embedded.read(from.builtin)
  else
    if not from.text then from.text, message = read_file(from.path or from.label) end
    text = from.text
  end
  if not text then return nil, message end
  local complaint = not_source(text)
  if complaint then return nil, from.label .. " " .. complaint end
  if text:sub(1, 3) == "\xef\xbb\xbf" then text = text:sub(4) end
  if text:sub(1, 1) == "#" then text = "--" .. text end
  return naming_pasted(text, load(text, "@" .. from.label, "t", env))
end

return source
