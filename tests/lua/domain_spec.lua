local core = require "mottle.native.core"
local fields = require "fields"
local m = require "mottle"
local t = require "spec"

local at, draw = fields.at, fields.draw
local place = m.vec(m.x, m.y)

t.case("the picture moves, grows and turns as its function says", function()
  t.near(at(place:translate(0.1, 0.2), 0.5, 0.5), { 0.4, 0.3 })
  t.near(at(place:scale(2), 0.5, 0.8), { 0.25, 0.4 })
  t.near(at(place:scale(2, -1, { center = { 0.5, 0.5 } }), 0.9, 0.8), { 0.7, 0.2 })
  t.near(at(place:scale(2, { center = { 1, 1 } }), 0, 0), { 0.5, 0.5 })
  t.near(at(place:warp(m.y, 0.1), 0.5, 0.25), { 0.75, 0.35 })
  t.near(at(place:warp(place), 0.5, 0.25), { 1, 0.5 })
  t.near(at(place:at { x = m.y, y = m.x }, 0.1, 0.2), { 0.2, 0.1 })
  t.near(at(place:at(place * 2, { y = 7 }), 0.1, 0.2), { 0.2, 7 })
  t.equal(at(m.t:at { t = 0.25 }, 0), { 0.25 })
  for degrees = -400, 400, 17 do
    -- What lay to the right of the origin is now this far round, with y pointing down.
    local x, y = math.cos(math.rad(degrees)), -math.sin(math.rad(degrees))
    t.near(at(place:rotate(degrees), x, y), { 1, 0 })
    t.near(at(place:rotate(m.z), x, y, degrees), { 1, 0 }, 1e-5)
  end
end)

t.case("scale keeps a flat noise flat, and scales a solid one on every axis", function()
  local noise = m.perlin {}
  t.near(noise:scale(2):sample(0.3, 0.7), noise:sample(0.15, 0.35))
  t.near(noise:scale(2):sample(0.3, 0.7, 0.5), noise:sample(0.15, 0.35, 0.25))
  t.near(noise:scale(2, 4):sample(0.3, 0.8, 0.5), noise:sample(0.15, 0.2, 0.5))
end)

t.case("sines for graphs match the C library's, and are exact at quarter turns", function()
  local cos_sin = require("mottle.angle").cos_sin
  for degrees = -360, 360, 0.7 do
    t.near({ cos_sin(degrees) }, { math.cos(math.rad(degrees)), math.sin(math.rad(degrees)) }, 2e-15)
  end
  t.equal({ { cos_sin(90) }, { cos_sin(-180) }, { cos_sin(630) } }, { { 0, 1 }, { -1, 0 }, { 0, -1 } })
end)

t.case("members follow the domain", function()
  local cells = m.voronoi {}
  t.equal(draw(cells:scale(0.5):reseed(3).hash, 16), draw(cells.hash:scale(0.5):reseed(3), 16))
  t.equal(at(cells:at { z = 0.3 }.center.z, 0.2, 0.2), at(cells.center.z, 0.2, 0.2, 0.3))
end)

t.case("polar gives angle and distance, and closes", function()
  t.near(at(place:polar(), 0.5, 0.25), { 0.25, 0.5 })
  t.near(at(place:polar { center = { 0, 0 }, radius = 2 }, -1, 0), { 0.5, 0.5 })
  for _, f in ipairs { m.perlin { frequency = 3.5 }:fbm {}, m.voronoi {}, m.simplex {} } do
    for x = 0.55, 1, 0.05 do
      t.near(f:polar():sample(x, 0.5 - 1e-6), f:polar():sample(x, 0.5 + 1e-6), 1e-3)
    end
  end
end)

t.case("mirror keeps the left and the top", function()
  t.near(at(place:mirror "x", 0.8, 0.9), { 0.2, 0.9 })
  t.near(at(place:mirror "xy", 0.3, 0.9), { 0.3, 0.1 })
  t.near(draw(m.v:mirror "y", { width = 1, height = 4 }), { 0.125, 0.375, 0.375, 0.125 })
end)

t.case("a sphere has no seam and no pinched pole", function()
  local radius = m.hypot(m.x - 0.5, m.y - 0.5, m.z - 0.5):sphere()
  local summary = fields.summary(radius, { width = 64, height = 32 })
  t.near({ summary.min, summary.max }, { 0.5, 0.5 })
  for _, name in ipairs { "perlin", "value", "simplex", "voronoi" } do
    local map = m[name] {}:fbm { octaves = 3 }:sphere()
    for step = 0, 1, 0.1 do
      t.near(map:sample(0, step), map:sample(1, step), 1e-5, name)
      t.near({ map:sample(step, 0), map:sample(step, 1) }, { map:sample(0, 0), map:sample(0, 1) }, 1e-5, name)
    end
    t.equal(core.find_seam({ width = 64, height = 32, tile = "x" }, { map }), nil)
  end
end)

t.case("a loop closes at an even pace and contrast, and repeats no frame", function()
  local FRAMES = 24
  for _, name in ipairs { "perlin", "value", "simplex", "voronoi", "wave", "lattice" } do
    for setting, tile in pairs { plain = "", tiled = "xy", sphere = "" } do
      local looped, frames, steps, label = m[name] { frequency = 17 }:loop {}, {}, {}, name .. " " .. setting
      looped = setting == "sphere" and looped:sphere() or looped
      for i = 0, FRAMES do
        frames[i] = draw(looped, { width = 48, height = 48, t = i / FRAMES, tile = tile })
        steps[i] = i > 0 and fields.mean_difference(frames[i], frames[i - 1]) or nil
      end
      t.near(frames[FRAMES], frames[0], 1e-4, label)
      local pace = fields.mean(steps)
      for i = 1, FRAMES do
        t.near(steps[i] / pace, 1, 0.3, label .. " pace")
        t.near(fields.deviation(frames[i]) / fields.deviation(frames[0]), 1, 0.15, label .. " contrast")
        t.ok(i == FRAMES or fields.mean_difference(frames[i], frames[0]) > pace / 2, label .. " repeats")
      end
    end
  end
end)

t.case("a fast loop repeats no frame either", function()
  for _, name in ipairs { "perlin", "value", "simplex", "voronoi", "white", "lattice" } do
    for _, speed in ipairs { 1.5, 2, 3, 4, 6 } do
      local looped = m[name] { frequency = 17 }:loop { speed = speed }
      local function frame(i) return draw(looped, { width = 32, height = 32, t = i / 12 }) end
      t.near(frame(12), frame(0), 1e-4, name)
      for i = 1, 11 do t.ok(fields.mean_difference(frame(i), frame(0)) > 0.02, name .. " at " .. speed) end
    end
  end
end)

t.case("a field gives the persistence or the angle that its value would", function()
  local noise = m.perlin {}
  for _, x in ipairs { 0, 0.3, 0.9 } do
    t.near(at(noise:fbm { persistence = m.x }, x, 0.2), at(noise:fbm { persistence = x }, x, 0.2))
    for _, make in ipairs { m.wave, m.stripes } do
      t.near(at(make { angle = m.x * 100 }, x, 0.2), at(make { angle = x * 100 }, x, 0.2), 1e-3)
    end
  end
end)

t.case("sample_many equals sample", function()
  local color, xs, ys = m.vary {}, {}, {}
  for i = 1, 37 do
    xs[i], ys[i] = i * 0.13, i * -0.07
  end
  local r, g, b = color:sample_many(xs, ys)
  for i = 1, #xs do
    t.equal({ r[i], g[i], b[i] }, at(color, xs[i], ys[i]))
  end
end)

local function weighted_mean(weights, lacunarity, layer, x)
  local sum, total = 0, 0
  for i, weight in ipairs(weights) do
    sum, total = sum + weight * layer(x * lacunarity ^ (i - 1)), total + weight
  end
  return sum / total
end

t.case("fractals are the weighted means that they claim", function()
  local noise = m.perlin {}
  local layers = {
    fbm = function(x) return noise:sample(x) end,
    turbulence = function(x) return math.abs(2 * noise:sample(x) - 1) end,
    ridged = function(x) return (1 - math.abs(2 * noise:sample(x) - 1)) ^ 2 end,
  }
  for _, case in ipairs {
    { {}, { 1, 1 / 2, 1 / 4, 1 / 8, 1 / 16 } },
    { { octaves = 3, persistence = 0.8, lacunarity = 1.67 }, { 1, 0.8, 0.64 } },
    { { octaves = 3, persistence = 0 }, { 1 } },
    { { octaves = 4, weights = "linear" }, { 1, 0.75, 0.5, 0.25 } },
    { { octaves = 2, weights = "flat" }, { 1, 1 } },
    { { weights = { 0, 3, 1 } }, { 0, 3, 1 } },
    { { octaves = 3, weights = function(i, n) return i + n end }, { 3, 4, 5 } },
  } do
    local options, weights = table.unpack(case)
    options.reseed = false
    for name, layer in pairs(layers) do
      for x = 0.03, 1, 0.2 do
        local expected = weighted_mean(weights, options.lacunarity or 2, layer, x)
        t.near(m[name](noise, options):sample(x), expected, 1e-5, name)
      end
    end
  end
end)

t.case("a fractal of ones is exactly one, and later octaves are new", function()
  local ones = m.x:step(-1)
  for octaves = 1, 32 do
    t.equal(ones:fbm { octaves = octaves, persistence = 0.83 }:sample(0.5), 1)
  end
  local noise = m.perlin { frequency = 30 }
  t.equal(draw(noise:fbm { octaves = 1 }, 16), draw(noise, 16))
  t.near(fields.correlation(draw(noise:fbm { weights = { 0, 1 }, lacunarity = 1 }, 64), draw(noise, 64)), 0, 0.1)
end)
