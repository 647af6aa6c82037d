-- A weathered cliff face: bedded stone that has broken away in flat facets.
local m = require "mottle"
m.canvas { tile = "xy" }
local strata = m.param("strata", 0.5, { min = 0, max = 1, doc = "How plainly the layers show" })
local lichen = m.param("lichen", 0.3, { min = 0, max = 1, doc = "Pale crusts on exposed faces" })
local color = m.param("color", "#837b70", { doc = "The stone" })

---Cells that are each a plane with a random tilt, falling steeply to a crease at the border.
---@param across number
---@param down number
---@return mottle.Field height
---@return mottle.Field random
local function facets(across, down)
  local cells = m.voronoi { frequency = { across, down }, points = 1, seed = across }
  local x, y = (m.x - cells.center.x) * across, (m.y - cells.center.y) * down
  local plane = 0.45 + x * (cells.hash - 0.5) * 0.9 + y * ((cells.hash * 43):fract() - 0.3) * 0.7
  return m.min(plane, cells.edge * (1.6 + (cells.hash * 7):fract() * 2.4)), cells.hash
end

local jag = m.perlin({ frequency = 5, fade = "linear" }):fbm({ octaves = 7, persistence = 0.52 }):signed()
local push = m.vec(jag, jag:reseed(1)) * 0.04
local mottle = m.perlin({ frequency = 9, seed = 2 }):fbm({ octaves = 8, persistence = 0.8 }):signed()
local rugged = m.perlin({ frequency = 6, seed = 3 }):smoothstep(0.35, 0.7)

-- Two sets of blocks push through each other, so that no joint runs far. Slabs and flakes break off them.
local blocks = m.max((facets(3, 6)), facets(4, 5) * 0.85 - 0.04)
local slabs, shade = facets(7, 14)
local beds = m.perlin({ frequency = { 2, 26 }, seed = 4 }):fbm({ octaves = 4, persistence = 0.6 }):signed() * strata
local broken = slabs * (0.1 + rugged * 0.14) + beds * 0.1 + facets(23, 37) * rugged * 0.055
local ledges = jag:reseed(2):terrace(14, 0.15) - jag:reseed(2)
local height = (blocks * 0.7 + broken):warp(push) + 0.12 + ledges * 0.14 + mottle * 0.03
local exposed = height:curvature { depth = 0.1, radius = 0.004 }

local tint = (mottle * 0.7 + (beds + shade * slabs * 0.4):warp(push) + jag * 0.5):ramp {
  { -0.3, m.rgb(0.84, 0.86, 0.89) }, { 0.1, m.rgb(1, 1, 1) }, { 0.5, m.rgb(1.14, 1.05, 0.93) },
}
local stone = m.color(color) * tint * (0.56 + exposed * 0.6 + height * 0.28 + mottle * 0.6)
local colonies = m.perlin({ frequency = 16, seed = 5 }):fbm { octaves = 6, persistence = 0.78 }
local crust = (colonies + height * 0.12 + lichen * 0.16):smoothstep(0.725, 0.745) * m.min(lichen * 10, 1)

return m.pbr {
  albedo = m.mix(stone, m.color "#a9ab92" * (1 + mottle * 0.6), crust * 0.7):clamp(),
  height = height:clamp(),
  roughness = 0.8 + mottle * 0.15 + crust * 0.1,
  depth = 0.12,
}
