-- mottle man
local commands = require "mottle.cli.commands"
local flags = require "mottle.cli.flags"
local usage = require "mottle.cli.usage"

local HEAD = [[
.TH MOTTLE 1 "" "mottle %s" "User Commands"
.SH NAME
mottle \- compose noise in Lua, and write it as images
.SH SYNOPSIS
.B mottle
.I COMMAND
.RI [ FLAGS ]
.SH DESCRIPTION
A recipe is a Lua file that composes noises, patterns and filters into a field, or into a table of
named fields, and returns it. Every command but
.B run
executes recipes in a sandbox.
.SH COMMANDS]]

local TAIL = [[
.SH EXIT STATUS
%s
.SH EXAMPLES
.nf
mottle render bricks \-\-set wear=0.6 \-\-engine godot
mottle render \-e \(aqm.perlin{}:fbm{}\(aq \-\-size 512 \-\-tile xy \-o clouds.png
.fi
.SH SEE ALSO
.B mottle help
lists the functions that recipes can call. The manual is in share/doc/mottle/docs.]]

---@param text string
---@return string
local function roff(text) return "\\&" .. text:gsub("[\\%-`]", { ["\\"] = "\\e", ["-"] = "\\-", ["`"] = "" }) end

---@type mottle.Command
return {
  summary = "Print the manual page",
  hidden = true,
  run = function()
    local lines = { HEAD:format(require("mottle.native.embedded").version) }
    for _, command in ipairs(commands.listed()) do
      lines[#lines + 1] = ".SS mottle " .. roff(usage.synopsis(command))
      lines[#lines + 1] = roff(command.summary .. ". " .. (command.details or ""))
      for _, flag in ipairs(flags.of(command)) do
        lines[#lines + 1] = (".TP\n.B %s\n%s"):format(roff(usage.spelling(flag)), roff(usage.meaning(flag)))
      end
    end
    lines[#lines + 1] = TAIL:format(usage.EXIT_STATUS)
    require("mottle.cli.console").print(table.concat(lines, "\n"))
  end,
}
