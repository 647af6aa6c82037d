-- The editor stubs, as lua-language-server reads them.
local catalog = require "mottle.manual.catalog"
local t = require "spec"

-- What lua-language-server finds in a user's folder, as "file:line" for each warning.
local function warnings(files)
  local folder, found = t.tempdir(), {}
  t.succeeds(t.mottle("new starter", folder))
  for name, text in pairs(files) do
    t.write(folder .. "/" .. name, text)
  end
  local command = "lua-language-server --check . --checklevel Warning --check_format pretty"
  local report = t.shell(command .. " --logpath .log --metapath " .. t.quote(t.tempdir()), folder).stdout
  for place in report:gsub("\27%[[%d;]*m", ""):gmatch "([%w_]+%.lua:%d+):%d+ %[" do
    found[place] = true
  end
  return found
end

t.case("the stubs accept every example, and catch misspelt names and wrong options", function()
  local mistakes = {
    "m.prelin {}",
    "m.perlin { frequncy = 4 }",
    'm.perlin { fade = "cubc" }',
    'm.perlin {}:fbm { octaves = "six" }',
    "print((1 - m.perlin {} * 2):fmb {})",
    "print(m.voronoi {}:scale(2).hsah)",
  }
  local files, expected = { ["mistakes.lua"] = 'local m = require "mottle"\n' .. table.concat(mistakes, "\n") }, {}
  files["fine.lua"] = 'local m = require "mottle"\nreturn m.plot { { m.vary {}.g:abs(), label = "green" } }'
  for line = 2, #mistakes + 1 do
    expected["mistakes.lua:" .. line] = true
  end
  for _, description in ipairs(catalog.all()) do
    local name = "example_" .. catalog.name(description):gsub(":", "_") .. ".lua"
    files[name] = description.example and 'local m = require "mottle"\n' .. catalog.example_source(description)
  end
  for _, folder in ipairs { "examples", "scripts/recipes" } do
    for _, file in ipairs(t.list(folder)) do
      files[folder:match "%a+$" .. "_" .. file] = t.read(folder .. "/" .. file)
    end
  end
  t.equal(warnings(files), expected)
end)
