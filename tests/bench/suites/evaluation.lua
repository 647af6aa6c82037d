-- Noise alone, on one thread, beside stb_perlin.
local bench = require "bench"

local FBM = require("workloads").fbm
local SIMPLEX = "m.simplex { frequency = 8 }:fbm { octaves = 6 }"
local CELLS = "(function(v) return v.f2 - v.f1 end)(m.voronoi { frequency = 16 })"
local PUSH = "m.perlin { frequency = 4, seed = %d }:fbm { octaves = 4 }:signed() * 0.05"
local DEEP = ":at { z = 0.3 }"

local side, stb = bench.scaled(2048), math.huge
for _ = 1, 2 do stb = math.min(stb, bench.numbers { bench.program "stb", side }) end

bench.table(
  "Evaluation on one thread at %d x %d. Six octaves of stb_perlin take %.0f ms.",
  { "Workload", "ms", "Tiled, ms", "Tiled / untiled", "stb_perlin's fBM / this" },
  side, side, stb * 1e3
)
for _, case in bench.cases {
  { "perlin", "m.perlin { frequency = 8 }" },
  { "fine", "m.perlin { frequency = 900 }" },
  { "fbm", FBM },
  { "fbm-3d", FBM .. DEEP },
  { "ridged", "m.perlin { frequency = 8 }:ridged { octaves = 6 }" },
  { "value", "m.value { frequency = 8 }:fbm { octaves = 6 }" },
  { "simplex", SIMPLEX },
  { "simplex-3d", SIMPLEX .. DEEP },
  { "cells", CELLS },
  { "cells-3d", CELLS .. DEEP },
  { "rotated", FBM .. ":rotate(30)" },
  { "warped", ("%s:warp(%s, %s)"):format(FBM, PUSH:format(1), PUSH:format(2)) },
} do
  local field = bench.field(case[2])
  local plain = bench.evaluate(field, side, { threads = 1 })
  local tiled = bench.evaluate(field, side, { threads = 1, tile = "xy" })
  bench.row(case[1], plain * 1e3, tiled * 1e3, tiled / plain, stb / plain)
end
