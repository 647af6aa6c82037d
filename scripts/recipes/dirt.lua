-- Bare soil: clods and crumbs, with half-buried stones and bits of straw.
local m = require "mottle"
m.canvas { tile = "xy" }
local stones = m.param("stones", 0.4, { min = 0, max = 1, doc = "How stony the ground is" })
local damp = m.param("damp", 0.3, { min = 0, max = 1, doc = "Darkens the soil, hollows first" })
local color = m.param("color", "#7d644a", { doc = "The soil when dry" })

local jag = m.perlin({ frequency = 30 }):fbm({ octaves = 5, persistence = 0.5 }):signed()
local push = m.vec(jag, jag:reseed(1)) * 0.008
local ground = m.perlin({ frequency = 6, seed = 2 }):fbm({ octaves = 7, persistence = 0.6 }):signed()
local loose = m.perlin({ frequency = 8, seed = 3 }):fbm({ octaves = 3 }):smoothstep(0.3, 0.7)
local grit = m.perlin({ frequency = 300, seed = 4 }):fbm({ octaves = 2, persistence = 1 }):signed()

---Blunt, angular lumps of mixed sizes, in a share of the cells.
---@param frequency integer
---@param share mottle.Value
---@return mottle.Field rise From 0 at a lump's foot to about 0.5.
---@return mottle.Field random
local function lumps(frequency, share)
  local cell = m.voronoi({ frequency = frequency, points = 1, seed = frequency }):warp(push)
  local size = (share - cell.hash):remap(0, share + 0.001, 0.22, 0.55) * (1 - cell.hash:step(share))
  return m.smooth_min(size - cell, cell.edge - 0.08, 0.1):max(0):sqrt(), (cell.hash * 91):fract()
end

-- Soil breaks into clods and crumbs, and lies smoother where it has been trodden.
local clods = lumps(26, 0.6) * 0.26 + lumps(63, 0.7) * 0.16
local relief = clods * (0.15 + loose) + lumps(150, 0.6) * 0.06 + jag * 0.1 + grit * 0.014
local height = 0.3 + ground * 0.35 + relief
local wet = damp * (ground + relief):smoothstep(0.7, -0.2)
local albedo = m.color(color) * (0.88 + ground * 0.2 + relief * 0.9 + grit * 0.22) * (1 - wet * 0.5)
local roughness = 0.95 - wet * 0.3

for _, frequency in ipairs { 90, 39, 17 } do
  local rise, kind = lumps(frequency, stones * (0.22 + frequency / 280))
  local top = 0.3 + ground * 0.35 + rise:min(0.4 + jag * 0.2) * (0.12 + 9 / frequency) + grit * 0.004
  local shows = (top - height):smoothstep(-0.01, 0.04) * rise:smoothstep(0, 0.15)
  local stone = kind:ramp { "#5a5046", "#7d6c58", "#81786b", "#9a8a70" } * (1 - damp * 0.2 + grit * 0.2 + jag * 0.4)
  albedo, roughness = m.mix(albedo, stone, shows * (0.75 + jag * 0.8):clamp()), m.mix(roughness, 0.75, shows)
  height = m.mix(height, top, shows)
end

local stalk = m.box { size = { 0.95, 0.06 }, round = 0.03, bevel = 0.03 }
local straw = stalk:scatter({ frequency = 11, size = { 0.25, 0.7 }, density = 0.5 }):warp(jag * 0.003, 0)
straw = straw * relief:smoothstep(0.14, 0.08)

return m.pbr {
  albedo = m.mix(albedo, "#b09a6e", straw * (0.75 - damp * 0.3)):clamp(),
  height = (height + straw * 0.05):clamp(),
  roughness = roughness,
  depth = 0.03,
}
