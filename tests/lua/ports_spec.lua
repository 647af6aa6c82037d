local m = require "mottle"
local t = require "spec"

local function each_row(name, check)
  local count = 0
  for line in t.read("tests/data/ports/" .. name):gmatch "\n([^\n]+)" do
    local row = {}
    for word in line:gmatch "%S+" do
      row[#row + 1] = tonumber(word)
    end
    check(line, table.unpack(row))
    count = count + 1
  end
  t.ok(count > 50, "rows read")
end

t.case("classic_perlin matches three.js", function()
  local noise = m.classic_perlin {}
  t.near(noise:sample(3.14, 42, 7), 0.136919959, 1e-5)
  each_row("improved-perlin.tsv", function(line, x, y, z, value)
    t.near(noise:sample(x, y, z), value, 1e-4, line)
  end)
end)

t.case("p5_noise matches p5.js", function()
  each_row("p5-noise.tsv", function(line, seed, octaves, falloff, x, y, z, value)
    local noise = m.p5_noise { seed = seed, octaves = octaves, falloff = falloff }
    t.near(noise:sample(x, y, z), value, 1e-4, line)
  end)
end)

t.case("opensimplex matches the Python package", function()
  each_row("opensimplex-2d.tsv", function(line, seed, x, y, value)
    t.near(m.opensimplex({ seed = seed }):sample(x, y), value, 1e-4, line)
  end)
end)

t.case("frequency and offset only move the point, and reseeding changes nothing", function()
  for _, name in ipairs { "classic_perlin", "p5_noise", "opensimplex" } do
    local moved = m[name] { frequency = { 2, 3 }, offset = { 0.5, 0.25 } }
    t.near(moved:reseed(5):sample(1.2, 0.7), m[name]({}):sample(3.4, 2.85), 1e-6, name)
  end
end)
