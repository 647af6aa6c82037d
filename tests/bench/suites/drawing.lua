-- Reading fields from Lua, and drawing strokes.
local bench = require "bench"
local m = require "mottle"

local count, xs, ys = bench.scaled(100000), {}, {}
for i = 1, count do xs[i], ys[i] = math.random(), math.random() end

local function nanoseconds(work) return bench.time(work) / count * 1e9 end

bench.table("Sampling at scattered points, in ns a point.", { "Field", "`sample`", "`sample_many`" })
for _, case in bench.cases {
  { "perlin", "m.perlin {}" },
  { "simplex", "m.simplex {}" },
  { "voronoi", "m.voronoi {}" },
  { "fbm", require("workloads").fbm },
} do
  local field = bench.field(case[2])
  local one_by_one = nanoseconds(function()
    for i = 1, count do field:sample(xs[i], ys[i]) end
  end)
  bench.row(case[1], one_by_one, nanoseconds(function() field:sample_many(xs, ys) end))
end

local side = bench.scaled(2048)
bench.table("%d small strokes at %d x %d, in ns a stroke.", { "Stroke", "Adding", "Drawing" }, count, side, side)
for _, case in bench.cases {
  { "dot", function(s, x, y) s:dot(x, y, { radius = 0.001, color = "#204080" }) end },
  { "line", function(s, x, y) s:line(x, y, x + 0.01, y + 0.005, { width = 0.001, alpha = 0.5 }) end },
} do
  local sketch
  local adding = nanoseconds(function()
    sketch = m.sketch {}
    for i = 1, count do case[2](sketch, xs[i], ys[i]) end
  end)
  local drawing = bench.time(function(run)
    sketch:dot(run / 100, 0) -- or the last picture would be reused
    sketch:field():pixels(side)
  end)
  bench.row(case[1], adding, drawing / count * 1e9)
end

bench.table("Drawings to PNG at %d x %d, whole process.", { "Recipe", "ms", "CPU, ms", "Peak memory, MB" }, side, side)
for _, case in bench.cases { { "flow_field", "--set", "strokes=" .. count }, { "terrain" } } do
  local run = bench.render({ bench.example(case[1]), "--size", side, table.unpack(case, 2) }, 3)
  bench.row(case[1], run.seconds * 1e3, run.cpu * 1e3, run.memory / 1e6)
end
