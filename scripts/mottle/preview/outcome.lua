-- What the page is told when a worker has ended: what the recipe printed, and any error.
local system = require "mottle.native.system"

local outcome = {}

local LINES_AROUND, MAX_LINE = 2, 200

---A recipe can word its errors as it likes, so only scripts that it has itself looked for are quoted.
---@param label string Lua cuts a long path down to "..." and its end.
---@param watch mottle.Watch
---@return string? path
local function script_called(label, watch)
  local ending = label:match("^%.%.%.(.+)")
  for path in pairs(watch.versions) do
    local real = (path == label or ending and path:sub(-#ending) == ending) and system.realpath(path)
    if real and real:lower():find("%.lua$") and system.kind(real) == "file" then return real end
  end
end

---@param path string
---@param blamed number
---@return { number: integer, text: string, blamed: boolean }[]?
local function excerpt(path, blamed)
  local file <close> = io.open(path, "rb")
  if not file then return nil end
  local lines, number = {}, 0
  for line in file:lines() do
    number = number + 1
    if number > blamed + LINES_AROUND then break end
    if number >= blamed - LINES_AROUND then
      lines[#lines + 1] = { number = number, text = line:gsub("\r$", ""):sub(1, MAX_LINE), blamed = number == blamed }
    end
  end
  return lines
end

---@param job mottle.PreviewJob
---@param watch mottle.Watch
---@return { printed: string, error: string?, excerpt: table? }
function outcome.of(job, watch)
  if job.succeeded or job.cancelled then return { printed = job.log } end
  if job.signal then return { printed = job.log, error = "the renderer stopped: " .. job.signal } end
  local printed, message = ("\n" .. job.log):match("^(.*)\nmottle: (.*)$")
  message = (message or job.log):gsub("\nSee `mottle [^\n]*\n$", ""):gsub("\n$", "")
  local result = { printed = (printed or ""):sub(2), error = message }
  local label, line, rest = message:match("^([^\n]-):(%d+)(: .*)$")
  local path = label and script_called(label, watch)
  if path then
    result.error, result.excerpt = label:match("[^/]*$") .. ":" .. line .. rest, excerpt(path, tonumber(line) or 0)
  end
  return result
end

return outcome
