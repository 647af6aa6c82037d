local fields = require "fields"
local m = require "mottle"
local t = require "spec"

local at, draw = fields.at, fields.draw

local function coverage(field, side, samples)
  return fields.summary(field, { width = side, height = side, samples = samples }).mean
end

t.case("patterns cover the areas that geometry gives, even in few pixels", function()
  t.near(coverage(m.circle { radius = 0.3 }, 37), math.pi * 0.09, 2e-3)
  t.near(coverage(m.box { size = { 0.6, 0.3 }, round = 0.1 }, 67), 0.18 - (4 - math.pi) * 0.01, 2e-3)
  t.near(coverage(m.checker { frequency = 6 }, 37), 0.5, 1e-3)
  t.near(coverage(m.stripes { frequency = 5, width = 0.3 }, 37), 0.3, 1e-3)
  t.near(coverage(m.stripes { frequency = 5, width = 0.9 }, 37), 0.9, 1e-3)
  t.near(coverage(m.bricks { frequency = { 2, 4 }, gap = 0.2 }, 101), 0.9 * 0.8, 5e-3)
  t.near(coverage(m.hexagons { frequency = 20, gap = 0.2 }, 400), 0.8 * 0.8, 5e-3)
  for _, solid in ipairs { m.bricks { gap = 0 }, m.hexagons { gap = 0 }, m.stripes { width = 1 } } do
    t.equal(coverage(solid, 37), 1)
  end
  t.equal(coverage(m.stripes { width = 0 } + m.circle { radius = 0 } + m.box { size = 0 }, 37), 0)
end)

t.case("a line half a pixel wide stays whole", function()
  local line = m.box { size = { 0.5 / 64, 4 } }:rotate(7, { center = { 0.5, 0.5 } })
  local hard = (m.x - 0.4 - m.y * 0.12):abs():step(0.25 / 64):invert()
  for _, case in ipairs { { line, 1 }, { line, 4 }, { hard, 4 } } do
    local values = draw(case[1], { width = 64, height = 64, samples = case[2] })
    for row = 0, 63 do
      t.near(fields.mean(table.move(values, row * 64 + 1, row * 64 + 64, 1, {})) * 64, 0.5, 0.13)
    end
  end
end)

t.case("a stretched pattern's edges stay one pixel wide", function()
  for _, name in ipairs { "bricks", "hexagons", "checker", "stripes", "circle", "box" } do
    local stretched = m[name] {}:scale(1, 0.2, { center = { 0.5, 0.5 } })
    local row = draw(stretched, { width = 201, height = 1, aspect = 1, region = { 0, 0.535, 1, 1 / 201 } })
    local crisp = fields.share_unlike(row, draw(m.vec(0.5), { width = 201, height = 1 }), 0.49)
    t.ok(crisp > 0.95, name)
  end
end)

t.case("bricks and checkers lie where they should", function()
  local wall = m.bricks { frequency = { 2, 4 } }
  t.near(at(m.vec(wall.u, wall.v, wall.center), 0.1, 0.2), { 0.2, 0.8, 0.25, 0.125 })
  t.near(at(m.vec(wall.u, wall.v, wall.center), 0.1, 0.3), { 0.7, 0.2, 0, 0.375 })
  t.near(draw(m.checker { frequency = 2 }, 2), { 0, 1, 1, 0 })
end)

local CELLS = {
  voronoi = m.voronoi { frequency = 5 },
  squared = m.voronoi { frequency = 5, metric = "squared" },
  lattice = m.lattice { frequency = { 2, 5 } },
  bricks = m.bricks { frequency = { 2, 5 }, jitter = 0.5, offset = { 0.13, 0.4 } },
  hexagons = m.hexagons { frequency = 5 },
  stretched = m.hexagons { frequency = { 5, 3 } },
  checker = m.checker { frequency = 5 },
  stripes = m.stripes { frequency = 5, angle = 25, offset = { 0.13, 0.4 } },
}

t.case("edge is a true distance, so a threshold gives lines of even width", function()
  math.randomseed(4)
  for name, cells in pairs(CELLS) do
    local edge, hash = cells.edge, cells.hash
    for _ = 1, 40 do
      local x, y = math.random(), math.random()
      local distance, own = edge:sample(x, y) / 5, hash:sample(x, y)
      local function leaves_cell(radius)
        for turn = 0, m.tau, m.tau / 64 do
          if hash:sample(x + radius * math.cos(turn), y + radius * math.sin(turn)) ~= own then
            return true
          end
        end
      end
      t.ok(not leaves_cell(distance * 0.98) and leaves_cell(distance * 1.02 + 1e-5), name)
    end
  end
end)

t.case("a field read at center is constant per cell, and center is in the cell", function()
  local all = { scatter = m.scatter { frequency = 5 } }
  for name, cells in pairs(CELLS) do
    all[name] = cells
  end
  for name, cells in pairs(all) do
    local hashes, values, seen = draw(cells.hash, 48), draw(m.perlin { frequency = 9 }:at(cells.center), 48), {}
    for i, hash in ipairs(hashes) do
      seen[hash] = seen[hash] or values[i]
      t.ok(hash == 0 or math.abs(values[i] - seen[hash]) < 1e-5, name)
    end
    t.ok(name == "scatter" or fields.share_unlike(draw(cells.hash:at(cells.center), 48), hashes, 0) == 0, name)
  end
end)

t.case("scatter cuts no stamp off, whatever its size, turn and jitter", function()
  -- Added up, whole stamps have a mean that their size alone decides.
  for _, options in ipairs {
    { size = 0.5 }, { size = 1, rotation = 0 }, { size = 1.4 }, { size = 2, jitter = 0, rotation = 0 },
    { size = 1.1, jitter = 0.4 }, { size = 1, angle = 45, rotation = 0 },
  } do
    options.overlap, options.frequency = "add", 4
    local stamps = m.box { size = 0.9 }:scatter(options)
    local mean = fields.summary(stamps, { width = 256, height = 256, tile = "xy" }).mean
    t.near(mean / (0.81 * options.size ^ 2), 1, 0.005)
  end
end)

t.case("scatter turns, thins out and centres its stamps", function()
  local upright = m.x:scatter { frequency = 1, size = 1, jitter = 0, rotation = 0, angle = 90 }
  t.near(upright:sample(0.5, 0.2), 0.8, 1e-5)
  local function dots(density)
    return coverage(m.scatter { frequency = 60, size = 0.8, jitter = 0, density = density }, 300)
  end
  t.near(dots(0.3) / dots(1), 0.3, 0.03)
  t.equal(dots(0), 0)
  local wide = { width = 200, height = 50 }
  local discs = m.circle { radius = 0.4 }:scatter { frequency = 4, size = 1, jitter = 0 }
  t.near(fields.summary(discs, wide).mean, math.pi * 0.16, 0.01)
end)

t.case("coloured stamps are composited, not added", function()
  local glass = m.rgba(1, 0.5, 0.25, 0.5):scatter { frequency = 2, size = 2, jitter = 0, rotation = 0 }
  t.near(at(glass, 0.1, 0.1), { 1, 0.5, 0.25, 1 - 0.5 ^ 4 })
  local cards = m.rgb(m.x, m.y, 0):scatter { size = 1.5 }
  local seen = m.vec(cards.r - cards.u, cards.g - cards.v) * cards.edge:step(0.02)
  t.near(coverage(seen:abs():step(1e-4), 256), 0, 0.05)
end)

t.case("stamps are alike unless they vary", function()
  local function difference(vary)
    local stamps = m.perlin {}:scatter { frequency = 2, size = 1, jitter = 0, rotation = 0, vary = vary }
    return math.abs(stamps:sample(0.2, 0.3) - stamps:sample(0.7, 0.3))
  end
  t.near(difference(false), 0, 1e-5)
  t.ok(difference(true) > 0.01)
end)
