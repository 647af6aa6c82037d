-- Who may ask the server, and how it answers.
local http = require "mottle.native.http"

local reply = {}

local TYPES = {
  html = "text/html; charset=utf-8",
  css = "text/css; charset=utf-8",
  js = "text/javascript; charset=utf-8",
  svg = "image/svg+xml",
  json = "application/json",
  text = "text/plain; charset=utf-8",
  bytes = "application/octet-stream",
}

local HEADERS = table.concat({
  "Cache-Control: no-store",
  "Connection: close",
  "Content-Security-Policy: default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'",
  "Cross-Origin-Resource-Policy: same-origin",
  "X-Content-Type-Options: nosniff",
  "Content-Type: %s\r\n",
}, "\r\n")

---Another site can point a name of its own at 127.0.0.1, or simply make the browser send a request.
---@param request mottle.Request
---@param port integer
---@return boolean
function reply.is_local(request, port)
  local host = (request.host or ""):lower()
  local name, given_port = host:match("^([^:]*):?(%d*)$")
  return (name == "127.0.0.1" or name == "localhost")
    and (tonumber(given_port) or 80) == port
    and (request.origin == nil or request.origin == "http://" .. host)
    and (request.site == nil or request.site == "none" or request.site == "same-origin")
end

---@param request mottle.Request
---@param status integer
---@param kind string A key of `TYPES`.
---@param body string
function reply.send(request, status, kind, body)
  local headers = HEADERS:format(TYPES[kind]) .. ("Content-Length: %d\r\n"):format(#body)
  http.answer(request.ticket, status, headers, request.method == "HEAD" and "" or body)
end

---@param request mottle.Request
---@param value any
function reply.json(request, value) reply.send(request, 200, "json", require("mottle.native.json").encode(value)) end

---@param request mottle.Request
---@param descriptor integer Passed on as it is written, and closed.
function reply.stream(request, descriptor)
  http.answer(request.ticket, 200, HEADERS:format(TYPES.bytes), "", descriptor)
end

---Answers with an embedded file of the page. No path ever reaches the disk.
---@param request mottle.Request
function reply.asset(request)
  local name, kind = (request.path == "/" and "/index.html" or request.path):match("^/([%w_]+%.(%a+))$")
  local bytes = TYPES[kind] and require("mottle.native.embedded").read("mottle/preview/page/" .. name)
  if not bytes then return reply.send(request, 404, "text", "There is no such page.\n") end
  reply.send(request, 200, kind, bytes)
end

return reply
