local r = require "recipes"
local t = require "spec"

local M = 'local m = require "mottle"\n'

t.case("mistakes are reported at their line", function()
  t.fails(r.run "m.perlin {}", 1, "r.lua returns nothing")
  t.fails(r.run "local height = m.x\nreturn hieght", 1, "r.lua:3:", "undefined variable 'hieght'")
  t.fails(r.run "return perlin {}", 1, "r.lua:2:", "did you mean m.perlin?")
  t.fails(r.run "return mtah.pi", 1, "did you mean math?")
  t.fails(r.run "return m.perlin { frequncy = 4 }", 1, "r.lua:2:", "perlin", "did you mean frequency")
  t.fails(r.run "return m:perlin {}", 1, "r.lua:2:", "with a dot")
  t.fails(r.run "return 1 +", 1, "r.lua:2:")
  t.fails(r.run "return m.sketch {}", 1, ":field()")
  t.fails(r.run "error({})", 1, "r.lua:2:")
  t.fails(r.render("r.lua", r.folder { ["r.lua"] = "return m.x" }), 1, 'require "mottle"')
end)

t.case("a global that was assigned can be read, even as nil", function()
  t.equal(r.printed "a, b = 1, nil print(a, b)", "1\tnil")
end)

t.case("-e takes an expression or statements", function()
  t.equal(r.values(r.render "-e 'm.x * 3'"), { 1.5 })
  t.equal(r.values(r.render "-e 'local k = 4 return m.x * k'"), { 2 })
  t.fails(r.render "-e 'm.perlin { frequncy = 1 }'", 1, "-e:1:")
  t.fails(r.render "-e 'm.perlin { frequency = }'", 1, "-e:1:", "near '}'")
end)

t.case("flags override the canvas, and sample follows both", function()
  local code = "m.canvas { size = { 4, 2 }, tile = 'xy' } "
    .. "local f = m.perlin { frequency = 3.3 } print(f:sample(0.125, 0.125)) return f"
  local folder, seen = r.folder { ["r.lua"] = M .. code }, {}
  for flags, count in pairs { [""] = 8, ["--seed 3"] = 8, ["--tile none"] = 8, ["--size 4x3"] = 12 } do
    local result = t.mottle("render r.lua --format r32 -o - " .. flags, folder)
    local values = r.values(result)
    t.equal(#values, count)
    t.near(values[1], tonumber(result.stderr), 1e-7, flags)
    t.ok(not seen[values[1]], flags)
    seen[values[1]] = true
  end
end)

t.case("sample follows the frame", function()
  t.equal(r.values(r.run("return function() return m.vec((m.t:sample(0))) end", "--frames 4")), { 0, 0.25, 0.5, 0.75 })
end)

local PARAMS = [[
  print(m.param("wear", 0.5, { min = 0, max = 1 }), m.param("rows", 8, { integer = true }), m.param("wet", true),
    m.param("kind", "a", { choices = { "a", "b" } }), m.param("label", ""))
  return m.color(m.param("tint", "#f00"))]]

t.case("--set gives each type of parameter its value", function()
  local plain = r.run(PARAMS)
  t.equal({ plain.stderr, r.values(plain) }, { "0.5\t8\ttrue\ta\t\n", { 1, 0, 0 } })
  local set = r.run(PARAMS, "--set wear=1e-1 --set rows=3.0 --set wet=FALSE --set kind=b --set label=a=1")
  t.equal(set.stderr, "0.1\t3\tfalse\tb\ta=1\n")
  for _, text in ipairs { "'#00FF00'", "0f0", "0,1,0" } do
    t.equal(r.values(r.run(PARAMS, "--set tint=" .. text)), { 0, 1, 0 })
  end
end)

t.case("--set refuses what a parameter cannot take", function()
  for setting, wanted in pairs {
    ["wear=2"] = "from 0 to 1",
    ["wear=0,5"] = "a number",
    ["wear=nan"] = "a number",
    ["wear="] = "a number",
    ["rows=1e999"] = "whole number",
    ["rows=2.5"] = "whole number",
    ["wet=maybe"] = "true or false",
    ["kind=c"] = "one of a, b",
    ["tint=red"] = "colour",
    ["waer=1"] = "(did you mean wear?); its parameters are wear, rows, wet, kind, label, tint",
    ["wear"] = "NAME=VALUE",
  } do
    t.fails(r.run(PARAMS, "--set " .. setting), 2, "--set", wanted)
  end
  t.fails(r.run("pcall(m.param, 'n', 1) return m.x", "--set n=x"), 2, "n must be a number")
end)

t.case("a parameter's declaration is checked", function()
  for code, wanted in pairs {
    ["m.param('a', 2, { max = 1 })"] = "the default of a",
    ["m.param('a', 0 / 0)"] = "the default of a",
    ["m.param('a', {})"] = "the default of a",
    ["m.param('a', 'x', { min = 0 })"] = "need a number",
    ["m.param('a', 1, { choices = { 1, 'x' } })"] = "choices",
    ["m.param('a=b', 1)"] = "must be a word",
    ["m.param('a', 1) m.param('a', 2)"] = "declared twice",
  } do
    t.fails(r.run(code), 1, "r.lua:2:", wanted)
  end
end)

local LEVEL = M .. "m.canvas { size = 7 } return m.vec(m.param('level', 1, { max = 5 }))"

t.case("use runs a recipe afresh with each set of values", function()
  local folder = r.folder {
    ["level.lua"] = LEVEL,
    ["r.lua"] = M .. "m.canvas { size = 1 } local k = m.param('level', 0) return m.vec(m.use 'level', "
      .. "m.use('level.lua', { level = 2 }), m.use('level', { level = m.x }), k)",
  }
  t.equal(r.values(t.mottle("render r.lua --format r32 -o - --set level=4", folder)), { 1, 2, 0.5, 4 })
end)

t.case("use hands over a result as it is", function()
  local folder = r.folder { ["deep.lua"] = "return setmetatable({ { { { 2 } } } }, { __index = { k = 3 } })" }
  t.equal(r.values(r.render([[-e 'm.vec(m.use("deep")[1][1][1][1], m.use("deep").k)']], folder)), { 2, 3 })
end)

t.case("use names the cause and the caller's line", function()
  local folder = r.folder {
    ["level.lua"] = LEVEL,
    ["a.lua"] = M .. "return m.use 'b'",
    ["b.lua"] = M .. "return m.use 'a'",
  }
  t.fails(r.render("a.lua", folder), 1, "b.lua:2:", "cycle: a.lua -> b.lua -> a.lua")
  t.fails(r.render([[-e 'm.use("level", { levle = 1 })']], folder), 1, "-e:1:", "its parameters are level")
  t.fails(r.render([[-e 'm.use("level", { level = 6 })']], folder), 1, "-e:1:", "at most 5, not 6")
  t.fails(r.render([[-e 'm.use "briks"']], folder), 1, "-e:1:", "did you mean bricks")
end)

t.case("use looks beside the caller, then on --path, then in the library", function()
  local function constant(value) return M .. "return { height = m.vec(" .. value .. ") }" end
  local folder = r.folder { ["a/r.lua"] = M .. "return m.use('bricks').height", ["lib/bricks.lua"] = constant(2) }
  local built_in = r.values(r.render("a/r.lua", folder))
  t.ok(built_in[1] <= 1)
  t.equal(r.values(r.render("a/r.lua --path lib", folder)), { 2 })
  t.equal(r.values(r.render("bricks --path lib --only height", folder)), { 2 })
  t.write(folder .. "/a/bricks.lua", constant(3))
  t.equal(r.values(r.render("a/r.lua --path lib", folder)), { 3 })
  t.write(folder .. "/a/bricks.lua", M .. "return m.use 'bricks'")
  t.equal(r.values(r.render("a/r.lua", folder)), built_in)
end)

t.case("require finds modules beside the recipe, once, from any working folder", function()
  local folder = r.folder {
    ["r.lua"] = M .. "return m.vec(require('a.b').n, require 'c', require 'a.b' == require 'a.b' and 1 or 0)",
    ["a/b.lua"] = "return { n = 2 }",
    ["c/init.lua"] = "return 3",
    ["loop.lua"] = "require 'loop'",
    ["bad.lua"] = "\nreturn require('mottle').perlin { sed = 1 }",
  }
  t.equal(r.values(r.render(t.quote(folder .. "/r.lua"), "/")), { 2, 3, 1 })
  t.fails(r.render("-e 'require \"loop\"'", folder), 1, "loop.lua:1:", "cycle")
  t.fails(r.render("-e 'require \"bad\"'", folder), 1, "bad.lua:2:", "did you mean seed")
end)

t.case("files are read as people save them", function()
  local BOM = "\xef\xbb\xbf"
  for _, start in ipairs { "", BOM, "#!/usr/bin/env mottle\n", BOM .. "#!mottle\n" } do
    for _, line_end in ipairs { "\n", "\r\n", "\r" } do
      local function saved(text) return (start .. text):gsub("\n", line_end) end
      local folder = r.folder {
        ["mes recettes/été.LUA"] = saved(M .. "-- caf\xe9\nreturn m.vec(require 'aidé', #[[a\nb]])\n"),
        ["mes recettes/aidé.lua"] = saved "return 0.25\n",
        ["bad.lua"] = saved "\nerror 'here'",
      }
      t.equal(r.values(r.render("'mes recettes/été.LUA'", folder)), { 0.25, 3 })
      t.fails(r.render("bad.lua", folder), 1, start:find("#") and "bad.lua:3:" or "bad.lua:2:")
    end
  end
end)

t.case("a UTF-16 recipe is named as such", function()
  local little, big = (M):gsub(".", "%0\0"), (M):gsub(".", "\0%0")
  for _, text in ipairs { "\xff\xfe" .. little, "\xfe\xff" .. big, little, big } do
    t.fails(r.render("r.lua", r.folder { ["r.lua"] = text }), 1, "r.lua", "UTF-16", "UTF-8")
  end
end)

t.case("a locale with a decimal comma changes nothing", function()
  local folder = t.tempdir()
  t.succeeds(t.shell("localedef -i de_DE -f ISO-8859-1 ./de_DE", folder))
  local german = "LOCPATH=" .. t.quote(folder) .. " LC_ALL=de_DE "
  t.equal(t.succeeds(t.shell(german .. "env printf %.1f 1")), "1,0")
  local words = [[ render -e 'print(0.5) return m.x * m.param("k", 1.5)' --set k=2.5 --size 1 --format r32 -o -]]
  local result = t.shell(german .. t.quote(t.binary) .. words)
  t.equal({ r.values(result), result.stderr }, { { 1.25 }, "0.5\n" })
end)

t.case("a recipe can come from a pipe, or through a link", function()
  local folder = r.folder { ["real/r.lua"] = M .. "return m.vec((require 'k'))", ["real/k.lua"] = "return 2" }
  t.succeeds(t.shell("ln -s real/r.lua link.lua", folder))
  t.equal(r.values(r.render("link.lua", folder)), { 2 })
  local line = "echo 'return require(\"mottle\").x' | " .. t.quote(t.binary)
    .. " render /dev/stdin --size 1 --format r32 -o -"
  t.equal(r.values(t.shell(line)), { 0.5 })
end)

t.case("an output never replaces the recipe or a module", function()
  local folder = r.folder { ["r.lua"] = M .. "return m.vec((require 'k'))", ["k.lua"] = "return 1" }
  for _, name in ipairs { "r.lua", "k.lua" } do
    local before = t.read(folder .. "/" .. name)
    t.fails(t.mottle("render r.lua --format png -o " .. name, folder), 1, name)
    t.equal(t.read(folder .. "/" .. name), before)
  end
end)

t.case("a used material is the one that renders by its name, unless the canvas decides", function()
  local function albedo(recipe) return t.succeeds(r.render(recipe .. " --size 24x16 --only albedo")) end
  t.ok(albedo [[-e 'm.use "rock"']] == albedo "rock")
  t.ok(albedo [[-e 'm.canvas { tile = "none" } return m.use "rock"']] == albedo "rock --tile none")
  t.ok(albedo "rock" ~= albedo "rock --tile none")
end)

t.case("the user's own recipe goes before a built-in one of that name", function()
  t.equal(r.values(r.render("marble", r.folder { ["marble.lua"] = M .. "return m.x" })), { 0.5 })
end)

t.case("a recipe that samples a changing field runs for each frame", function()
  t.equal(r.values(r.run("return m.vec(m.t:sample(0))", "--frames 4")), { 0, 0.25, 0.5, 0.75 })
  t.equal(r.values(r.run("m.canvas { frames = 4 } return m.vec(m.t:pixels(1):get(0, 0))", "--frame 3")), { 0.75 })
  local looped = "m.perlin {}:loop {}"
  t.near(
    r.values(r.run("return m.vec(" .. looped .. ":sample(0.5, 0.5))", "--frames 3")),
    r.values(r.run("return " .. looped, "--frames 3"))
  )
  t.equal(r.printed("print(m.x:sample(1))", "--frames 3"), "1.0")
  t.equal(r.printed("m.lattice {}:sample(0) print 'once'", "--frames 3"), "once")
end)

t.case("pixels reads the slice that is drawn", function()
  t.equal(
    r.values(r.run("return m.vec(m.perlin {}:pixels(1):get(0, 0))", "--slices 1")),
    r.values(r.run("return m.perlin {}", "--slices 1"))
  )
end)

t.case("a region keeps its shape unless a size is given", function()
  local line = "render -e 'm.canvas { size = 8 } return m.x' --format r32 -o - --region 0,0,0.5,2"
  t.equal({ #r.values(t.mottle(line)), #r.values(t.mottle(line .. " --size 3")) }, { 2 * 8, 3 * 3 })
end)

t.case("a file named in --set is an input even if it is not read", function()
  local folder = r.folder { ["r.lua"] = M .. 'm.param("photo", "") return m.x', ["r.png"] = "kept" }
  t.fails(t.mottle("render r.lua --size 1 --set photo=r.png", folder), 1, "would overwrite the input")
  t.equal(t.read(folder .. "/r.png"), "kept")
end)

t.case("slips that Lua words badly get advice", function()
  t.fails(r.run "return m.perlin", 1, "call it, as in m.perlin {}")
  t.fails(r.run "return math.sin(m.x)", 1, "r.lua:2:", "use m.sin")
  t.fails(r.run "local\u{a0}a = 1", 1, "r.lua:2:", "no-break space")
  t.fails(r.run "\n\nreturn m.color(\u{201c}#fff\u{201d})", 1, "r.lua:4:", "curly quote")
  t.fails(r.run "return m.x:fbm { octaves = 2.5 }", 1, "integer = true")
  t.fails(r.run "return m.x:blur(m.t)", 1, "f:sample(x, y)")
end)

t.case("info reports a count's whole step, and a seam", function()
  local code = 'm.param("n", 3, { min = 1, max = 8 }) m.param("gain", 1, { min = 0, max = 2 }) return m.x'
  local json = t.succeeds(t.mottle { "info", "-e", code, "--size", "8", "--tile", "x", "--json" })
  t.equal(select(2, json:gsub('"step"', "")), 1)
  t.contains(json, '"seam"')
end)
