---@meta mottle.native.json

local json = {}

---One line of JSON. A table with a first item, or with nothing, is an array; any other is an object
---of its string keys, sorted. NaN and infinity become null, and bytes that are not UTF-8 "?".
---@param value any
---@return string
function json.encode(value) end

return json
