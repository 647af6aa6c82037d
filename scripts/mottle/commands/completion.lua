-- mottle completion
local commands = require "mottle.cli.commands"
local flags = require "mottle.cli.flags"

local SHELLS = { "bash", "zsh", "fish" }

---The names that a command's argument can take, besides files.
---@param command mottle.Command
---@return string
local function argument_words(command)
  local names = {}
  if command.name == "help" then names = require("mottle.manual.help").names() end
  if command.name == "completion" then names = SHELLS end
  if (command.usage or ""):find("RECIPE") then names = require("mottle.recipe.library").names() end
  return table.concat(names, " ")
end

---@param flag mottle.Flag
---@return string
local function value_words(flag) return table.concat(flag.choices or {}, " ") end

---@param flag mottle.Flag
---@return boolean
local function takes_file(flag) return flag.value == "PATH" or flag.value == "DIR" end

---@param text string
---@return string
local function quote(text) return "'" .. text:gsub("'", "'\\''") .. "'" end

local BASH = [[
_mottle() {
  local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD-1]} words flags
  case ${COMP_WORDS[1]} in
%s
  esac
  [ "$COMP_CWORD" = 1 ] && words=%s flags='--help --version'
  case $previous in
%s
  esac
  [ "${word:0:1}" = - ] && words=$flags
  COMPREPLY=($(compgen -W "$words" -- "$word"))
  if [ "$COMP_CWORD" -gt 1 ] && [ -n "$flags" ]; then
    local IFS=$'\n'
    COMPREPLY+=($(compgen -d -- "$word") $(compgen -f -X '!*.lua' -- "$word"))
  fi
}
complete -o default -o filenames -F _mottle mottle]]

local scripts = {}

---@return string
function scripts.bash()
  local by_command, by_flag, seen = {}, {}, {}
  for i, command in ipairs(commands.listed()) do
    local names = {}
    for n, flag in ipairs(flags.of(command)) do
      names[n] = "--" .. flag.long
      if flag.value and not seen[flag.long] then
        local pattern = names[n] .. (flag.short and "|-" .. flag.short or "")
        by_flag[#by_flag + 1] = ("    %s) words=%s flags= ;;"):format(pattern, quote(value_words(flag)))
      end
      seen[flag.long] = true
    end
    local words, all = quote(argument_words(command)), quote(table.concat(names, " "))
    by_command[i] = ("    %s) words=%s flags=%s ;;"):format(command.name, words, all)
  end
  local names = quote(table.concat(commands.names(), " "))
  return BASH:format(table.concat(by_command, "\n"), names, table.concat(by_flag, "\n"))
end

local ZSH = [[
#compdef mottle
if (( CURRENT == 2 )); then
  local -a list=(%s)
  _describe command list
  return
fi
shift words
(( CURRENT-- ))
case $words[1] in
%s
esac]]

---@return string
function scripts.zsh()
  local summaries, cases = {}, {}
  for i, command in ipairs(commands.listed()) do
    local specs = { quote(('*: :{_alternative "names:name:(%s)" files:file:_files}'):format(argument_words(command))) }
    for _, flag in ipairs(flags.of(command)) do
      local action = takes_file(flag) and "_files" or "(" .. value_words(flag) .. ")"
      local rest = "[" .. flag.doc:gsub("[][:]", "\\%0") .. "]" .. (flag.value and ": :" .. action or "")
      specs[#specs + 1] = quote("*--" .. flag.long .. rest)
      specs[#specs + 1] = flag.short and quote("-" .. flag.short .. rest)
    end
    summaries[i] = quote(command.name .. ":" .. command.summary)
    cases[i] = ("  %s) _arguments \\\n    %s ;;"):format(command.name, table.concat(specs, " \\\n    "))
  end
  return ZSH:format(table.concat(summaries, " "), table.concat(cases, "\n"))
end

---@return string
function scripts.fish()
  local lines = {}
  for _, command in ipairs(commands.listed()) do
    local within = ("complete -c mottle -n '__fish_seen_subcommand_from %s' "):format(command.name)
    local first = "complete -c mottle -n __fish_use_subcommand -f -a %s -d %s"
    lines[#lines + 1] = first:format(command.name, quote(command.summary))
    lines[#lines + 1] = within .. "-a " .. quote(argument_words(command))
    for _, flag in ipairs(flags.of(command)) do
      local value = takes_file(flag) and " -r" or flag.value and " -x -a " .. quote(value_words(flag)) or ""
      local short = flag.short and " -s " .. flag.short or ""
      lines[#lines + 1] = within .. "-l " .. flag.long .. short .. value .. " -d " .. quote(flag.doc)
    end
  end
  return table.concat(lines, "\n")
end

---@type mottle.Command
return {
  usage = table.concat(SHELLS, "|"),
  summary = "Print the shell's completion script",
  arguments = { 1, 1 },
  run = function(_, arguments)
    local script = scripts[arguments[1]]
    if not script then require("mottle.failure").usage("the shell must be one of %s", table.concat(SHELLS, ", ")) end
    require("mottle.cli.console").print(script())
  end,
}
