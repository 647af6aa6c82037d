local r = require "recipes"
local t = require "spec"

-- Evaluates a JavaScript expression over `json`, which an outside parser has read.
local function query(text, expression)
  local script = "const json = JSON.parse(process.argv[1]); process.stdout.write(String(" .. expression .. "))"
  return t.succeeds(t.shell { "node", "-e", script, text })
end

t.case("--help and --version succeed, and no command is a usage error", function()
  t.ok(t.succeeds(t.mottle "--version"):find("^mottle %d+%.%d+%.%d+\n$"))
  local help = t.succeeds(t.mottle "--help")
  for _, name in ipairs { "render", "info", "sheet", "preview", "list", "help", "new", "run" } do
    t.contains(help, "\n  " .. name)
    t.contains(t.succeeds(t.mottle { name, "--help" }), "Usage: mottle " .. name)
  end
  t.contains(t.succeeds(t.mottle "help run"), "the one trusted door")
  t.fails(t.mottle "", 2, "Usage")
end)

t.case("a wrong command line exits with 2, says why, and writes nothing", function()
  local folder = t.tempdir()
  for line, wanted in pairs {
    ["rendr x"] = "did you mean render",
    ["x.lua"] = "mottle render x.lua",
    ["render"] = "name a recipe",
    ["render a b"] = 'unexpected argument "b"',
    ["render a -e m.x"] = "not both",
    ["render -e m.x -e m.y"] = "only once",
    ["render -e m.x --sise 4"] = "did you mean --size",
    ["render -e m.x --size"] = "--size needs a value",
    ["render -e m.x --size 0"] = "--size must be",
    ["render -e m.x --dither=no"] = "--dither takes no value",
    ["render -e m.x --path nowhere"] = "must be a folder",
    ["render -e m.x --json -o -"] = "standard output",
    ["render -e m.x --isa " .. (require("mottle.native.core").isas[2] == "neon" and "avx2" or "neon")] = "cannot run",
    ["render -e m.x --seeds 1..2"] = "--seeds",
    ["info -e m.x -o x.png"] = "-o",
    ["info -e m.x --dither"] = "does not apply",
    ["list all"] = "unexpected",
    ["new"] = "needs NAME",
    ["run"] = "needs SCRIPT",
    ["completion csh"] = "bash, zsh, fish",
  } do
    t.fails(t.mottle(line, folder), 2, wanted)
  end
  t.equal(t.list(folder), {})
end)

t.case("a recipe that is missing exits with 1", function()
  t.fails(t.mottle "render briks", 1, "did you mean bricks")
  t.fails(t.mottle "render /nowhere/x.lua", 1, "/nowhere/x.lua")
  t.fails(t.mottle "render /", 1, "is a folder")
  t.fails(t.mottle "run /nowhere/x.lua", 1, "cannot read")
end)

t.case("a full standard output is a failure", function()
  if t.exists "/dev/full" then t.fails(t.mottle "list >/dev/full", 1, "standard output") end
end)

t.case("flags take the usual spellings, in any place", function()
  local folder = r.folder { ["-r.lua"] = "return require('mottle').x" }
  t.equal(#t.succeeds(t.mottle("render --size=3X2 --seed -1 -o- --format R32 -- -r.lua", folder)), 24)
end)

t.case("a value stays the text that it was", function()
  t.equal(r.printed("print(m.param('a', ''))", "--set 'a=!#:+ !#. $x' --seed 1"), "!#:+ !#. $x")
end)

t.case("render names its output after the recipe, and is quiet when asked", function()
  local folder = r.folder { ["sub/My Sky.LUA"] = "return require('mottle').x", ["bricks/keep"] = "" }
  local result = t.mottle({ "render", "sub/My Sky.LUA", "--size", 2 }, folder)
  t.equal(result, { status = 0, stdout = "", stderr = "wrote My Sky.png (2 x 2)\n" })
  result = t.mottle("render bricks --size 2 --quiet --only albedo --only height", folder)
  t.equal(result, { status = 0, stdout = "", stderr = "" })
  t.equal(t.list(folder), { "My Sky.png", "bricks", "bricks_albedo.png", "bricks_height.png", "sub" })
end)

t.case("render --json lists the files", function()
  local folder = t.tempdir()
  local words = { "render", "-e", "{ a = m.x, b = m.y }", "--size", "3x2", "-o", 'é "q".png', "--json" }
  local listed = query(t.succeeds(t.mottle(words, folder)), "json.outputs.map(o => [o.path, o.width, o.bytes])")
  local a, b = 'é "q"_a.png', 'é "q"_b.png'
  t.equal(listed, ("%s,3,%d,%s,3,%d"):format(a, #t.read(folder .. "/" .. a), b, #t.read(folder .. "/" .. b)))
end)

local MEASURED = [[
  m.canvas { size = { 4, 2 }, frames = 2 }
  local k = m.param("k", 1, { min = 0, max = 9, doc = "Slope \"\n\xff" })
  return { ramp = m.x * k, pair = m.vec(m.t, -1) }]]

t.case("info measures each output", function()
  local text = t.succeeds(t.mottle { "info", "-e", MEASURED, "--set", "k=2" }):gsub(" +", " ")
  t.contains(text, "4 x 2, tile none, 2 frames")
  t.contains(text, "k 2 (default 1) a number from 0 to 9 Slope")
  t.contains(text, "ramp 1 0.2500 1.7500 1.0000 50%")
end)

t.case("info --json is JSON, whatever the recipe's text", function()
  local text = t.succeeds(t.mottle { "info", "-e", MEASURED, "--frame", 1, "--json" })
  t.equal(query(text, "json.params[0].doc"), 'Slope "\n?')
  t.equal(query(text, "[json.canvas.width, json.params[0].max]"), "4,9")
  local outputs = query(text, "json.outputs.map(o => [o.name, o.min, o.max, o.mean, o.clipped])")
  t.equal(outputs, "pair,-1,0.5,-0.25,0.5,ramp,0.125,0.875,0.5,0")
end)

t.case("list gives every built-in recipe, name first", function()
  local listed, expected = {}, {}
  for name in t.succeeds(t.mottle "list"):gmatch("(%S+) +%S[^\n]*\n") do listed[#listed + 1] = name .. ".lua" end
  for _, file in ipairs(t.list(t.root .. "/scripts/recipes")) do expected[#expected + 1] = file:match(".*%.lua$") end
  t.equal(listed, expected)
  t.equal(query(t.succeeds(t.mottle "list --json"), "json.length"), tostring(#expected))
end)

t.case("help shows a function, or suggests one", function()
  t.contains(t.succeeds(t.mottle "help fbm"), "lacunarity")
  t.contains(t.succeeds(t.mottle "help"), "voronoi")
  t.fails(t.mottle "help vornoi", 2, "did you mean voronoi")
end)

t.case("new writes a recipe that renders, and overwrites nothing", function()
  local folder = t.tempdir()
  t.succeeds(t.mottle("new art/sky", folder))
  t.succeeds(t.mottle("render art/sky.lua --size 16", folder))
  local stubs = query(t.read(folder .. "/art/.luarc.json"), "json['workspace.library']")
  t.contains(t.read(folder .. "/art/" .. stubs), "perlin")
  local written = { "sky.lua", ".luarc.json", stubs }
  for _, name in ipairs(written) do t.write(folder .. "/art/" .. name, "mine") end
  t.fails(t.mottle("new art/sky.lua", folder), 1, "already exists")
  t.succeeds(t.mottle("new art/sea", folder))
  for _, name in ipairs(written) do t.equal(t.read(folder .. "/art/" .. name), "mine") end
end)

t.case("bash completes commands, flags, choices and recipes", function()
  local script = t.write(t.tempdir() .. "/mottle.bash", t.succeeds(t.mottle "completion bash"))
  for words, expected in pairs {
    ["ren"] = "render",
    ["render --flip"] = "--flip-y",
    ["sheet --swe"] = "--sweep",
    ["render x --engine un"] = "unity unreal",
    ["info bric"] = "bricks",
    ["help voro"] = "voronoi",
  } do
    local line = 'source %s; COMP_WORDS=(mottle %s); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); '
      .. '_mottle; echo "${COMPREPLY[*]}"'
    t.equal(t.succeeds(t.shell({ "bash", "-c", line:format(script, words) }, t.tempdir())), expected .. "\n")
  end
end)

t.case("the man page formats without a warning, and it and the manual have every flag", function()
  local page = t.mottle "man | groff -man -ww -Tascii -P-cbou -rLL=200n"
  t.equal(page.stderr, "")
  local manual = t.read(t.root .. "/docs/command-line.md")
  for _, command in ipairs(require("mottle.cli.commands").listed()) do
    for _, flag in ipairs(require("mottle.cli.flags").of(command)) do
      t.contains(page.stdout, "--" .. flag.long)
      t.ok(manual:find("--" .. flag.long, 1, true), "docs/command-line.md lacks --" .. flag.long)
    end
  end
end)
