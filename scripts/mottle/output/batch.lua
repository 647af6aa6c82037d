-- The files of one render, which replace the old ones together or not at all.
local files = require "mottle.native.files"

---@class mottle.Batch
---@field outputs mottle.Output[]
---@field paths string[]
---@field taken table<string, string> The path that each file was claimed by.
---@field inputs string[]
---@field input_named table<any, string> The first `inputs_seen` of them, by identity.
---@field inputs_seen integer
local Batch = {}
Batch.__index = Batch

---@param path string
---@return string
local function folder_of(path) return path:match("^(.*/)") or "./" end

---A recipe can come with links, so a name that it chose must not lead out of the output's folder.
---@param path string
---@param target string
local function confine(path, target)
  local system = require "mottle.native.system"
  local home, reached = system.realpath(folder_of(path)), system.realpath(folder_of(target))
  if home and reached and (reached .. "/"):sub(1, #home + 1) == home .. "/" then return end
  local message = "%s is a link that leads out of its folder, and the recipe chose that name; give -o the real place"
  error(message:format(path), 0)
end

---@param path string
function Batch:spare_inputs(path)
  local identity = files.identity(path)
  if not identity then return end
  for i = self.inputs_seen + 1, #self.inputs do
    self.input_named[files.identity(self.inputs[i]) or i] = self.inputs[i]
  end
  self.inputs_seen = #self.inputs
  local input = self.input_named[identity]
  if input then error(("writing %s would overwrite the input %s"):format(path, input), 0) end
end

---@param path? string Nil keeps the bytes in memory.
---@param untrusted? boolean Whether the recipe had a say in the name.
---@return mottle.Output
function Batch:open(path, untrusted)
  if path then
    table.insert(self.paths, path)
    self:spare_inputs(path)
    local target = files.final_name(path) or path
    if untrusted and target ~= path then confine(path, target) end
    local key = not files.is_stream(path) and target:gsub("^%./", "")
    if self.taken[key] then error(("%s and %s are the same file"):format(self.taken[key], path), 0) end
    if key then self.taken[key] = path end
  end
  local output = files.open(path)
  table.insert(self.outputs, output)
  return output
end

function Batch:commit()
  -- A function of the frame may have read more since.
  for _, path in ipairs(self.paths) do self:spare_inputs(path) end
  files.commit(self.outputs)
end

---Last first, so that new folders are empty by their turn.
function Batch:__close()
  for i = #self.outputs, 1, -1 do self.outputs[i]:release() end
end

---@param inputs? string[] Files that must not be replaced. It may grow.
---@return mottle.Batch
function Batch.new(inputs)
  local batch = { outputs = {}, paths = {}, taken = {}, inputs = inputs or {}, input_named = {}, inputs_seen = 0 }
  return setmetatable(batch, Batch)
end

return Batch
