-- Lacunarity spaces the octaves, and persistence decides how much the finer ones count.
local m = require "mottle"
m.canvas { size = { 1280, 730 } }

local noise = m.perlin { frequency = 3 }
local panels = { columns = 4 }
for _, sweep in ipairs { { "lacunarity", 1.3, 1.67, 2, 3 }, { "persistence", 0.2, 0.4, 0.6, 0.8 } } do
  local option = sweep[1]
  for i = 2, #sweep do
    local layered = noise:fbm { [option] = sweep[i] }
    table.insert(panels, { layered:remap(0.2, 0.8, 0, 1), label = option .. " " .. sweep[i] })
  end
end
return m.panels(panels)
