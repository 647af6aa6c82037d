-- Which files a recipe may read, and where a name leads.
local library = require "mottle.recipe.library"
local system = require "mottle.native.system"

---@class mottle.Access
---@field roots? string[] The real paths of the folders that may be read; nil for no restriction.
---@field path string[] The folders of --path.
---@field named table<string, boolean> Files that the user named in --set.
---@field inputs string[] The files read so far.
---@field on_look? fun(path: string) Told of each file that is looked for, whether or not it is there.
---@field seen table<string, boolean> The same, as a set.
local Access = {}
Access.__index = Access

local OUTSIDE = '"%s" is outside the sandbox: a recipe reads only files under its own folder, under '
  .. "--path DIR, or named in --set"

---@param path string
---@return string
function Access.folder_of(path) return path:match("^(.+)/[^/]*$") or path:match("^/") or "." end

---@param folder string
---@param name string
---@return string
local function join(folder, name)
  return (folder == "." or name:find("^/")) and name or folder .. "/" .. name
end

---@param real string
---@return boolean
function Access:allows(real)
  for _, root in ipairs(self.roots or {}) do
    if root == "/" or real == root or real:sub(1, #root + 1) == root .. "/" then return true end
  end
  return not self.roots
end

---Whether a path leaves the permitted folders on its way. Every step counts, and a missing file is
---judged by its folder, so that the answer says nothing of what exists outside.
---@param folder string
---@param name string
---@return boolean
function Access:escapes(folder, name)
  if not self.roots then return false end
  local at = name:find("^/") and "/" or system.realpath(folder) or "/"
  for step in name:gmatch("[^/]+") do
    if step == ".." and not self:allows(at) and not self:leads_in(at) then return true end
    local path = at .. "/" .. step
    local real = system.realpath(path)
    if not real then return not self:allows(at) or system.kind(path) ~= nil end
    at = real
  end
  return not self:allows(at)
end

---Whether a folder holds one of the permitted ones.
---@param real string
---@return boolean
function Access:leads_in(real)
  local prefix = real == "/" and real or real .. "/"
  for _, root in ipairs(self.roots) do
    if root:sub(1, #prefix) == prefix then return true end
  end
  return false
end

---@param label string
---@return mottle.Source?
function Access:open(label)
  if self.on_look then self.on_look(label) end
  local real = system.kind(label) == "file" and system.realpath(label)
  if not real then return nil end
  if not self.seen[real] then table.insert(self.inputs, real) end
  self.seen[real] = true
  return { label = label, path = real }
end

---Lets the recipe read a file that the user named. It is an input even if this run does not read it.
---@param name string
function Access:name(name)
  self.named[name] = true
  self:open(name)
end

---Looks for a file in `folder`, then on --path.
---@param folder string?
---@param name string
---@return mottle.Source? found, string? refusal
function Access:find(folder, name)
  local found = self.named[name] and self:open(name)
  if found then return found end
  local folders = { table.unpack(self.path) }
  if folder then table.insert(folders, 1, folder) end
  local refusal = not folder and name:find("^/") and OUTSIDE:format(name) or nil
  for _, candidate in ipairs(folders) do
    if self:escapes(candidate, name) then
      refusal = OUTSIDE:format(name)
    else
      found = self:open(join(candidate, name))
      if found then return found end
    end
  end
  return nil, refusal
end

---The same for Lua source, with the built-in library last, or first for a caller that is built in.
---@param caller { folder: string?, builtin: boolean? }
---@param file string
---@return mottle.Source? found, string? refusal
function Access:find_script(caller, file)
  local found, refusal = caller.builtin and library.find(file), nil
  if not found then found, refusal = self:find(caller.folder, file) end
  if found and found.path and not found.path:lower():find("%.lua$") then
    return nil, ('"%s" is a link to a file that is not Lua'):format(file)
  end
  return found or not refusal and library.find(file) or nil, refusal
end

---@param path string[]
---@param inputs string[]
---@return mottle.Access access Unrestricted until `confine`.
function Access.new(path, inputs)
  return setmetatable({ path = path, named = {}, inputs = inputs, seen = {} }, Access)
end

---@param folder string? The recipe's own.
function Access:confine(folder)
  self.roots = { folder and system.realpath(folder) or nil }
  for _, extra in ipairs(self.path) do self.roots[#self.roots + 1] = system.realpath(extra) end
end

return Access
