local r = require "recipes"
local t = require "spec"

t.case("a recipe has no way out through the standard library", function()
  t.equal(r.printed "print(io or os or debug or package or dofile or loadfile or string.dump or ('').dump)", "nil")
  t.equal(r.printed "print(load('return io, os')())", "nil\tnil")
  for _, name in ipairs { "io", "os", "debug", "package", "mottle.native.core", "mottle.output", "lfs" } do
    t.fails(r.run(("require %q"):format(name)), 1, "r.lua:2:", name, "not found")
  end
end)

t.case("using a withheld library says why", function()
  t.fails(r.run "os.execute('true')", 1, "r.lua:2: os is not available", "mottle run")
  t.fails(r.run "return dofile('x')", 1, "r.lua:2: dofile is not available")
end)

t.case("info and sheet use the sandbox too", function()
  local folder = r.folder { ["r.lua"] = "io.open('made', 'w') return require('mottle').x" }
  for _, command in ipairs { "info", "sheet --seeds 1..2" } do
    t.fails(t.mottle(command .. " r.lua", folder), 1, "io is not available")
  end
  t.equal(t.list(folder), { "r.lua" })
end)

t.case("a recipe cannot save, as a function, a method, a frame or a used recipe", function()
  local folder = r.folder { ["inner.lua"] = "require('mottle').x:save('made.png')" }
  for _, code in ipairs {
    "m.save(m.x, 'made.png')",
    "m.x:save('made.png')",
    "function() return m.x:save('made.png') end",
    "m.use('inner')",
  } do
    t.fails(t.mottle({ "render", "-e", code, "--frames", 2 }, folder), 1, "save", "mottle run")
  end
  t.equal(t.list(folder), { "inner.lua" })
end)

t.case("bytecode is refused as a recipe, a module and a string", function()
  local bytecode = string.dump(load "return 1")
  local folder = r.folder { ["b.lua"] = bytecode }
  t.fails(r.render("b.lua", folder), 1, "bytecode")
  t.fails(r.render("-e 'require \"b\"'", folder), 1, "bytecode")
  t.contains(r.printed(("print(load(%q, 'b', 'b'))"):format(bytecode)), "attempt to load a binary chunk")
end)

t.case("the library's metatables are out of reach", function()
  t.equal(r.printed "print(getmetatable('') or getmetatable(m) or getmetatable(m.x) or getmetatable(_G))", "nil")
  t.fails(r.run "setmetatable(m, {})", 1, "r.lua:2:", "protected")
  t.equal(r.printed "local mt = {} print(getmetatable(setmetatable({}, mt)) == mt)", "true")
end)

t.case("a recipe can add string methods, but changes nothing that the library calls", function()
  t.equal(r.printed "function string.twice(s) return s .. s end print(('ab'):twice())", "abab")
  local code = "for _, t in ipairs { string, table, math } do for k in pairs(t) do t[k] = error end end\n"
    .. "m.mix, m.clamp = error, error return m.x:remap(0, 1, 0, 4):smoothstep(0, 4)"
  t.equal(r.values(r.run(code)), { 0.5 })
end)

t.case("a result's metatable is never run", function()
  local code = "return setmetatable({ a = m.x }, { __index = error, __pairs = error, __len = error, pbr = {} })"
  t.equal(r.values(r.run(code, "--only a")), { 0.5 })
end)

local function with_secret()
  local top = r.folder { ["secret.lua"] = "return 1", ["in/notes.txt"] = "return 1", ["in/sub/ok.lua"] = "return 0.75" }
  t.succeeds(t.mottle({ "render", "-e", "m.vec(1)", "--size", 2, "-o", "secret.png" }, top))
  t.succeeds(t.shell("ln -s ../secret.lua ../secret.png . && ln -s .. up && ln -s notes.txt notes.lua", top .. "/in"))
  return top, function(code, flags)
    t.write(top .. "/in/r.lua", 'local m = require "mottle" return ' .. code)
    return r.render("in/r.lua " .. (flags or ""), top)
  end
end

t.case("dots, absolute paths and links do not lead out of the recipe's folder", function()
  local top, run = with_secret()
  for _, stem in ipairs { "../secret", top .. "/secret", "secret", "up/secret", "sub/../../secret" } do
    for _, form in ipairs { "m.vec((require '%s'))", "m.use '%s'", "m.image '%s.png'" } do
      t.fails(run(form:format(stem)), 1, "r.lua:1:", "outside the sandbox")
    end
  end
  t.fails(run "require 'notes'", 1, "not Lua")
  t.fails(run "m.image('secret.png\\0')", 1)
  t.equal(r.values(run "m.vec((require 'up/in/sub/ok'))"), { 0.75 })
end)

t.case("a folder whose name starts like the recipe's is outside", function()
  local top, run = with_secret()
  t.write(top .. "/inner/x.lua", "return 1")
  t.fails(run "require '../inner/x'", 1, "outside the sandbox")
end)

t.case("a refusal does not tell whether the file exists", function()
  local top, run = with_secret()
  t.write(top .. "/there/x", "")
  for _, form in ipairs { "m.image '../%s/x'", "m.image '../%s/../in/none.png'" } do
    t.equal(run(form:format("there")).stderr, (run(form:format("never")).stderr:gsub("never", "there")))
  end
end)

t.case("--path and --set open what they name, and no more", function()
  local _, run = with_secret()
  t.equal(r.values(run("m.image '../secret.png'", "--path .")), { 1 })
  t.equal(r.values(run("m.image(m.param('file', 'none'))", "--set file=secret.png")), { 1 })
  t.fails(run "m.image(m.param('file', '../secret.png'))", 1, "outside the sandbox")
  t.fails(run("m.param('file', '') and require '../secret'", "--set file=secret.png"), 1, "outside the sandbox")
end)

t.case("a built-in recipe's run reads nothing from the working folder", function()
  local folder = r.folder { ["mottle.lua"] = "error 'mine'" }
  t.succeeds(r.render("bricks --only height", folder))
end)

t.case("an output's name cannot leave the output folder", function()
  local top = r.folder { ["in/keep"] = "" }
  t.fails(t.mottle({ "render", "-e", "{ ['/../../x'] = m.x }", "--size", 1 }, top .. "/in"), 1)
  t.equal({ t.list(top), t.list(top .. "/in") }, { { "in" }, { "keep" } })
end)

t.case("print goes to standard error, and cannot drive the terminal", function()
  local result = r.run "print('a\\27[2J', 1) return m.x"
  t.equal({ r.values(result), result.stderr }, { { 0.5 }, "a?[2J\t1\n" })
  t.fails(r.run "error('\\27]0;x\\7')", 1, "?]0;x?")
end)
