-- A dry lake bed, where the mud has shrunk into curling plates.
local m = require "mottle"
m.canvas { tile = "xy" }
local plates = m.param("plates", 7, { min = 3, max = 12, integer = true, doc = "Plates across the tile" })
local drought = m.param("drought", 0.6, { min = 0, max = 1, doc = "From damp with hairlines to parched" })
local color = m.param("color", "#b0977a", { doc = "The mud when dry" })

local bend = m.perlin({ frequency = plates }):fbm({ octaves = 7, persistence = 0.48 }):signed() * (0.3 / plates)
local push = m.vec(bend, bend:reseed(1))
local silt = m.perlin({ frequency = plates * 2, seed = 2 }):fbm({ octaves = 7, persistence = 0.68 }):signed()
local grit = m.perlin({ frequency = plates * 55, seed = 3 }):fbm({ octaves = 2, persistence = 0.8 }):signed()
local strain = m.perlin({ frequency = plates * 1.5, seed = 4 }):fbm({ octaves = 2 }):signed()

-- The first cracks cut out plates. Later ones split each plate on its own, so they end in a T.
local plate = m.voronoi({ frequency = plates, points = 1, seed = 5 }):warp(push)
local piece = m.voronoi({ frequency = plates * 1.7, points = 1, seed = 1 }):warp(push * 0.8):warp(plate.hash, 0)
local first = plate.edge - (0.002 + drought * 0.048) * (1 + strain + silt * 0.6)
local later = piece.edge / 1.7 - (drought - 0.35) * 0.022 - strain * 0.03 + plate.edge * 0.02
local inside = m.smooth_min(first, later, 0.025) + grit * 0.003
local top = inside:smoothstep(-0.018, 0.012)

-- The skin dries faster than the mud beneath, which lifts the rims.
local curl = (m.exp(first:max(0) * -7) * 0.32 + m.exp(later:max(0) * -12) * 0.1) * drought
local peel = (silt + curl * 0.5):smoothstep(0.22, 0.25)
local tilt = (m.x - plate.center.x) * (plate.hash - 0.5) * plates * 0.25
local skin = 0.45 + curl + tilt + silt * 0.08 + grit * 0.012 - peel * 0.025
local bed = 0.12 + silt * 0.15 + grit * 0.05

local shade = 0.88 + curl * 0.6 + silt * 0.26 + grit * 0.12 + plate.hash * 0.05
local dry = m.color(color) * (0.66 + drought * 0.4) * shade * (1 - peel * m.rgb(0.04, 0.06, 0.08))
return m.pbr {
  albedo = m.mix(m.color(color) * (0.5 + grit * 0.2), dry, top):clamp(),
  height = m.mix(bed, skin, top):clamp(),
  roughness = 0.58 + drought * 0.32 + silt * 0.1,
  depth = 0.17 / plates,
}
