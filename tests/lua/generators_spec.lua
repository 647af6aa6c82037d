-- What must hold for every generator and pattern.
local core = require "mottle.native.core"
local fields = require "fields"
local m = require "mottle"
local t = require "spec"

local draw, summary = fields.draw, fields.summary

local NOISES = { "perlin", "value", "simplex", "white", "voronoi", "wave", "lattice" }
local ALL = { "bricks", "hexagons", "checker", "stripes", "scatter", table.unpack(NOISES) }

-- Compares the canvas with its neighbours. A pixel exactly on a cell's border may fall either way.
local function repeats(field, label, width, height)
  local aspect = height / width
  local function tile(i, j)
    local region = { i + 0.0013, j * aspect + 0.0007, 1, aspect }
    return draw(field, { width = width, height = height, tile = "xy", region = region })
  end
  local home = tile(0, 0)
  t.ok(fields.share_unlike(home, tile(1, 0), 2e-3) < 0.002, label .. " in x")
  t.ok(fields.share_unlike(home, tile(-2, -1), 2e-3) < 0.002, label .. " in y")
  t.equal(core.find_seam({ width = width, height = height, tile = "xy" }, { field }), nil, label)
end

t.case("with no options each is a usable picture", function()
  for _, name in ipairs { "circle", "box", table.unpack(ALL) } do
    local values = draw(m[name](), 64)
    t.near(fields.mean(values), 0.5, 0.37, name)
    t.ok(fields.deviation(values) > 0.08, name)
  end
end)

t.case("a million samples stay in 0..1", function()
  local modes = {}
  for _, name in ipairs(ALL) do
    modes[name] = m[name] { frequency = 61.3 }
  end
  for _, name in ipairs { "perlin", "value", "simplex" } do
    for dims = 1, 4 do
      local noise = m[name] { frequency = 61.3, dims = dims }
      modes[name .. dims] = noise:at { x = m.x + m.y * 997, z = m.y * 1.7, w = m.x - m.y }
    end
    for _, fractal in ipairs { "fbm", "turbulence", "ridged" } do
      modes[name .. fractal] = m[fractal](modes[name], { octaves = 2, persistence = 0.3 })
    end
  end
  for _, metric in ipairs { "euclidean", "squared", "manhattan", "chebyshev" } do
    modes[metric] = m.voronoi { frequency = 61.3, metric = metric }.f2
  end
  for name, field in pairs(modes) do
    local found = summary(field, { width = 1000, height = 1000 })
    t.ok(found.min >= 0 and found.max <= 1 and found.max > 0.7, name)
  end
end)

t.case("whole coordinates, and one cell per pixel, are not flat", function()
  for _, name in ipairs { "perlin", "value", "simplex", "white", "voronoi", "lattice" } do
    for seed = 0, 7 do
      local noise, values = m[name] { frequency = 1, seed = seed }, {}
      for i = 1, 64 do
        values[i] = noise:sample(i % 8, i // 8)
      end
      t.ok(fields.deviation(values) > 0.02, name)
      t.ok(fields.deviation(draw(m[name] { frequency = 16, seed = seed }, 16)) > 0.02, name)
    end
  end
end)

t.case("fbm's mean does not drift with octaves or persistence", function()
  for _, name in ipairs { "perlin", "value", "simplex" } do
    for octaves = 1, 9, 2 do
      for persistence = 0.05, 0.96, 0.45 do
        local field, sum = m[name] { frequency = 16 }:fbm { octaves = octaves, persistence = persistence }, 0
        for seed = 1, 8 do
          sum = sum + summary(field, { width = 37, height = 37, seed = seed }).mean
        end
        t.near(sum / 8, 0.5, 0.02, name)
      end
    end
  end
end)

t.case("everything tiles: fractional, in fractals, moved, turned and warped", function()
  local push = m.perlin { frequency = 3 }:signed() * 0.1
  for _, name in ipairs(ALL) do
    local f = m[name] { frequency = 3.5 }
    for label, field in pairs {
      plain = f,
      fbm = f:fbm { octaves = name == "scatter" and 2 or 6, lacunarity = 1.67 },
      moved = f:scale(0.7, 1.3):translate(0.21, 0.4),
      turned = f:rotate(90),
      warped = f:warp(push, push:reseed(1)),
      offset = m[name] { offset = { 2.3, -1.6 } },
    } do
      repeats(field, name .. " " .. label, 48, 48)
      repeats(field, name .. " " .. label .. " 16:9", 64, 36)
    end
  end
  for degrees = 10, 350, 35 do
    repeats(m.wave { angle = degrees }, "wave at " .. degrees, 64, 36)
    repeats(m.stripes { angle = degrees }, "stripes at " .. degrees, 64, 36)
  end
  repeats(m.circle { center = { 0.05, 0.1 } } + m.box { center = { 0.9, 0 } }, "shapes", 64, 36)
end)

t.case("the step across the wrap is like any other", function()
  for _, name in ipairs { "perlin", "value", "simplex", "voronoi", "wave" } do
    local field = m[name] { frequency = 3.5 }:fbm { octaves = 6, lacunarity = 1.67 }
    local function step(region)
      local sum = 0
      for seed = 1, 16 do
        local view = { width = 64, height = 36, tile = "xy", seed = seed, aspect = 360 / 640, region = region }
        local across = field:translate(1 / 1280, 1 / 1280) - field:translate(-1 / 1280, -1 / 1280)
        sum = sum + summary(across:abs(), view).mean
      end
      return sum
    end
    local usual = step { 0, 0, 1, 0.5625 }
    t.near(step { 0, 0, 1e-9, 0.5625 } / usual, 1, 0.35, name)
    t.near(step { 0, 0, 1, 1e-9 } / usual, 1, 0.35, name)
  end
end)

t.case("tiling keeps the contrast, at the centre and at the border", function()
  for _, name in ipairs(NOISES) do
    local field = m[name] { frequency = 16 }
    local function contrast(tile, x)
      local values = {}
      for seed = 1, 32 do
        local region = { x - 0.06, 0, 0.12, 1 }
        local strip = draw(field, { width = 5, height = 41, aspect = 1, tile = tile, seed = seed, region = region })
        table.move(strip, 1, #strip, #values + 1, values)
      end
      return fields.deviation(values)
    end
    local untiled = contrast(nil, 0.5)
    t.near({ contrast("xy", 0.5) / untiled, contrast("xy", 0) / untiled }, { 1, 1 }, 0.1, name)
  end
end)

t.case("cells match across the wrap, however few, also warped", function()
  local push = m.perlin { frequency = 2 }:signed() * 0.15
  for _, name in ipairs { "lattice", "bricks", "hexagons", "checker", "stripes", "scatter" } do
    for _, count in ipairs { 1, 2, 3, 6, 7 } do
      local cells = m[name] { frequency = { count, count } }
      local members = m.vec(cells.hash, cells.u, cells.v, cells.edge)
      local label = name .. " " .. count
      repeats(members, label, 32, 32)
      repeats(members:warp(push, -push), label .. " warped", 48, 27)
      repeats(m.perlin {}:at(cells.center), label .. " read at center", 32, 18)
    end
  end
  repeats(m.bricks { frequency = { 3, 7 }, stagger = 0.37, jitter = 1 }.hash, "jittered", 48, 27)
  repeats(m.lattice { frequency = 3 }.cell, "cell", 48, 27)
  for _, degrees in ipairs { 30, 45, 90, 117 } do
    repeats(m.stripes { frequency = 8.4, angle = degrees }.hash, "stripes at " .. degrees, 48, 48)
  end
end)

t.case("an offset moves all octaves together; tiled, its whole part is another tile", function()
  for _, name in ipairs(ALL) do
    local function fractal(offset)
      return m[name] { offset = offset }:fbm { octaves = 2 }
    end
    local moved = fractal():translate(-0.31, -0.17)
    t.ok(fields.share_unlike(draw(fractal { 0.31, 0.17 }, 32), draw(moved, 32), 1e-3) < 0.01, name)
    local view = { width = 32, height = 32, tile = "xy" }
    t.ok(fields.share_unlike(draw(fractal { 0.31, 0.17 }, view), draw(moved, view), 1e-3) < 0.01, name)
  end
  for _, name in ipairs(NOISES) do
    local view = { width = 32, height = 32, tile = "xy" }
    t.ok(fields.share_unlike(draw(m[name] { offset = { 1, 0 } }, view), draw(m[name] {}, view), 1e-3) > 0.8, name)
  end
end)

t.case("tile takes its own axes and periods", function()
  local noise = m.perlin { frequency = 5 }:fbm {}:tile("zx", { 2, 0.5 })
  t.near(noise:sample(0.6, 0.3, 2.1), noise:sample(0.1, 0.3, 0.1), 1e-5)
  t.ok(math.abs(noise:sample(0.1, 1.3, 0.1) - noise:sample(0.1, 0.3, 0.1)) > 1e-3)
end)

t.case("a wave is a sine whose phase comes from the seed", function()
  local wave = m.wave { frequency = 3, angle = 30, phase = 0.1 }
  local along = 0.4 * math.cos(math.rad(30)) - 0.7 * math.sin(math.rad(30))
  t.near(wave:sample(0.4, 0.7), 0.5 + 0.5 * math.sin(m.tau * (3 * along + 0.1)), 1e-5)
  t.ok(m.wave { seed = 1 }:sample(0) ~= m.wave { seed = 2 }:sample(0))
  t.near(m.wave {}:sample(1e6 + 0.03), m.wave {}:sample(0.03), 1e-5)
end)

t.case("a lattice snaps to its multiple", function()
  local cells = m.lattice { frequency = { 3, 3.4 }, multiple = { 2, 1 } }
  t.equal(draw(cells.frequency, { width = 1, height = 1, tile = "xy" }), { 4, 3 })
  t.near(fields.at(m.vec(cells.cell, cells.u, cells.v), -0.1, 0.5), { -1, 1, 0.7, 0.7 })
  t.equal(fields.at(cells:tile "xy".cell, -0.1, 1.5), { 3, 1 })
end)
