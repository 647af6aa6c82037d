-- A progress bar on standard error, for renders that are long enough to need one.

---@class mottle.Progress
---@field started number
---@field shown? integer The percentage on the screen.
local Progress = {}
Progress.__index = Progress

local WIDTH, PATIENCE_SECONDS = 30, 0.6

---@param share number
function Progress:show(share)
  local percent = math.floor(share * 100)
  if percent == self.shown or os.clock() - self.started < PATIENCE_SECONDS then return end
  self.shown = percent
  local done = math.floor(share * WIDTH)
  io.stderr:write(("\r[%s%s] %3d%%"):format(("#"):rep(done), ("-"):rep(WIDTH - done), percent))
end

function Progress:__close()
  if self.shown then io.stderr:write("\r", (" "):rep(WIDTH + 7), "\r") end
end

---@return mottle.Progress
function Progress.new() return setmetatable({ started = os.clock() }, Progress) end

return Progress
