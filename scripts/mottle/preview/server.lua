-- The preview's server: one loop that answers the page, runs workers and watches files.
--
--   GET  /session              what is being shown, and the current revision of its files
--   GET  /changes?after=R      waits for a revision other than R
--   POST /render?lane=&serial= starts a worker, cancels the lane's last, and streams its output
--   GET  /outcome?lane=&serial=  waits for that worker's end
local Job = require "mottle.preview.job"
local Watch = require "mottle.preview.watch"
local command = require "mottle.preview.command"
local http = require "mottle.native.http"
local library = require "mottle.recipe.library"
local outcome = require "mottle.preview.outcome"
local process = require "mottle.native.process"
local reply = require "mottle.preview.reply"

---A request that is held until there is something to say.
---@class mottle.Waiter
---@field request mottle.Request
---@field answer fun(): any Nil to go on waiting.

---@class mottle.PreviewServer
---@field recipe? string
---@field options table
---@field port integer
---@field program string
---@field started string Tells this run from an earlier one on the same port.
---@field revision integer
---@field watch mottle.Watch
---@field lanes table<string, mottle.PreviewJob> The newest job of each.
---@field running table<mottle.PreviewJob, boolean>
---@field waiters table<mottle.Waiter, boolean>
local Server = {}
Server.__index = Server

---In seconds: how often files are checked while a page waits, and otherwise.
local WATCH_PERIOD, IDLE_PERIOD = 0.01, 0.25
---In seconds. A page that has gone cannot say so, and must not hold a connection or a lane for good.
local LONGEST_WAIT, LANE_LIFETIME = 10, 60

---The flags that a page may give a worker, which checks their values. None names a file.
local PAGE_FLAGS = {
  "task", "seed", "size", "only", "view", "turn", "tilt", "depth", "region", "frame", "slice", "format",
}

---@return boolean
function Server:is_gallery() return not self.recipe and not self.options.eval end

---@param query table<string, string>
---@return string[]
function Server:worker_words(query)
  local recipe = self.recipe
  for _, name in ipairs(self:is_gallery() and library.names() or {}) do
    if name == query.recipe then recipe = name end
  end
  if self:is_gallery() and not recipe then error("there is no such built-in recipe", 0) end
  local words = { self.program, "preview-worker", table.unpack(command.words(recipe, self.options)) }
  for _, name in ipairs(PAGE_FLAGS) do words[#words + 1] = query[name] and ("--%s="):format(name) .. query[name] end
  for key, value in pairs(query) do
    if (key .. value):find("\0") then error("a value cannot hold a NUL character", 0) end
    words[#words + 1] = key:match("^set%.") and "--adjust=" .. key:sub(5) .. "=" .. value
  end
  return words
end

---@param query table<string, string>
---@return string lane, integer serial
local function lane_of(query) return query.lane or "", math.tointeger(tonumber(query.serial)) or 0 end

---@type table<string, fun(self: mottle.PreviewServer, request: mottle.Request)>
local ROUTES = {}

ROUTES["GET /session"] = function(self, request)
  local session = { started = self.started, revision = self.revision, seed = tostring(self.options.seed or 0) }
  session.name = self.recipe and self.recipe:match("[^/]*$") or self.options.eval and "-e"
  session.aspect = self.options.size and self.options.size[2] / self.options.size[1]
  session.gallery = self:is_gallery() and library.list() or nil
  reply.json(request, session)
end

ROUTES["GET /changes"] = function(self, request)
  local after, deadline = tonumber(request.query.after), process.now() + LONGEST_WAIT
  self:hold(request, function()
    if self.revision == after and process.now() < deadline then return nil end
    return { started = self.started, revision = self.revision }
  end)
end

ROUTES["POST /render"] = function(self, request)
  local lane, serial = lane_of(request.query)
  local older = self.lanes[lane]
  if older and older.serial > serial then return reply.send(request, 409, "text", "A newer request came first.\n") end
  if older then older:cancel() end
  local job = Job.start(self:worker_words(request.query), serial)
  self.lanes[lane], self.running[job] = job, true
  reply.stream(request, job.output)
end

ROUTES["GET /outcome"] = function(self, request)
  local lane, serial = lane_of(request.query)
  local job = self.lanes[lane]
  if not job or job.serial ~= serial then return reply.json(request, { printed = "" }) end
  self:hold(request, function() return job.ended and outcome.of(job, self.watch) end)
end

---@param request mottle.Request
---@param answer fun(): any
function Server:hold(request, answer) self.waiters[{ request = request, answer = answer }] = true end

---@param request mottle.Request
function Server:handle(request)
  if not reply.is_local(request, self.port) then
    return reply.send(request, 403, "text", "Only the preview's own page may ask. Type its address to open it.\n")
  end
  local route = ROUTES[request.method .. " " .. request.path]
  if route then
    local ok, problem = pcall(route, self, request)
    if not ok then reply.send(request, 400, "text", tostring(problem) .. "\n") end
  elseif request.method == "GET" or request.method == "HEAD" then
    reply.asset(request)
  else
    reply.send(request, 405, "text", "That method is not allowed.\n")
  end
end

---@param requests integer
function Server:step(requests)
  local descriptors = { requests }
  for job in pairs(self.running) do
    descriptors[#descriptors + 1] = job.errors
    descriptors[#descriptors + 1] = job.reports
  end
  local ready = process.wait(descriptors, next(self.waiters) and WATCH_PERIOD or IDLE_PERIOD)
  for job in pairs(self.running) do
    job:read(ready, self.watch)
    if job.ended then self.running[job] = nil end
  end
  if self.watch:changed() then self.revision = self.revision + 1 end
  if ready[requests] then self:handle(http.accept()) end
  for waiter in pairs(self.waiters) do
    local answer = waiter.answer()
    if answer then
      self.waiters[waiter] = nil
      reply.json(waiter.request, answer)
    end
  end
  for lane, job in pairs(self.lanes) do
    if job.ended and process.now() > job.ended + LANE_LIFETIME then self.lanes[lane] = nil end
  end
end

---Until the process is asked to stop.
---@param requests integer The descriptor from `http.listen`.
function Server:run(requests)
  while not process.should_stop() do self:step(requests) end
end

function Server:__close()
  for job in pairs(self.running) do
    job:cancel()
    process.reap(job.id)
  end
end

---@param recipe string? Nil for -e and for the gallery.
---@param options table
---@param port integer
---@return mottle.PreviewServer
function Server.new(recipe, options, port)
  process.catch_stop()
  local self = { recipe = recipe, options = options, port = port, revision = 0, watch = Watch.new() }
  self.program, self.started = require("mottle.native.system").executable(), tostring(process.now())
  self.lanes, self.running, self.waiters = {}, {}, {}
  return setmetatable(self, Server)
end

return Server
