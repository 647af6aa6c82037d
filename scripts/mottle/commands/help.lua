-- mottle help
local console = require "mottle.cli.console"

---@param name string
---@return string
local function help_on(name)
  local text, message = require("mottle.manual.help").text(name)
  if text then return text end
  local command = require("mottle.cli.commands").find(name)
  if command then return require("mottle.cli.usage").of(command) end
  if require("mottle.recipe.library").find(name .. ".lua") then
    return ("%s is a built-in recipe: `mottle info %s` lists its parameters."):format(name, name)
  end
  return require("mottle.failure").usage("%s", message) --[[@as string]]
end

---@type mottle.Command
return {
  usage = "[NAME]",
  summary = "Show a function's reference, or list all functions",
  arguments = { 0, 1 },
  run = function(_, arguments)
    local text = arguments[1] and help_on(arguments[1])
      or require("mottle.cli.usage").overview() .. "\n\n" .. require("mottle.manual.help").index()
    console.print((text:gsub("\n$", "")))
  end,
}
