-- The command line: picks the command, and turns its failure into a message and an exit status.
local commands = require "mottle.cli.commands"
local console = require "mottle.cli.console"
local failure = require "mottle.failure"

local cli = {}

local HELP = { ["--help"] = true, ["-h"] = true }

---@param word string
local function unknown_command(word)
  local advice = require("mottle.spelling").hint(word, commands.names())
  if word:lower():find("%.lua$") or word == "-e" then advice = (" (did you mean mottle render %s?)"):format(word) end
  failure.usage('unknown command "%s"%s', word, advice)
end

---@param command mottle.Command
---@param argv string[]
local function run(command, argv)
  local arguments = table.move(argv, 2, #argv, 1, {})
  local options = { help = HELP[arguments[1]] }
  if not command.trusted then options, arguments = require("mottle.cli.flags").parse(command, arguments) end
  if options.help then return console.print(require("mottle.cli.usage").of(command)) end
  local least, most = table.unpack(command.arguments or { 0, 0 })
  if #arguments < least then failure.usage("%s needs %s", command.name, command.usage) end
  if #arguments > most then failure.usage('unexpected argument "%s"', arguments[most + 1]) end
  if not command.trusted then require("mottle.recipe").lock() end
  command.run(options, arguments, argv)
end

---@param command mottle.Command?
---@param argv string[]
local function dispatch(command, argv)
  if command then
    run(command, argv)
  elseif HELP[argv[1]] then
    console.print(require("mottle.cli.usage").overview())
  elseif argv[1] == "--version" then
    console.print("mottle " .. require("mottle.native.embedded").version)
  else
    unknown_command(argv[1])
  end
end

---@param argv string[] From 0, the program's name.
---@return integer status
function cli.main(argv)
  if not argv[1] then
    console.note(require("mottle.cli.usage").overview())
    return 2
  end
  local command = commands.find(argv[1])
  local ok, problem = pcall(dispatch, command, argv)
  if ok then return 0 end
  console.note("mottle: " .. tostring(problem))
  if not failure.is_usage(problem) then return 1 end
  console.note(("See `mottle %s--help`."):format(command and command.name .. " " or ""))
  return 2
end

return cli
