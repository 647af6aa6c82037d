-- What ten times the work costs.
local bench = require "bench"
local workloads = require "workloads"

local side = bench.scaled(1024)

local function pixels(...)
  local recipe = { ... }
  return function(times) return { "--size", math.floor(side * math.sqrt(times)), table.unpack(recipe) } end
end

local function nodes(times)
  local chain = "local f = m.x for k = 1, %d do f = f * 0.5 + m.perlin { seed = k } end return f"
  return { "-e", chain:format(bench.scaled(3000) * times), "--size", 32 }
end

local function frames(output)
  return function(times)
    local count = bench.scaled(30) * times
    return { "-e", workloads.fbm .. ":loop {}", "--size", side // 4, "--frames", count, "-o", output }
  end
end

bench.table(
  "Ten times the work, whole process on all cores.",
  { "Ten times the", "ms", "Then, ms", "Time grows", "Peak memory, MB", "Then, MB", "Memory grows" }
)
for _, case in bench.cases {
  { "pixels of three fBMs", pixels("-e", workloads.three_fbms) },
  { "pixels of a blur", pixels("-e", workloads.fbm .. ":blur(0.01)") },
  { "pixels of bricks", pixels "bricks" },
  { "nodes", nodes },
  { "frames of a GIF", frames "out.gif" },
  { "frames of an APNG", frames "out.apng" },
} do
  local once, tenfold = bench.render(case[2](1)), bench.render(case[2](10))
  bench.row(case[1], once.seconds * 1e3, tenfold.seconds * 1e3, tenfold.seconds / once.seconds,
    once.memory / 1e6, tenfold.memory / 1e6, tenfold.memory / once.memory)
end
