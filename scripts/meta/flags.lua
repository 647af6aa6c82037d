---@meta mottle.native.flags

local flags = {}

---Splits a command line. Each item is a flag with the text of its value, or an argument's text.
---@param words string[]
---@param known { long: string, short: string?, value: string? }[] A flag with a `value` takes one.
---@return { flag: mottle.Flag?, text: string }[]? items
---@return ("unknown"|"needs a value"|"takes no value")? problem
---@return string? word The word at fault.
function flags.split(words, known) end

return flags
