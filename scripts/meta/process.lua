---@meta mottle.native.process
-- Child processes, and waiting on their pipes.

local process = {}

---Starts a program, with no shell. Returns nil and a message if it cannot.
---@param words string[] Its path and arguments.
---@return integer? id
---@return integer output, integer errors, integer extra Pipes from its descriptors 1, 2 and 3.
function process.spawn(words) end

---@param id integer
function process.kill(id) end

---Waits for a child to end.
---@param id integer
---@return boolean succeeded, string? signal The name of the one that ended it.
function process.reap(id) end

---Some bytes; or nil at the end, and then the descriptor is closed.
---@param descriptor integer
---@return string?
function process.read(descriptor) end

---@param descriptors integer[]
---@param seconds number The longest wait.
---@return table<integer, boolean> ready Whether each can be read without blocking.
function process.wait(descriptors, seconds) end

---From now on SIGINT, SIGTERM and SIGHUP only make `should_stop` true.
function process.catch_stop() end

---@return boolean
function process.should_stop() end

---@return number seconds On a clock that never steps.
function process.now() end

return process
