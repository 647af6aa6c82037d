---@meta mottle.native.bitmap
-- Images read from files.

---@class mottle.Bitmap
---@field data userdata For `core.filter`.
---@field id integer
---@field width integer
---@field height integer
---@field channels integer

---@class mottle.BitmapModule
---@field filter lightuserdata Its one parameter is 1 to repeat the image along axes that are not tiled.
local bitmap = {}

---Reads a PNG or a JPEG. The message does not name the file.
---@param path string
---@return mottle.Bitmap? bitmap, string? message
function bitmap.load(path) end

return bitmap
