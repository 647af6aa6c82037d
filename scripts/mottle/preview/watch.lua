-- Notices when a file that a recipe looked for is changed, replaced, made or removed.
--
-- Workers report each path with the version that they saw before reading it, so a save can never
-- fall between the reading and the start of the watch. Asking by path needs no care for renames.
local files = require "mottle.native.files"

---@class mottle.Watch
---@field versions table<string, string> By path.
---@field count integer
local Watch = {}
Watch.__index = Watch

---Keeps a recipe that asks for endless files from slowing the server.
local MAX_FILES = 2000

---@param path string
---@return string
local function version_of(path) return select(2, files.identity(path)) or "missing" end

---What a worker sends for a file.
---@param path string
---@return string
function Watch.report(path) return version_of(path) .. " " .. path:gsub("\0", "") .. "\0" end

---@param reports string
---@return string rest The start of an unfinished report.
function Watch:take(reports)
  local taken = 1
  for version, path, after in reports:gmatch("([^ ]*) ([^\0]*)\0()") do
    if not self.versions[path] and self.count < MAX_FILES then
      self.versions[path], self.count = version, self.count + 1
    end
    taken = after
  end
  return reports:sub(taken)
end

---After a change it forgets every file, as the next render reports those that still count.
---@return boolean
function Watch:changed()
  for path, version in pairs(self.versions) do
    if version_of(path) ~= version then
      self.versions, self.count = {}, 0
      return true
    end
  end
  return false
end

---@return mottle.Watch
function Watch.new() return setmetatable({ versions = {}, count = 0 }, Watch) end

return Watch
