-- What the engine refuses to draw, and how it says why.
local r = require "recipes"
local t = require "spec"

local INFINITE = "local huge = m.exp(m.x * 400) * 1e30\n"

t.case("a NaN names its pixel, and the operation and line that made it", function()
  local text = INFINITE .. "local broken = huge - huge:abs()\nreturn m.mix(broken * 2, m.perlin {}, m.y):sin()"
  local folder = r.folder { ["r.lua"] = 'local m = require "mottle"\n' .. text, ["r.png"] = "old" }
  local result = t.mottle("render r.lua --size 100", folder)
  t.fails(result, 1, "r.lua:3:", "NaN")
  t.ok(result.stderr:find "pixel %(%d+, 0%)", result.stderr)
  t.equal(t.read(folder .. "/r.png"), "old")
end)

t.case("a NaN that a filter would spread is caught before it", function()
  t.fails(r.run(INFINITE .. "local broken = huge - huge:abs()\nreturn broken:blur(0.1)"), 1, "r.lua:3:", "filter")
end)

t.case("a NaN that a mask hides does no harm", function()
  t.equal(r.values(r.run(INFINITE .. "return m.select(m.x:step(2), huge - huge:abs(), 0.25)")), { 0.25 })
end)

t.case("a seam names its cause, line and border", function()
  local cases = {
    ["local f = m.perlin {}:rotate(30)"] = { "rotation", "left and right" },
    ["local f = m.y * m.perlin {}"] = { "coordinate", "top and bottom" },
    ["local f = m.sin(m.x * 7)"] = { "whole number of times" },
    ["local f = m.classic_perlin { frequency = 3.3 }"] = { "ported noises" },
    ["local f = (m.x * m.x):blur(0.05)"] = { "coordinate" },
  }
  for line, parts in pairs(cases) do
    local text = "local fine = m.circle {} * m.perlin {}\n" .. line .. "\nreturn fine + f"
    t.fails(r.run(text, "--tile xy"), 1, "r.lua:3:", "--allow-seams", table.unpack(parts))
    t.succeeds(r.run(text, "--tile xy --allow-seams"))
  end
end)

t.case("what matches across the border is no seam", function()
  for _, field in ipairs {
    "m.sin(m.x * m.tau * 3)", "m.circle {}", "m.perlin {}:rotate(90)", "(m.x - 0.5):abs()",
    "m.perlin {}:rotate(30) * m.circle {}", "m.scatter(m.box {}, {})",
  } do
    t.succeeds(r.run("return " .. field, "--tile xy"))
  end
end)

-- Under a cap on memory and time, so that a refusal that is not quick fails.
local function capped(text)
  local folder = r.folder { ["r.lua"] = 'local m = require "mottle"\n' .. text }
  local cap = t.sanitized and "" or "ulimit -v 2000000; ulimit -t 20; ulimit -s 1024; "
  return t.shell(cap .. t.quote(t.binary) .. " render r.lua --size 1 --format r32 -o -", folder)
end

t.case("a chain of 200,000 nodes builds, renders and is freed", function()
  -- Both ways of leaning, and one through the domain.
  for _, link in ipairs { "(f - 1):abs()", "m.max(m.y, f)", "f:translate(0, 0.001)" } do
    local count = link:find "abs" and 100000 or 200000
    local text = ("local f = m.x\nfor _ = 1, %d do f = %s end\nreturn f"):format(count, link)
    t.equal(r.values(capped(text)), { 0.5 }, link)
  end
end)

t.case("nested fractals past 1,000,000 operations are refused", function()
  local nest = ":fbm { octaves = 32, lacunarity = 1.01 }"
  t.fails(capped("return m.perlin {}" .. nest:rep(6)), 1, "r.lua:2:", "1,000,000 operations")
  t.equal(#r.values(capped("return m.perlin {}" .. nest:rep(2))), 1)
  t.fails(capped "return m.perlin {}:fbm { octaves = 33 }", 1, "octaves", "32")
end)

t.case("filters past their limits are refused", function()
  t.fails(capped "local f = m.perlin {}\nfor _ = 1, 2001 do f = f:blur(0.001) end\nreturn f", 1, "2,000 filter passes")
  local wide = "render -e 'm.perlin {}:blur(0.001)' --size 4096 --buffer-budget 16 -o /dev/null --format r32"
  t.fails(t.mottle(wide), 1, "blur", "16 MiB", "--buffer-budget")
end)
