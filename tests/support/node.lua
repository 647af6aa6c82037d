-- Runs a file of node:test cases against the binary under test.
local t = require "spec"

return function(path)
  t.case(path, function()
    local result = t.shell({ "env", "MOTTLE=" .. t.binary, "node", "--test", "--test-reporter=spec", path }, t.root)
    if result.status ~= 0 then error(result.stdout .. result.stderr, 0) end
  end)
end
