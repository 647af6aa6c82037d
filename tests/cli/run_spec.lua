local t = require "spec"

t.case("run passes its arguments and has the whole standard library", function()
  local script = t.write(t.tempdir() .. "/s.lua", "io.write(table.concat(arg, '|'), ...)")
  t.equal(t.succeeds(t.mottle { "run", script, "--size", "a b" }), "--size|a b--sizea b")
end)

t.case("run reports an error with its line", function()
  local script = t.write(t.tempdir() .. "/s.lua", "\nerror('broken')")
  t.fails(t.mottle { "run", script }, 1, "s.lua:2: broken")
end)
