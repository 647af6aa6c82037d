-- Each built-in material as a full set of maps.
local bench = require "bench"

local side, cases = bench.scaled(2048), {}
for i, name in ipairs(require("mottle.recipe.library").names()) do cases[i] = { name } end

bench.table(
  "Every map of a material as PNG at %d x %d, whole process on all cores.",
  { "Material", "ms", "CPU, ms", "Files, MB", "Peak memory, MB" },
  side, side
)
for _, case in bench.cases(cases) do
  local run = bench.render { case[1], "--size", side }
  bench.row(case[1], run.seconds * 1e3, run.cpu * 1e3, run.bytes / 1e6, run.memory / 1e6)
end
