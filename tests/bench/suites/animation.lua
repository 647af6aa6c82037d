-- Each way to write frames.
local bench = require "bench"

local RECIPE = 'm.perlin {}:fbm {}:loop {}:ramp { "#102040", "#3080c0", "#ffffff" }'
local side, frames = bench.scaled(512), bench.scaled(60)

bench.table(
  "A looping fBM in colour, %d frames of %d x %d, whole process on all cores.",
  { "Output", "ms", "CPU, ms", "Files, MB", "Peak memory, MB" },
  frames, side, side
)
for _, case in bench.cases {
  { "GIF", "-o", "out.gif" },
  { "APNG", "-o", "out.apng" },
  { "numbered PNG", "-o", "out.png" },
  { "PNG atlas", "-o", "out.png", "--atlas", 10 },
  { "raw RGBA", "-o", "out.rgba" },
} do
  local run = bench.render({ "-e", RECIPE, "--size", side, "--frames", frames, table.unpack(case, 2) }, 2)
  bench.row(case[1], run.seconds * 1e3, run.cpu * 1e3, run.bytes / 1e6, run.memory / 1e6)
end
