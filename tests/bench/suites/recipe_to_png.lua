-- From a recipe to a file, beside stb_perlin and stb_image_write.
local bench = require "bench"

local RECIPE = require("workloads").three_fbms
local side, huge = bench.scaled(4096), bench.scaled(16384)

bench.table(
  "Three channels of six-octave fBM to PNG, whole process.",
  { "Program", "Side", "ms", "CPU, ms", "File, MB", "Peak memory, MB", "stb / this, per pixel" }
)
local stb = bench.process({ bench.program "stb", side, "out.png" }, 0)

local function report(name, size, run)
  local lead = (stb.seconds / side ^ 2) / (run.seconds / size ^ 2)
  bench.row(name, size, run.seconds * 1e3, run.cpu * 1e3, run.bytes / 1e6, run.memory / 1e6, lead)
end

report("stb_perlin + stb_image_write", side, stb)
for _, size in ipairs { side, huge } do
  report("mottle", size, bench.render({ "-e", RECIPE, "--size", size, "-o", "out.png" }, 3))
end
