---@meta mottle.native.sandbox
-- The parts of the sandbox that Lua cannot do itself.

local sandbox = {}

---Until `stop`, passing either limit ends the process with a message and status 1. Only for the
---`mottle` command, which owns its process.
---@param seconds number
---@param mebibytes number
function sandbox.start(seconds, mebibytes) end

function sandbox.stop() end

---A number that rises with the order in which objects were made. It is 0 for Lua's built-in
---functions, and for everything in an interpreter other than the `mottle` command.
---@param object table|function|userdata|thread
---@return integer
function sandbox.rank(object) end

---A new `math` table, with a random number generator of its own.
---@return mathlib
function sandbox.new_math() end

return sandbox
