---@meta mottle.native.embedded
-- The files of scripts/mottle and scripts/recipes, as the build put them into the binary.

---@class mottle.Embedded
---@field version string
local embedded = {}

---A file's bytes. The Lua files under mottle/ are bytecode; everything else is as it was written.
---@param path string Relative to scripts/, such as "recipes/bricks.lua".
---@return string?
function embedded.read(path) end

---The Lua files directly inside a folder, sorted and without their extension.
---@param folder string Such as "mottle/api".
---@return string[]
function embedded.names(folder) end

return embedded
