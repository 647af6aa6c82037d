-- The command line.
local cli = {}

---@param argv string[]
---@return integer status
function cli.main(argv)
    assert(argv[1] == "run" and argv[2], "usage: mottle run SCRIPT [ARGS]")
    arg = table.move(argv, 0, #argv, -2, {})
    local ok, message = xpcall(assert(loadfile(argv[2])), debug.traceback, table.unpack(arg))
    if not ok then io.stderr:write("mottle: ", tostring(message), "\n") end
    return ok and 0 or 1
end

return cli
