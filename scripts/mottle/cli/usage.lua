-- The text of --help.
local commands = require "mottle.cli.commands"
local console = require "mottle.cli.console"
local flags = require "mottle.cli.flags"

local usage = {}

usage.ABOUT = "Compose noise in Lua, and write it as images."
usage.EXIT_STATUS = "0 on success, 1 when the recipe or a file fails, 2 for a wrong command line."

---@param command mottle.Command
---@return string
function usage.synopsis(command) return command.name .. (command.usage and " " .. command.usage or "") end

---Such as "-o, --output PATH".
---@param flag mottle.Flag
---@return string
function usage.spelling(flag)
  local short = flag.short and "-" .. flag.short .. ", " or ""
  return short .. "--" .. flag.long .. (flag.value and " " .. flag.value or "")
end

---A flag's help, with its choices unless its value's name shows them.
---@param flag mottle.Flag
---@return string
function usage.meaning(flag)
  if not flag.choices or flag.value:find("|") then return flag.doc end
  return flag.doc .. ": " .. table.concat(flag.choices, ", ")
end

---@param paragraph string
---@return string
local function wrap(paragraph)
  local lines = {}
  for word in paragraph:gmatch("%S+") do
    local fits = lines[1] and #lines[#lines] + #word < 96
    lines[#lines + (fits and 0 or 1)] = fits and lines[#lines] .. " " .. word or word
  end
  return table.concat(lines, "\n")
end

---@return string
function usage.overview()
  local rows = {}
  for i, command in ipairs(commands.listed()) do rows[i] = { usage.synopsis(command), command.summary } end
  return table.concat({
    "Usage: mottle COMMAND [FLAGS]",
    usage.ABOUT,
    "Commands:\n" .. console.columns(rows, "  "),
    "Examples:\n  mottle render bricks --set wear=0.6 --engine godot\n"
      .. "  mottle render -e 'm.perlin{}:fbm{}' --size 512 --tile xy -o clouds.png",
    "`mottle COMMAND --help` lists a command's flags, and `mottle --version` gives the version.\n"
      .. "Exit status: " .. usage.EXIT_STATUS,
  }, "\n\n")
end

---@param command mottle.Command
---@return string
function usage.of(command)
  local rows = {}
  for i, flag in ipairs(flags.of(command)) do
    rows[i] = { (flag.short and "" or "    ") .. usage.spelling(flag), usage.meaning(flag) }
  end
  return table.concat({
    "Usage: mottle " .. usage.synopsis(command) .. (command.flags and " [FLAGS]" or ""),
    wrap(command.summary .. ". " .. (command.details or "")),
    "Flags:\n" .. console.columns(rows, "  "),
  }, "\n\n")
end

return usage
