-- One thread against two.
local bench = require "bench"
local workloads = require "workloads"

local RGB, FBM = workloads.three_fbms, workloads.fbm
local large, medium, small = bench.scaled(4096), bench.scaled(2048), bench.scaled(1024)

local function frames(output)
  return "-e", FBM .. ":loop {}", "--size", bench.scaled(512), "--frames", bench.scaled(60), "-o", output
end

bench.table(
  "Whole processes, median of 11. The serial share is the part of the CPU time on two threads during which "
    .. "the other thread stood still. Amdahl's law turns it into the gain on 16 cores.",
  { "Job", "One thread, ms", "Two, ms", "Gain", "Serial share, %", "Projected gain on 16" }
)
for _, case in bench.cases {
  { "three fBMs to PNG", "-e", RGB, "--size", large },
  { "the same, `--compress small`", "-e", RGB, "--size", small, "--compress", "small" },
  { "the same to JPEG", "-e", RGB, "--size", medium, "-o", "out.jpg" },
  { "the same to EXR", "-e", RGB, "--size", medium, "-o", "out.exr" },
  { "blur", "-e", FBM .. ":blur(0.004)", "--size", large },
  { "dilate", "-e", FBM .. ":dilate(0.01)", "--size", large },
  { "distance", "-e", FBM .. ":step(0.6):distance(0.1) * 10", "--size", large },
  { "equalize", "-e", FBM .. ":equalize()", "--size", large },
  { "bricks", "bricks", "--size", medium },
  { "GIF", frames "out.gif" },
  { "APNG", frames "out.apng" },
  { "flow field", bench.example "flow_field", "--size", medium, "--set", "strokes=" .. bench.scaled(30000) },
} do
  -- A shared machine's speed drifts, so the runs alternate, and the pair with the median gain counts.
  local runs = {}
  for i = 1, bench.trial and 1 or 11 do
    runs[i] = {}
    for threads = 1, 2 do runs[i][threads] = bench.render({ "--threads", threads, table.unpack(case, 2) }, 0) end
  end
  table.sort(runs, function(a, b) return a[1].seconds / a[2].seconds < b[1].seconds / b[2].seconds end)
  local one, two = table.unpack(runs[(#runs + 1) // 2])
  local serial = math.min(math.max(2 * two.seconds / two.cpu - 1, 0), 1)
  bench.row(case[1], one.seconds * 1e3, two.seconds * 1e3, one.seconds / two.seconds, serial * 100,
    1 / (serial + (1 - serial) / 16))
end
