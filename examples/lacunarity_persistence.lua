-- Lacunarity spaces the octaves, and persistence decides how much the finer ones count.
local m = require "mottle"
m.canvas { size = { 1280, 730 } }

local noise = m.perlin { frequency = 3 }
local panels = { columns = 4 }
for _, value in ipairs { 1.3, 1.67, 2, 3 } do
  table.insert(panels, { noise:fbm({ lacunarity = value }):remap(0.2, 0.8), label = "lacunarity " .. value })
end
for _, value in ipairs { 0.2, 0.4, 0.6, 0.8 } do
  table.insert(panels, { noise:fbm({ persistence = value }):remap(0.2, 0.8), label = "persistence " .. value })
end
return m.panels(panels)
