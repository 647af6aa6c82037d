-- The flags of every command, and the parsing of a command line with them.
local failure = require "mottle.failure"
local output_options = require "mottle.output.options"

local flags = {}

---An option of `mottle.output.options`, or one more like it.
---@class mottle.Flag
---@field name string With `_` where the flag has `-`.
---@field doc string
---@field type? string A kind of `mottle.output.values`, unless it has a `read`.
---@field read? fun(text: string, earlier: any): any, string? Gives its value, or nil and a complaint.
---@field value? string What help calls its value.
---@field short? string
---@field min? number
---@field max? number
---@field choices? any[]
---@field long? string Filled in by `flags.of`.

---@param text string
---@param set table<string, string>?
---@return table<string, string>?, string?
function flags.read_setting(text, set)
  local name, value = text:match("^([^=]+)=(.*)$")
  if not name then return nil, ('must be NAME=VALUE, not "%s"'):format(text) end
  set = set or {}
  set[name] = value
  return set
end

---@param text string
---@param path string[]?
---@return string[]?, string?
local function read_folder(text, path)
  if require("mottle.native.system").kind(text) ~= "folder" then
    return nil, ('must be a folder, and "%s" is not one'):format(text)
  end
  path = path or {}
  path[#path + 1] = text
  return path
end

---@param text string
---@param earlier string?
---@return string?, string?
local function read_code(text, earlier)
  if earlier then return nil, "can be given only once" end
  return text
end

---@type table<string, mottle.Flag>
local SHARED = {
  eval = {
    name = "eval", short = "e", value = "LUA", read = read_code,
    doc = "The recipe itself; m is defined, and a bare expression is returned",
  },
  set = { name = "set", value = "NAME=VALUE", read = flags.read_setting, doc = "Give a parameter a value; repeatable" },
  path = {
    name = "path", value = "DIR", read = read_folder,
    doc = "Another folder for recipes, modules and images; repeatable",
  },
  time_limit = {
    name = "time_limit", type = "number", value = "SECONDS", min = 0.1, max = 1e7,
    doc = "How long one call of the script may run (default 60)",
  },
  memory_limit = {
    name = "memory_limit", type = "integer", value = "MIB", min = 1, max = 1 << 24,
    doc = "Memory that the script may hold, in MiB (default 1024)",
  },
  json = { name = "json", type = "boolean", doc = "Report as JSON on standard output" },
  help = { name = "help", short = "h", type = "boolean", doc = "Show this help" },
}

---The flags of a command that loads a recipe, with its own in the middle.
---@param own (string|mottle.Flag)[]
---@return (string|mottle.Flag)[]
function flags.with_recipe(own)
  local list = table.move(own, 1, #own, 4, { "eval", "set", "path" })
  return table.move({ "time_limit", "memory_limit" }, 1, 2, #list + 1, list)
end

---@param command mottle.Command
---@return mottle.Flag[]
function flags.of(command)
  local list = {}
  for i, flag in ipairs(command.flags or {}) do list[i] = SHARED[flag] or output_options.by_name[flag] or flag end
  list[#list + 1] = SHARED.help
  for _, flag in ipairs(list) do flag.long = flag.name:gsub("_", "-") end
  return list
end

---@param flag mottle.Flag
---@param text string
---@param earlier any
---@return any
local function read(flag, text, earlier)
  if not flag.value then return true end
  if flag.type == "names" and earlier then text = table.concat(earlier, ",") .. "," .. text end
  local value, complaint
  if flag.read then
    value, complaint = flag.read(text, earlier)
  else
    value, complaint = require("mottle.output.values").parse(flag --[[@as mottle.Option]], text)
  end
  if complaint then failure.usage("--%s %s", flag.long, complaint) end
  return value
end

---@param known mottle.Flag[]
---@param problem string?
---@param word string
local function refuse(known, problem, word)
  word = word:match("^[^=]*")
  if problem ~= "unknown" then failure.usage("%s %s", word, problem) end
  local names = {}
  for i, flag in ipairs(known) do names[i] = "--" .. flag.long end
  local elsewhere = output_options.by_name[word:gsub("^%-%-", ""):gsub("%-", "_")]
  if elsewhere then failure.usage("%s does not apply to this command", word) end
  failure.usage("unknown flag %s%s", word, require("mottle.spelling").hint(word, names))
end

---@param command mottle.Command
---@param words string[]
---@return table options, string[] arguments
function flags.parse(command, words)
  local known, options, arguments = flags.of(command), {}, {}
  -- popt would replace "!#:+" in a value with the next word.
  local escaped = {}
  for i, word in ipairs(words) do escaped[i] = word:gsub("!#", "!#.") end
  local items, problem, word = require("mottle.native.flags").split(escaped, known --[[@as table]])
  if not items then refuse(known, problem, word --[[@as string]]) end
  for _, item in ipairs(items or {}) do
    local text = (item.text or ""):gsub("!#%.", "!#")
    if item.flag then
      options[item.flag.name] = read(item.flag, text, options[item.flag.name])
    else
      arguments[#arguments + 1] = text
    end
  end
  return options, arguments
end

---Refuses flags that contradict each other, whatever the recipe.
---@param options table
function flags.check_output(options)
  if options.json and options.output == "-" then failure.usage("--json and -o - both need standard output") end
  local isas = options.isa and table.concat(require("mottle.native.core").isas, ", ")
  if isas and not isas:find(options.isa) then
    failure.usage("--isa: this processor cannot run %s; it has %s", options.isa, isas)
  end
  local conflict = output_options.conflict(options)
  if conflict then failure.usage("%s", conflict) end
end

---What `recipe.load` takes: the command's one argument, or the text of -e.
---@param options table
---@param arguments string[]
---@return string|{ code: string }
function flags.recipe(options, arguments)
  if options.eval and arguments[1] then failure.usage('give a recipe or -e, not both ("%s")', arguments[1]) end
  if not options.eval and not arguments[1] then failure.usage("name a recipe, or give its text with -e") end
  return arguments[1] or { code = options.eval }
end

return flags
