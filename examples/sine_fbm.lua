-- Any field can be layered into a fractal: Perlin noise beside plain sine waves.
local m = require "mottle"
m.canvas { size = { 1200, 660 } }

local sines = (m.wave { frequency = 2 } + m.wave { frequency = 2, angle = 90, seed = 1 }) / 2

---@param layer mottle.Field
---@return mottle.Field
local function fractal(layer)
  return layer:fbm({ octaves = 6 }):normalize():ramp { "#1a1033", "#7a2c6b", "#e2644e", "#fbe6a2", space = "oklab" }
end

return m.panels {
  { fractal(m.perlin { frequency = 4 }), label = "Perlin fBM" },
  { fractal(sines), label = "sine fBM" },
  text_size = 0.04,
}
