-- 100,000 strokes that follow the curl of a noise.
local m = require "mottle"
m.canvas { size = 2048 }

local count = m.param("strokes", 100000, { min = 1, max = 1000000, integer = true })
local STEPS, STEP, BATCH = 12, 0.004, 2000

local height = m.simplex({ frequency = 1.7 }):fbm { octaves = 3, persistence = 0.35 }
local flow = height:curl()
local heading = flow * (STEP / m.hypot(flow.x, flow.y))
-- Each point's next place, from the heading halfway there: that keeps strokes on their contours.
local onward = m.vec(m.x, m.y) + heading:warp(heading * 0.5)

local grain = m.white({ frequency = 4000 }):signed()
local ink = (height:equalize() + grain * 0.1):ramp {
  "#18306b", "#1f7fa8", "#8fe0d2", "#fff3d6", "#ffb347", "#e8503a", "#7d1f55", space = "oklab",
} * (0.75 + grain:reseed(1) * 0.45)

local sketch = m.sketch { background = "#090b14" }
for done = 0, count - 1, BATCH do
  local xs, ys, paths = {}, {}, {}
  for i = 1, math.min(BATCH, count - done) do
    xs[i], ys[i] = math.random() * 1.1 - 0.05, math.random() * 1.1 - 0.05
    paths[i] = { xs[i], ys[i] }
  end
  for step = 1, STEPS do
    xs, ys = onward:sample_many(xs, ys)
    for i, path in ipairs(paths) do
      path[2 * step + 1], path[2 * step + 2] = xs[i], ys[i]
    end
  end
  for _, path in ipairs(paths) do
    sketch:path(path, { width = 0.0006, color = ink, alpha = 0.6 })
  end
end
return sketch:field()
