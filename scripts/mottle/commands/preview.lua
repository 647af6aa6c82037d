-- mottle preview
local console = require "mottle.cli.console"
local failure = require "mottle.failure"
local flags = require "mottle.cli.flags"
local system = require "mottle.native.system"

local DEFAULT_PORT = 7711

---A path that leads to the same file from any folder. A link keeps its own name.
---@param path string
---@return string
local function absolute(path)
  local folder = assert(system.realpath(require("mottle.recipe.access").folder_of(path)))
  return (folder == "/" and "" or folder) .. "/" .. path:match("[^/]*$")
end

---Fails now, in the terminal, if there is no such recipe.
---@param options table
---@param arguments string[]
---@return string? name Nil for -e and for the gallery.
local function recipe_name(options, arguments)
  if not arguments[1] and not options.eval then
    if options.set then failure.usage("--set needs a recipe") end
    return nil
  end
  local name = flags.recipe(options, arguments)
  if type(name) == "table" then return nil end
  local found = require("mottle.recipe").find(name, options.path)
  if found.builtin then return name end
  if not found.path then error(name .. " is not a regular file, so it cannot be watched", 0) end
  return absolute(found.label)
end

---@param url string
local function open_browser(url)
  local opener = system.kind("/System/Library") and "open" or "xdg-open"
  os.execute(("%s %s </dev/null >/dev/null 2>&1 &"):format(opener, url))
end

---@type mottle.Command
return {
  usage = "[RECIPE | -e LUA]",
  summary = "Show a recipe in the browser, and redraw it whenever it is saved",
  details = "With no recipe it shows the built-in library. It prints the page's address, which only this "
    .. "computer can reach, and runs until Ctrl-C.",
  arguments = { 0, 1 },
  flags = flags.with_recipe {
    {
      name = "port", type = "integer", value = "N", min = 0, max = 65535,
      doc = ("The port, or 0 for any (default %d if it is free)"):format(DEFAULT_PORT),
    },
    { name = "no_open", type = "boolean", doc = "Do not open the browser" },
    "size", "seed", "tile", "samples", "frames", "fps", "slices", "threads", "isa", "buffer_budget",
  },
  run = function(options, arguments)
    local http, name = require "mottle.native.http", recipe_name(options, arguments)
    for i, folder in ipairs(options.path or {}) do options.path[i] = system.realpath(folder) end
    local port, requests = http.listen(options.port or DEFAULT_PORT)
    if not port and not options.port then port, requests = http.listen(0) end
    if not port then
      error(("cannot listen on port %d: it is in use or reserved; try another --port"):format(options.port or 0), 0)
    end
    local server <close> = require("mottle.preview.server").new(name, options, port)
    local url = ("http://127.0.0.1:%d/"):format(port)
    console.print(url)
    console.note(("Showing %s at that address. Ctrl-C stops."):format(arguments[1] or options.eval or "the library"))
    if not options.no_open then open_browser(url) end
    server:run(requests)
  end,
}
