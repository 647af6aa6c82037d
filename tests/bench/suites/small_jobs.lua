-- Jobs in which starting, building and compiling are all the work.
local bench = require "bench"
local core = require "mottle.native.core"
local m = require "mottle"
local t = require "spec"

bench.table("Whole processes.", { "Command", "ms", "This / `true`" })
local idle = bench.process({ "true" }, 0.5).seconds
for _, case in bench.cases {
  { "`true`", "true" },
  { "`mottle --version`", t.binary, "--version" },
  { "64 x 64 fBM to PNG", t.binary, "render", "-e", require("workloads").fbm, "--size", 64, "-o", "out.png" },
  { "64 x 64 marble to PNG", t.binary, "render", bench.example "marble", "--size", 64 },
  { "64 x 64 bricks, every map", t.binary, "render", "bricks", "--size", 64 },
} do
  local seconds = case[2] == "true" and idle or bench.process({ table.unpack(case, 2) }).seconds
  bench.row(case[1], seconds * 1e3, seconds / idle)
end

local nodes = bench.scaled(10000)
bench.table("A chain of %d nodes, drawn as one pixel.", { "Node", "Building, ms", "Compiling, ms" }, nodes)
for _, case in bench.cases {
  { "operators", function(f, k) return k % 2 == 0 and f * m.y or f + k end },
  { "mix", function(f, k) return m.mix(f, m.y, k / 1e5) end },
  { "clamp", function(f, k) return f:clamp(-k, k) end },
  { "perlin and add", function(f, k) return k % 2 == 0 and f or f + m.perlin { seed = k } end },
} do
  local field
  local building = bench.time(function()
    field = m.x
    for k = 1, nodes do field = case[2](field, k) end
  end)
  local compiling = bench.time(function()
    core.render({ width = 1, height = 1 }, { { field = field, sink = core.drain(1, 1, 1) } })
  end)
  bench.row(case[1], building * 1e3, compiling * 1e3)
end
