-- mottle run

---@param problem any
---@return string
local function with_traceback(problem)
  return (debug.traceback(tostring(problem), 2):gsub("%s*%[C%]: in function 'xpcall'\n[^\n]*commands/run.*", ""))
end

---@type mottle.Command
return {
  usage = "SCRIPT [ARGS]",
  summary = "Run a trusted Lua script, outside the sandbox",
  details = "This is the one trusted door: the script has Lua's whole standard library and m.save, and no "
    .. "limits. It can read, write and delete your files and run programs, so run only scripts that you trust. "
    .. "It gets ARGS in `arg` and `...`, and can require modules beside it.",
  arguments = { 1, math.maxinteger },
  trusted = true,
  run = function(_, arguments, argv)
    local path = arguments[1]
    if path:find("^%-") then require("mottle.failure").usage("unknown flag %s: flags go after the script", path) end
    local chunk, message = require("mottle.recipe.source").compile({ label = path }, _G)
    if not chunk then error(message, 0) end
    local folder = path:match("^[^;?]*/") or "./"
    package.path = ("%s?.lua;%s?/init.lua;%s"):format(folder, folder, package.path)
    _G.arg = table.move(argv, 0, #argv, -2, {})
    local ok, problem = xpcall(chunk, with_traceback, table.unpack(arguments, 2))
    if not ok then error(problem, 0) end
  end,
}
