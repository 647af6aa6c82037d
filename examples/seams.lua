-- A picture that is simply repeated shows seams; noise with a wrapped lattice does not.
local m = require "mottle"
m.canvas { size = { 1200, 660 } }

local land = m.perlin({ frequency = 3 }):fbm({ octaves = 6 }):ramp {
  { 0.3, "#12355b" }, { 0.49, "#4f9fc4" }, { 0.5, "#e6d7a3" }, { 0.54, "#6f9e4c" }, { 0.72, "#24512f" },
}

return m.panels {
  { land:at { x = (m.x * 2):fract(), y = (m.y * 2):fract() }, label = "repeated" },
  { land:tile("xy"):scale(0.5), label = "wrapped" },
  text_size = 0.04,
}
