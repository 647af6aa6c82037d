-- Nothing that a recipe can observe differs between runs.
local r = require "recipes"
local t = require "spec"

t.case("pairs and next give numbers, strings, then booleans, each in order", function()
  local map = "local t = { 'a', 'b', z = 1, [true] = 1, [-1.5] = 1, B = 1, [false] = 1, [10] = 1, a = 1 } "
  local expected = "-1.5\n1\n2\n10\nB\na\nz\nfalse\ntrue"
  t.equal(r.printed(map .. "for k in pairs(t) do print(k) end"), expected)
  t.equal(r.printed(map .. "for k in next, t do print(k) end"), expected)
end)

t.case("objects as keys come in the order in which they were made", function()
  local code = [[
    local makers = { function() return {} end, function(i) return function() return i end end,
      function(i) return m.x + i end, function() return coroutine.create(print) end }
    local map, wrong = {}, 0
    for i = 1, 2000 do map[makers[i % 4 + 1](i)] = i; local _ = ("x"):rep(i * 7 % 500) end
    local expected = 1
    for _, i in pairs(map) do wrong, expected = wrong + math.abs(i - expected), expected + 1 end
    print(wrong, expected)]]
  t.equal(r.printed(code), "0\t2001")
end)

t.case("a walk survives clearing, nesting and later additions, and honours __pairs", function()
  t.equal(r.printed "local t = { a = 1, b = 2, c = 3 } for k in pairs(t) do print(k) t.b = nil end", "a\nc")
  t.equal(r.printed "local t = { a = 1, b = 2 } for k in next, t do t[k] = nil print(k, (next(t))) end", "a\tb\nb\tnil")
  t.equal(r.printed "local t = { b = 1 } next(t) t.a = 2 print(next(t))", "a\t2")
  local custom = "setmetatable({}, { __pairs = function() return ipairs { 7 } end })"
  t.equal(r.printed("for _, v in pairs(" .. custom .. ") do print(v) end"), "7")
  t.fails(r.run "return pairs(nil)", 1, "r.lua:2:", "table expected")
end)

t.case("table.sort sorts, and keeps equal items in their order", function()
  local code = [[
    for _, count in ipairs { 0, 1, 2, 3, 17, 1000 } do
      local list = {}
      for i = 1, count do list[i] = { key = math.random(5), place = i } end
      table.sort(list, function(a, b) return a.key < b.key end)
      for i = 2, count do
        local a, b = list[i - 1], list[i]
        assert(a.key < b.key or a.key == b.key and a.place < b.place)
      end
    end
    local words = { "b", "c", "a" } table.sort(words) print(table.concat(words))]]
  t.equal(r.printed(code), "abc")
end)

t.case("math.random follows --seed, also after randomseed", function()
  for _, start in ipairs { "", "math.randomseed()", "math.randomseed(42)" } do
    local code = start .. " print(math.random(1 << 40), math.random())"
    t.equal(r.printed(code, "--seed 5"), r.printed(code, "--seed 5"))
    t.equal(r.printed(code, "--seed 0"), r.printed(code))
    t.ok(r.printed(code, "--seed 5") ~= r.printed(code, "--seed 6"))
  end
  math.randomseed(42)
  t.equal(r.printed "math.randomseed(42) print(math.random(1 << 40))", tostring(math.random(1 << 40)))
end)

t.case("a used recipe has random numbers of its own", function()
  local folder = r.folder { ["dice.lua"] = "return require('mottle').vec(math.random())" }
  local values = r.values(r.render([[-e 'm.vec(m.use "dice", math.random() * 0, m.use "dice")']], folder))
  t.equal(values[1], values[3])
end)

t.case("no address shows", function()
  local names = r.printed "local a = {} print(a, print, tostring(a), ('%s'):format({}))"
  t.equal(names, "table: #1\tfunction: #3\ttable: #1\ttable: #2")
  t.ok(not r.printed("print(m.x, m.perlin {}, m.x:pixels(1, 1), m)"):find("0x"))
  t.fails(r.run "print(('%-9p'):format('text'))", 1, "r.lua:2:", "addresses")
  t.equal(r.printed "print(string.format('100%%p'))", "100%p")
end)

t.case("the collector's timing does not show", function()
  local code = [[
    local weak, log = setmetatable({ {} }, { __mode = "v" }), {}
    for i = 1, 3 do setmetatable({}, { __gc = function() log[#log + 1] = i end }) end
    for i = 1, 2e5 do local _ = { i } end
    local before = #log
    collectgarbage()
    print(#weak, before, table.concat(log), collectgarbage("count"))]]
  t.equal(r.printed(code), "1\t0\t321\t0")
end)
