-- One worker process, as the server sees it.
local process = require "mottle.native.process"

---@class mottle.PreviewJob
---@field serial integer Rises with each request of a page.
---@field id integer
---@field output integer Its pictures, which go straight to the page.
---@field errors? integer Nil once closed, as is `reports`.
---@field reports? integer
---@field unread string Of `reports`.
---@field log string The end of what it wrote to standard error.
---@field ended? number When.
---@field succeeded? boolean
---@field signal? string
---@field cancelled? boolean
local Job = {}
Job.__index = Job

local MAX_LOG, MAX_REPORT = 1 << 14, 1 << 14

---@param words string[]
---@param serial integer
---@return mottle.PreviewJob
function Job.start(words, serial)
  local id, output, errors, reports = process.spawn(words)
  if not id then error("cannot start " .. output, 0) end
  local job = { serial = serial, id = id, output = output, errors = errors, reports = reports, unread = "", log = "" }
  return setmetatable(job, Job)
end

function Job:cancel()
  if self.ended then return end
  self.cancelled = true
  process.kill(self.id)
end

---Reads the pipes that are ready, and notes the end of the process.
---@param ready table<integer, boolean>
---@param watch mottle.Watch
function Job:read(ready, watch)
  if ready[self.errors] then
    local bytes = process.read(self.errors)
    self.log, self.errors = (self.log .. (bytes or "")):sub(-MAX_LOG), bytes and self.errors
  end
  if ready[self.reports] then
    local bytes = process.read(self.reports)
    self.unread, self.reports = watch:take(self.unread .. (bytes or "")):sub(1, MAX_REPORT), bytes and self.reports
  end
  if self.errors or self.reports then return end
  self.succeeded, self.signal = process.reap(self.id)
  self.ended = process.now()
end

return Job
