-- An error that blames the command line, so that the command exits with 2 and not with 1.
local failure = {}

local USAGE = { __tostring = function(self) return self.message end }

---@param format string
---@param ... any
function failure.usage(format, ...) error(setmetatable({ message = format:format(...) }, USAGE)) end

---@param problem any
---@return boolean
function failure.is_usage(problem) return getmetatable(problem) == USAGE end

return failure
