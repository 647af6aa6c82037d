-- A weathered cliff face: bedded stone that has broken away in flat facets.
local m = require "mottle"
m.canvas { tile = "xy" }
local strata = m.param("strata", 0.5, { min = 0, max = 1, doc = "How plainly the layers show" })
local lichen = m.param("lichen", 0.3, { min = 0, max = 1, doc = "Pale crusts on exposed faces" })
local color = m.param("color", "#837b70", { doc = "The stone" })

---Cells that are each a plane with a random tilt, falling off to a crease at the border.
---@param frequency number[]
---@return mottle.Field height, mottle.Field cells
local function facets(frequency)
  local cells = m.voronoi { frequency = frequency, points = 1, seed = frequency[1] }
  local across, down = (m.x - cells.center.x) * frequency[1], (m.y - cells.center.y) * frequency[2]
  local plane = 0.6 + across * (cells.hash - 0.5) * 0.9 + down * ((cells.hash * 43):fract() - 0.3) * 0.8
  return m.min(plane, cells.edge * 2.6), cells
end

local jag = m.perlin({ frequency = 4, fade = "linear" }):fbm({ octaves = 6, persistence = 0.5 }):signed()
local push = m.vec(jag * 0.05, jag:reseed(1) * 0.05)
local blocks, block = facets { 3, 5 }
local slabs, slab = facets { 7, 13 }
local flakes = facets { 19, 31 }
local mottle = m.perlin({ frequency = 9, seed = 2 }):fbm({ octaves = 8, persistence = 0.72 }):signed()
local grit = m.value({ frequency = 350, seed = 3 }):signed()
local beds = m.perlin({ frequency = { 2, 22 }, seed = 4 }):fbm({ octaves = 4, persistence = 0.6 })
  :warp(0, block.hash):warp(push):signed() * strata

local height = (blocks * 0.55 + slabs * 0.22 + flakes * 0.06):warp(push) + 0.2 + beds * 0.1 + mottle * 0.04
height = height + grit * 0.001
local exposed = height:curvature { depth = 0.1, radius = 0.008 }

local stain = (jag + mottle * 0.6 + beds):ramp {
  { -0.4, m.rgb(0.82, 0.86, 0.92) }, { 0, m.rgb(1, 1, 1) }, { 0.45, m.rgb(1.15, 1.02, 0.86) },
}
local stone = m.color(color) * stain * (0.45 + exposed * 0.9 + slab.hash:warp(push) * 0.16 + mottle * 0.4 + grit * 0.06)
local crust = (m.perlin({ frequency = 12, seed = 5 }):fbm { octaves = 6, persistence = 0.75 } + height * 0.15)
  :smoothstep(0.8 - lichen * 0.2, 0.82 - lichen * 0.2)

return m.pbr {
  albedo = m.mix(stone, m.color "#aeb195" * (1 + grit * 0.15), crust * 0.75):clamp(),
  height = height:clamp(),
  roughness = 0.8 + mottle * 0.15 + crust * 0.1,
  depth = 0.1,
}
