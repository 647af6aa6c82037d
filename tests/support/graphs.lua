-- Random fields that use every kind of operation, for property tests.
local m = require "mottle"

local graphs = {}

local METRICS = { "euclidean", "squared", "manhattan", "chebyshev" }

local function between(low, high) return low + (high - low) * math.random() end
local function one_of(list) return list[math.random(#list)] end

local function options(more)
  more = more or {}
  more.frequency = one_of { 1, 3.5, 4, 9, 40, 300 }
  more.seed = math.random(0, 3)
  more.offset = math.random(4) == 1 and { between(-2, 2), between(-2, 2) } or nil
  return more
end

local function voronoi(member, metric)
  return m.voronoi(options { metric = metric, points = math.random(3), dims = math.random(2, 3) })[member]
end

local function smooth(name)
  return function() return m[name](options { dims = one_of { 1, 2, 2, 2, 3, 4 } }) end
end

local reads_center, inexact = false, setmetatable({}, { __mode = "k" })

local tiling_leaves = {
  smooth "perlin", smooth "value", smooth "simplex", smooth "white",
  function() return voronoi(one_of { "f1", "f2", "hash" }, one_of(METRICS)) end,
  function() return voronoi("edge") end,
  function() return m.wave { frequency = between(1, 9), angle = between(0, 360) } end,
  function() return m[one_of { "bricks", "hexagons", "checker" }] {}[one_of { "hash", "edge", "u", "v" }] end,
  function() return m.perlin { frequency = { 5, 0.5 }, dims = 1 }:at { x = m.y } end,
  function()
    reads_center = true
    return m.perlin {}:at(m.voronoi { frequency = 5 }.center)
  end,
  function() return m.vec(between(0, 1)) end,
}

local other_leaves = {
  function() return m.x end,
  function() return m.y * m.y end,
  function() return m.circle {} end,
  function() return m[one_of { "classic_perlin", "p5_noise", "opensimplex" }] { frequency = 7 } end,
}

-- Each takes a function that makes an operand. Results stay near 0..1, so that none overflows.
local tiling_steps = {
  function(f) return (f() + f()) / 2 end,
  function(f) return (f() - f()):abs() end,
  function(f) return f() * f() end,
  function(f) local a = f(); return a * 0.3 + f() * 0.2 + a * a * 0.5 end,
  function(f) local a = f(); return (a * 0.25 + f()):min(a * 0.75 + f()) / 2 end,
  function(f) return f() / (f():abs() + 1) end,
  function(f) return (f() * 3) % 0.7 end,
  function(f) return f():abs() ^ one_of { 2, 3, 0.5, 2.2 } end,
  function(f) return f()[one_of { "sqrt", "fract", "sin", "cos", "invert" }](f()) end,
  function(f) return (f() * 4):floor() / 4 end,
  function(f) return (-f():abs()):exp() + (f() + 1):log() / 9 end,
  function(f) return m[one_of { "atan2", "hypot", "min", "max" }](f(), f()) / 2 end,
  function(f) return m.mix(f(), f(), f():smoothstep(0.45, 0.55)) end,
  function(f) return m.select(m.perlin { frequency = 1.5, seed = math.random(9) }, f(), f()) end,
  function(f) return f():clamp(0.2, 0.8):step(f()) end,
  function(f) return f()[one_of { "fbm", "ridged", "turbulence" }](f(), { octaves = 2, lacunarity = 1.67 }) end,
  function(f) return f():warp(f() * 0.1, f() * 0.05) end,
  function(f) return f():translate(between(-1, 1), between(-1, 1)) end,
  function(f) return f():scale(one_of { 0.5, 2, -1 }) end,
  function(f) return f():rotate(90 * math.random(3)) end,
  function(f) return f():reseed(math.random(3)) end,
  function(f) return f():at { z = 0.3 } end,
  function(f) return f():loop { speed = one_of { 0.5, 1, 2 } } end,
  function(f) return f():tile("xy", 0.5) end,
  function(f) return m[one_of { "blur", "dilate", "erode" }](f(), one_of { 0.004, 0.02 }) end,
  function(f) return f():step(0.5):distance { max = 0.05 } end,
  function(f) return f():normal { depth = 0.01 }.g end,
  function(f) return m[one_of { "normalize", "equalize" }](f()) end,
  function(f) return f():coverage(0.3) end,
}

local other_steps = {
  function(f) return f():rotate(between(0, 360)) end,
  function(f) return f():mirror("x") end,
  function(f) return f():at { x = m.x * m.x, y = m.y + m.sin(m.y * 5) * 0.1 } end,
}

local function pick(tiling, others, only_tiling)
  local index = math.random(#tiling + (only_tiling and 0 or #others))
  return tiling[index] or others[index - #tiling]
end

-- A field of three channels that share some of their work.
function graphs.random(seed, only_tiling)
  math.randomseed(seed)
  local made = {}
  local function grow(depth)
    if #made > 0 and math.random(5) == 1 then return one_of(made) end
    local field
    if depth == 0 then
      field = pick(tiling_leaves, other_leaves, only_tiling)()
    else
      field = pick(tiling_steps, other_steps, only_tiling)(function() return grow(math.random(0, depth - 1)) end)
    end
    made[#made + 1] = field
    return field
  end
  reads_center = false
  local field = m.vec(grow(3), grow(3), grow(2))
  inexact[field] = reads_center
  return field
end

-- How far two tiles of a random field may differ: a cell's centre is a float, and rounds otherwise in each.
function graphs.rounding(field) return inexact[field] and 1e-5 or 0 end

return graphs
