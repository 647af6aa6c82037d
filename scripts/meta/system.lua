---@meta mottle.native.system
-- Questions about files that Lua's own library cannot ask.

local system = {}

---The absolute path of an existing file, with every link followed.
---@param path string
---@return string? real, string? message
function system.realpath(path) end

---What a path leads to, or nil for nothing.
---@param path string
---@return ("file"|"folder"|"other"|"broken link")?
function system.kind(path) end

---The running program's absolute path.
---@return string
function system.executable() end

return system
