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
  local name, noise = entry[1], entry[2]
  for dims = 2, 3 do
    local layer = dims == 2 and noise or m.at(noise, { z = 0.3 })
    for octaves = 1, 3 do
      local label = ("%s, %dD ×%d"):format(name, dims, octaves)
      table.insert(panels, { m.fbm(layer, { octaves = octaves }), label = label })
    end
  end
end
return m.panels(panels)
