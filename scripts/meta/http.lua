---@meta mottle.native.http
-- One HTTP server on 127.0.0.1, which runs until the process ends.

---@class mottle.Request
---@field method string
---@field path string
---@field query table<string, string>
---@field host? string
---@field origin? string
---@field site? string The Sec-Fetch-Site header.
---@field ticket lightuserdata To be answered exactly once.

local http = {}

---@param port integer 0 for any that is free.
---@return integer? port Nil if it cannot be had.
---@return integer descriptor Has input while a request waits for `accept`.
function http.listen(port) end

---@return mottle.Request
function http.accept() end

---Returns at once; the connection's own thread does the writing.
---@param ticket lightuserdata
---@param status integer
---@param headers string Lines that end in CRLF.
---@param body string
---@param source? integer A descriptor that is copied to its end after the body, and then closed.
function http.answer(ticket, status, headers, body, source) end

return http
