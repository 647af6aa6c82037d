-- Bare soil: clods and crumbs, with half-buried stones and bits of straw.
local m = require "mottle"
m.canvas { tile = "xy" }
local stones = m.param("stones", 0.4, { min = 0, max = 1, doc = "How stony the ground is" })
local damp = m.param("damp", 0.3, { min = 0, max = 1, doc = "Darkens the soil, hollows first" })
local color = m.param("color", "#7d644a", { doc = "The soil when dry" })

local jag = m.perlin({ frequency = 24 }):fbm({ octaves = 5, persistence = 0.55 }):signed()
local push = m.vec(jag, jag:reseed(1)) * 0.014
local ground = m.perlin({ frequency = 5, seed = 2 }):fbm({ octaves = 7, persistence = 0.6 }):signed()
local loose = m.perlin({ frequency = 7, seed = 3 }):fbm({ octaves = 3 }):smoothstep(0.35, 0.65)
local grit = m.perlin({ frequency = 260, seed = 4 }):fbm({ octaves = 2, persistence = 0.9 }):signed()

-- Soil breaks into lumps of every size, and lies smoother where it has been trodden.
local lump = m.voronoi { frequency = 22, points = 1, seed = 5 }
local clods = (lump.edge:smoothstep(-0.05, 0.4) * lump.hash ^ 2):fbm { octaves = 3, lacunarity = 2.4, persistence = 0.6 }
local soil = 0.35 + ground * 0.35 + clods:warp(push) * (0.12 + loose * 0.3) + grit * 0.018
local height = soil
local albedo = m.color(color) * (0.92 + ground * 0.25 + (soil - 0.4 - ground * 0.35) * 1.1 + grit * 0.25)
local wet = (damp * 1.3 - soil):smoothstep(-0.5, 0.7) * damp ^ 1 ^ 1
albedo = albedo * (1 - wet * 0.5)
local roughness = 0.95 - wet * 0.35

for _, frequency in ipairs { 70, 31, 12 } do
  local cell = m.voronoi({ frequency = frequency, points = 1, seed = frequency }):warp(push * (5 / frequency))
  local size = (cell.hash - 1 + stones * 0.5):smoothstep(0, 0.5) * 0.4
  local inside = m.smooth_min(size - cell, cell.edge - 0.14, 0.12)
  local top = 0.37 + ground * 0.35 + (inside:max(0):sqrt() + inside:min(0) * 9) * (9 / frequency) + jag * 0.03
  local shows = (top - height):smoothstep(0, 0.03) * inside:smoothstep(0, 0.04)
  local stone = (cell.hash * 91):fract():ramp { "#564c42", "#7d6c58", "#8a8378", "#a3947c" }
  albedo = m.mix(albedo, stone * (1 - damp * 0.2 + grit * 0.2 + jag * 0.4), shows * 0.85)
  height, roughness = m.max(height, top), m.mix(roughness, 0.75, shows)
end

local stalk = m.box { size = { 0.9, 0.035 }, round = 0.02, bevel = 0.02 }
local straw = stalk:scatter({ frequency = 13, size = { 0.25, 0.7 }, density = 0.45 }):warp(push * 0.3)
straw = straw * (soil - ground * 0.35):smoothstep(0.48, 0.4)

return m.pbr {
  albedo = m.mix(albedo, "#a8936a", straw * (0.7 - damp * 0.3)):clamp(),
  height = (height + straw * 0.04):clamp(),
  roughness = roughness,
  depth = 0.035,
}
