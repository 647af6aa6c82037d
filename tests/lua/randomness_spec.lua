-- The quality of the hashes, which decide every picture for good.
local fields = require "fields"
local m = require "mottle"
local t = require "spec"

local KINDS = { "perlin", "value", "simplex", "white", "voronoi" }
local SIDE = 64
-- Between unrelated lists of SIDE^2 independent values, a correlation has a deviation of 1 / SIDE.
local CHANCE = 5.5 / SIDE

local function for_each_kind(name, check)
  t.case(name, function()
    for _, kind in ipairs(KINDS) do check(m[kind], kind) end
  end)
end

-- Two cells to a pixel, so that neighbouring pixels share no lattice point.
local function speckle(generator, seed) return generator { frequency = 2 * SIDE, seed = seed } end
local function draw(field, seed) return fields.draw(field, { width = SIDE, height = SIDE, seed = seed }) end

local function unrelated(a, b, label) t.near(fields.correlation(a, b), 0, CHANCE, label) end

for_each_kind("the origin varies with the seed as other places do", function(generator, kind)
  for dims = 2, 3 do
    local origin, elsewhere = {}, {}
    for seed = 1, 256 do
      local field = generator { seed = seed, dims = dims }
      origin[seed], elsewhere[seed] = field:sample(0, 0), field:sample(0.377, 0.613)
    end
    t.near(math.log(fields.deviation(origin) / fields.deviation(elsewhere), 2), 0, 0.5, kind)
  end
end)

t.case("a thousand seeds give a thousand unrelated pictures", function()
  local first = draw(speckle(m.perlin, 0))
  local previous = first
  for seed = 1, t.sanitized and 100 or 1000 do
    local picture = draw(speckle(m.perlin, seed))
    unrelated(picture, seed % 2 == 0 and first or previous, seed)
    previous = picture
  end
end)

for_each_kind("every bit of every kind of seed counts", function(generator, kind)
  local plain = speckle(generator, 0)
  local first = draw(plain)
  for _, seed in ipairs { -1, 1, 1 << 16, 1 << 31, 1 << 32, 1 << 53, math.mininteger } do
    local own, reseeded, rendered = draw(speckle(generator, seed)), draw(plain:reseed(seed)), draw(plain, seed)
    for _, picture in ipairs { own, reseeded, rendered } do unrelated(picture, first, kind .. " " .. seed) end
    unrelated(own, reseeded, kind)
    unrelated(own, rendered, kind)
  end
end)

for_each_kind("one seed's second octave is not the next seed's first", function(generator, kind)
  local second = draw(speckle(generator, 1):fbm { octaves = 2, weights = { 0, 1 } })
  for seed = 0, 3 do unrelated(second, draw(speckle(generator, seed):scale(0.5)), kind) end
end)

for_each_kind("noise is neither mirrored nor repeated", function(generator, kind)
  local field = speckle(generator, 0)
  local first = draw(field)
  for _, place in ipairs { { x = -m.x }, { y = -m.y }, { x = -m.x, y = -m.y }, { x = m.y, y = m.x } } do
    unrelated(first, draw(field:at(place)), kind)
  end
  for _, cells in ipairs { 2, 256, 289, 4096, 65536, 1 << 24 } do
    local shift = cells / (2 * SIDE)
    for _, way in ipairs { { 1, 0 }, { 0, 1 }, { 1, 1 }, { 1, -1 } } do
      unrelated(first, draw(field:translate(shift * way[1], shift * way[2])), kind .. " " .. cells)
    end
  end
end)

-- The power at every frequency of a SIDE x SIDE picture, by a plain Fourier transform of rows, then columns.
local function spectrum(values)
  local cosines, sines, mean = {}, {}, fields.mean(values)
  for k = 0, SIDE - 1 do cosines[k], sines[k] = math.cos(m.tau * k / SIDE), math.sin(m.tau * k / SIDE) end
  local real, imaginary = {}, {}
  for i, value in ipairs(values) do real[i - 1], imaginary[i - 1] = value - mean, 0 end
  for _ = 1, 2 do
    local next_real, next_imaginary = {}, {}
    for line = 0, SIDE - 1 do
      for k = 0, SIDE - 1 do
        local a, b = 0, 0
        for i = 0, SIDE - 1 do
          local c, s, at = cosines[k * i % SIDE], sines[k * i % SIDE], line * SIDE + i
          a, b = a + real[at] * c + imaginary[at] * s, b + imaginary[at] * c - real[at] * s
        end
        next_real[k * SIDE + line], next_imaginary[k * SIDE + line] = a, b
      end
    end
    real, imaginary = next_real, next_imaginary
  end
  local powers = {}
  for at = 1, SIDE * SIDE - 1 do powers[at] = real[at] ^ 2 + imaginary[at] ^ 2 end
  return powers
end

t.case("white noise has no peak in its spectrum, near the origin or far from it", function()
  for seed, start in ipairs { 0, -0.5, 1000, 2 ^ 20 } do
    local powers = spectrum(draw(m.white { frequency = SIDE, seed = seed }:translate(start, start)))
    -- Powers of true noise are exponential: one in 2,000 passes 15 times the mean once in 1,600 runs.
    t.ok(math.max(table.unpack(powers)) < 15 * fields.mean(powers), start)
  end
end)

t.case("slopes are equally steep in every direction", function()
  for _, kind in ipairs { "perlin", "simplex" } do
    local field, steepness = m[kind] { frequency = 150 }, {}
    for degrees = 0, 165, 15 do
      local step = 0.02 / 150
      local moved = field:translate(step * math.cos(math.rad(degrees)), step * math.sin(math.rad(degrees)))
      local squares = ((moved - field) * 100) ^ 2
      steepness[#steepness + 1] = math.sqrt(fields.summary(squares, { width = 401, height = 401 }).mean)
    end
    t.near(math.max(table.unpack(steepness)) / math.min(table.unpack(steepness)), 1, 0.04, kind)
  end
end)

t.case("a region at x = 1,000,000 is as smooth as one at 0", function()
  local smooth = m.perlin {}:fbm { octaves = 3 }
  local shapes = { smooth, m.value {}, m.simplex {}, m.wave {}, smooth:rotate(30), smooth:warp(m.value {} * 0.1, 0) }
  for index, field in ipairs(shapes) do
    for _, x in ipairs { 0, 1e6 } do
      local row = fields.draw(field, { width = 512, height = 1, aspect = 1, region = { x, 0.3, 1 / 32, 1 / 16384 } })
      -- A stair step would be about the slope times a float's step there, 1/16.
      for i = 2, #row - 1 do t.near(row[i - 1] - 2 * row[i] + row[i + 1], 0, 1e-5, index) end
      t.ok(fields.deviation(row) > 1e-4, index)
    end
  end
end)
