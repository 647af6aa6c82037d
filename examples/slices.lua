-- Slices through 3D noises: on a lattice plane, between two, and on the next.
local m = require "mottle"
m.canvas { size = { 1200, 840 } }

local frequency = 5
local panels = { columns = 5, text_size = 0.06 }
for _, name in ipairs { "perlin", "value", "voronoi" } do
  local noise = m[name] { frequency = frequency, aligned = name ~= "voronoi" or nil }
  for _, cells in ipairs { 0, 0.25, 0.5, 0.75, 1 } do
    table.insert(panels, { noise:at { z = cells / frequency }, label = ("%s, z = %g"):format(name, cells) })
  end
end
return m.panels(panels)
