-- Frequency sets the size of the features, and octaves add finer ones.
local m = require "mottle"
m.canvas { size = { 1200, 900 } }

local panels = { columns = 3 }
for _, frequency in ipairs { 1, 2, 4 } do
  table.insert(panels, { m.perlin { frequency = frequency }, label = "frequency " .. frequency })
end
for _, octaves in ipairs { 1, 3, 5 } do
  local noise = m.perlin({ frequency = 4 }):fbm { octaves = octaves }
  table.insert(panels, { noise:remap(0.15, 0.85, 0, 1), label = octaves .. (octaves == 1 and " octave" or " octaves") })
end
return m.panels(panels)
