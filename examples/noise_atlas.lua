-- An atlas of noises: each in 2D and then 3D, at one, two and three octaves.
local m = require "mottle"
m.canvas { size = { 2048, 1740 } }

local cells = m.voronoi {}
local noises = {
  { "Perlin", m.perlin {} },
  { "turbulence", m.perlin({}):signed():abs() },
  { "value", m.value {} },
  { "F2 - F1", cells.f2 - cells.f1 },
  { "F1 * F2", cells.f1 * cells.f2 },
  { "(F1 + F2) / 2", (cells.f1 + cells.f2) / 2 },
}
for _, metric in ipairs { "euclidean", "squared", "manhattan", "chebyshev" } do
  cells = m.voronoi { metric = metric }
  table.insert(noises, { metric .. " F1", cells.f1 })
  table.insert(noises, { metric .. " F2", cells.f2 })
  table.insert(noises, { metric .. " hash", cells.hash })
end

local panels = { columns = 12, text_size = 0.07 }
for _, entry in ipairs(noises) do
  local name, noise = table.unpack(entry)
  for _, space in ipairs { { "2D", noise }, { "3D", noise:at { z = 0.3 } } } do
    for octaves = 1, 3 do
      local label = ("%s, %s ×%d"):format(name, space[1], octaves)
      table.insert(panels, { space[2]:fbm { octaves = octaves }, label = label })
    end
  end
end
return m.panels(panels)
