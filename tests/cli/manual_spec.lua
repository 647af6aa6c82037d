-- Help and the reference, which both come from the descriptions.
local catalog = require "mottle.manual.catalog"
local help = require "mottle.manual.help"
local reference = require "mottle.manual.reference"
local t = require "spec"

t.case("every function is described once, with help", function()
  local seen = {}
  for _, description in ipairs(catalog.all()) do
    local name = catalog.name(description)
    t.ok(not seen[name] and description.help:find "%.$", name)
    seen[name] = true
    t.ok(not description.example or catalog.run_example(description) ~= nil or description.picture == false, name)
    t.contains(help.text(name), description.name)
  end
  for name in pairs(require "mottle") do
    t.ok(seen[name], name)
  end
end)

t.case("help gives the call, the options and their defaults", function()
  local text = t.succeeds(t.mottle { "help", "fbm" })
  for _, part in ipairs { "f:fbm { ... }", "persistence", "default 0.5", "Example:" } do
    t.contains(text, part)
  end
  t.equal({ help.text "m.fbm", (help.text "f:fbm") }, { text, text })
  t.contains(select(2, help.text "voronio"), "did you mean voronoi?")
end)

t.case("the reference is up to date", function()
  local advice = " is stale: run `mottle run docs/reference/generate.lua`"
  local fresh, kept = t.tempdir(), t.root .. "/docs/reference/"
  t.succeeds(t.mottle({ "run", kept .. "generate.lua", fresh }, t.root))
  for name in pairs(reference.pages()) do
    t.ok(t.read(fresh .. "/" .. name) == t.read(kept .. name), name .. advice)
  end
  t.equal(t.list(kept .. "pictures"), t.list(fresh .. "/pictures"), "the set of pictures" .. advice)
  -- Pixels and not bytes, which may change with the deflate library.
  local function signatures(folder)
    return t.succeeds(t.shell([[identify -format '%f %#\n' *.png]], folder .. "/pictures"))
  end
  local old = signatures(kept)
  for line in signatures(fresh):gmatch "[^\n]+" do
    t.ok(old:find(line, 1, true), line:match "%S+" .. advice)
  end
end)
