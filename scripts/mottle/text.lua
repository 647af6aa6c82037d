-- Makes text from strangers fit to show.
local text = {}

---With "?" for each byte that is NUL or not part of a UTF-8 character.
---@param bytes string
---@return string
function text.as_utf8(bytes)
  local parts, start = {}, 1
  while true do
    local valid, bad = utf8.len(bytes, start)
    parts[#parts + 1] = bytes:sub(start, valid and -1 or bad - 1)
    if valid then return (table.concat(parts, "?"):gsub("\0", "?")) end
    start = bad + 1
  end
end

---With "?" for each control character that a terminal would obey, other than tabs and line ends.
---@param bytes string
---@return string
function text.printable(bytes)
  return (bytes:gsub("[\0-\8\11-\31\127]", "?"):gsub("\xc2[\x80-\x9f]", "?"))
end

---One word for a POSIX shell.
---@param word string
---@return string
function text.for_shell(word)
  return word:find("^[%w%-_./,:+][%w%-_./,:+=]*$") and word or "'" .. word:gsub("'", "'\\''") .. "'"
end

return text
