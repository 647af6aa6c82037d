-- Simplex noise in one dimension, alone and with five octaves.
local m = require "mottle"
m.canvas { size = { 1200, 700 } }

local noise = m.simplex { dims = 1, frequency = 1 }

return m.plot {
  { noise:signed(), label = "1 octave" },
  { noise:fbm({ octaves = 5 }):signed(), label = "5 octaves" },
  x = { 0, 10 },
  y = { -1, 1 },
  title = "1D simplex noise",
  x_label = "x",
  y_label = "value",
}
