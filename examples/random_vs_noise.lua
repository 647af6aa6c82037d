-- Random values jump about, while noise wanders smoothly.
local m = require "mottle"
m.canvas { size = { 1200, 700 } }

local random = {}
for i = 1, 200 do
  random[i] = math.random()
end

return m.plot {
  { random, label = "random", color = "#e0885b" },
  { m.perlin { dims = 1, frequency = 0.04 }, label = "Perlin noise", width = 0.005, color = "#1f6fb2" },
  x = { 0, 200 },
  title = "Random against noise",
  x_label = "step",
}
