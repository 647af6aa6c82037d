-- mottle new
local console = require "mottle.cli.console"

local STUBS = ".mottle/mottle.lua"

local STARTER = [[
-- `mottle preview` shows this recipe as you edit it, and `mottle help` lists the functions.
local m = require "mottle"

m.canvas { size = 1024, tile = "xy" }
local scale = m.param("scale", 4, { min = 1, max = 16, doc = "Features across the picture" })
local swirl = m.param("swirl", 0.15, { min = 0, max = 0.5, doc = "How far the noise is pushed about" })

local push = m.perlin { frequency = scale, seed = 1 }:fbm { octaves = 3 }:signed() * swirl
local height = m.perlin { frequency = scale }:fbm { octaves = 6 }:warp(push, push:reseed(1))

return height:normalize():ramp { "#10243e", "#2f7f86", "#e3d3a4", "#fff8ec" }
]]

---A recipe often starts a sum at 0 and adds fields to it, which is no mistake.
local LUARC = ([[
{
  "runtime.version": "Lua 5.4",
  "diagnostics.disable": ["cast-local-type"],
  "workspace.library": ["%s"]
}
]]):format(STUBS)

---@param path string
---@return boolean
local function taken(path) return require("mottle.native.system").kind(path) ~= nil end

---@param name string
---@return string path, string folder
local function place(name)
  if not name:find("[^/.]$") then require("mottle.failure").usage('"%s" is not a name for a recipe', name) end
  local path = name:lower():find("%.lua$") and name or name .. ".lua"
  if taken(path) then error(path .. " already exists; nothing was written", 0) end
  return path, path:match("^.*/") or ""
end

---@type mottle.Command
return {
  usage = "NAME",
  summary = "Start NAME.lua, with editor settings beside it",
  details = ".luarc.json and " .. STUBS .. " give the Lua language server the functions and their options. "
    .. "No file is overwritten.",
  arguments = { 1, 1 },
  run = function(_, arguments)
    local path, folder = place(arguments[1])
    local luarc, stubs = folder .. ".luarc.json", folder .. STUBS
    local batch <close> = require("mottle.output.batch").new()
    batch:open(path):fill(STARTER)
    if not taken(stubs) then batch:open(stubs):fill(require("mottle.manual.stubs").text()) end
    if not taken(luarc) then
      batch:open(luarc):fill(LUARC)
    elseif not taken(stubs) then
      console.note(('kept %s; for completion, add "%s" to its workspace.library'):format(luarc, STUBS))
    end
    batch:commit()
    local written = table.concat(batch.paths, ", ")
    console.note(("wrote %s\nNext: mottle preview %s"):format(written, require("mottle.text").for_shell(path)))
  end,
}
