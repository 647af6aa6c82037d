-- Usage: mottle run tests/run.lua SPEC [PART OF A CASE'S NAME]
local tests = arg[0]:match("^(.*)/") or "."
package.path = ("%s/support/?.lua;%s/?.lua;%s"):format(tests, tests, package.path)

local spec = require "spec"
spec.locate(arg[-2], tests .. "/..")
dofile((assert(arg[1], "usage: mottle run tests/run.lua SPEC [NAME]")))
os.exit(spec.run(arg[2]), true)
