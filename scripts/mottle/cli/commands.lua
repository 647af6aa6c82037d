-- The commands: one for each file of mottle/commands.
local embedded = require "mottle.native.embedded"

local commands = {}

---@class mottle.Command
---@field summary string
---@field usage? string Its arguments, as help shows them.
---@field details? string A paragraph for its help.
---@field arguments? integer[] The least and the most that it takes; none by default.
---@field flags? (string|mottle.Flag)[] Shared flags go by name.
---@field hidden? boolean Left out of help.
---@field trusted? boolean Runs outside the sandbox, and gets its words unparsed.
---@field run fun(options: table, arguments: string[], argv: string[])
---@field name? string Filled in when it is found.

---The order of help, for those that come first.
local FIRST = { "render", "preview", "sheet", "info", "list", "new", "help", "run" }

---@param name string
---@return mottle.Command?
function commands.find(name)
  if not embedded.read("mottle/commands/" .. name .. ".lua") then return nil end
  local command = require("mottle.commands." .. name)
  command.name = name
  return command
end

---@return mottle.Command[]
function commands.listed()
  local list, seen = {}, {}
  for _, names in ipairs { FIRST, embedded.names("mottle/commands") } do
    for _, name in ipairs(names) do
      local command = not seen[name] and commands.find(name)
      if command and not command.hidden then list[#list + 1] = command end
      seen[name] = true
    end
  end
  return list
end

---@return string[]
function commands.names()
  local names = {}
  for i, command in ipairs(commands.listed()) do names[i] = command.name end
  return names
end

return commands
