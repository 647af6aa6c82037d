local r = require "recipes"
local t = require "spec"

local ENDLESS = {
  loop = "while true do end",
  pcall = "while true do pcall(function() while true do end end) end",
  handler = "xpcall(error, function() while true do end end)",
  coroutine = "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
  finaliser = "setmetatable({}, { __gc = function() while true do end end }) return m.x",
  close = "local _ <close> = setmetatable({}, { __close = function() while true do end end }) return m.x",
  message = "error(setmetatable({}, { __tostring = function() while true do end end }))",
  pattern = "print(('a'):rep(100):find(('.-'):rep(40) .. 'b'))",
  library = "table.move({}, 1, math.maxinteger - 1, 2)",
}

for name, code in pairs(ENDLESS) do
  t.case("the time limit stops an endless " .. name, function()
    t.fails(r.run(code, "--time-limit 0.1"), 1, "more than 0.1 s", "--time-limit")
  end)
end

t.case("the time limit names the line", function()
  t.fails(r.run("\nwhile true do end", "--time-limit 0.1"), 1, "r.lua:3:")
end)

t.case("a frame that hangs leaves the old file whole and no temporary one", function()
  local folder = r.folder { ["out.gif"] = "old" }
  local code = "function(frame) while frame == 2 do end return m.x end"
  local words = { "render", "-e", code, "--frames", 4, "--size", 8, "-o", "out.gif", "--time-limit", 0.2 }
  t.fails(t.mottle(words, folder), 1, "time limit")
  t.equal({ t.list(folder), t.read(folder .. "/out.gif") }, { { "out.gif" }, "old" })
end)

t.case("the clock does not run while the picture is written", function()
  local line = " render -e m.x --size 512 --format r32 -o - --time-limit 0.5 | { sleep 1; wc -c; }"
  t.equal(tonumber(t.succeeds(t.shell(t.quote(t.binary) .. line))), 512 * 512 * 4)
end)

local GREEDY = {
  table = "local t = {} for i = 1, 1e9 do t[i] = {} end",
  string = "local s = 'x' while true do s = s .. s end",
  ["string, caught"] = "while true do pcall(string.rep, 'x', 1 << 26) end",
  coroutine = "coroutine.wrap(function() local t = {} for i = 1, 1e9 do t[i] = i end end)()",
  graph = "local f = m.x for i = 1, 1e9 do f = f + i end",
}

for name, code in pairs(GREEDY) do
  t.case("the memory limit stops a growing " .. name, function()
    t.fails(r.run(code, "--memory-limit 16"), 1, "more than 16 MiB", "--memory-limit")
  end)
end

t.case("the memory limit is 1 GiB, and holds under a cap from outside", function()
  local cap = t.sanitized and "" or "ulimit -v 2000000; "
  local result = t.shell(cap .. t.quote(t.binary) .. [[ render -e '("x"):rep(1 << 30)']], t.tempdir())
  t.fails(result, 1, "more than 1024 MiB")
end)

t.case("garbage does not count against the memory limit", function()
  local code = "local kept = {} for i = 1, 1e5 do kept[i] = {} end for i = 1, 1e6 do local _ = { i } end print(#kept)"
  t.equal(r.printed(code, "--memory-limit 12"), "100000")
end)

t.case("endless recursion is an error, in Lua and through C", function()
  t.fails(r.run "local function f() return 1 + f() end f()", 1, "r.lua:2:", "stack overflow")
  t.fails(r.run "local function f() return (('x'):gsub('x', f)) end f()", 1, "stack overflow")
  t.fails(r.run("return " .. ("("):rep(1e4)), 1, "overflow")
end)

t.case("sizes, frames and slices past their limits are refused", function()
  for flag, limit in pairs { size = 65536, frames = 100000, slices = 100000 } do
    t.fails(t.mottle { "render", "-e", "m.x", "--" .. flag, limit + 1 }, 2, "--" .. flag, tostring(limit))
    t.fails(r.run(("m.canvas { %s = %d }"):format(flag, limit + 1)), 1, "r.lua:2:", flag, tostring(limit))
  end
end)

t.case("a device is not read without end", function() t.fails(r.render "/dev/zero", 1, "64 MiB") end)
