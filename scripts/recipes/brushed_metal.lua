-- Sheet metal with a brushed finish, a few stray scratches and smudges from handling.
local m = require "mottle"
m.canvas { tile = "xy" }
local coarseness = m.param("coarseness", 0.5, { min = 0, max = 1, doc = "From satin to deeply scored" })
local wear = m.param("wear", 0.3, { min = 0, max = 1, doc = "Scratches and smudges" })
local color = m.param("color", "#c6c8cb", { doc = "Steel; try #e3c578 for brass or #eeae90 for copper" })

-- Each grain of the abrasive cuts one long groove. Every row is slid along at random, or the
-- grooves would all begin and end together.
local grooves = 0
for layer, lines in ipairs { 130, 310, 640, 1100 } do
  local slide = m.perlin { frequency = { 1, lines / 3 }, seed = layer }
  grooves = grooves + m.perlin({ frequency = { 2 + layer * 2, lines } }):reseed(layer):warp(slide * 0.3, 0):signed() / 2
end
local passes = m.perlin({ frequency = { 1, 12 }, seed = 5 }):fbm({ octaves = 4, persistence = 0.8 }):signed()

local line = m.box { size = { 1, 0.004 } } * m.x:signed():abs():smoothstep(1, 0.2)
local scratches = line:warp(0, (m.x - 0.5) ^ 2 * 0.1):scatter { frequency = 5, size = { 0.4, 1.4 }, density = wear }
local grease = m.perlin({ frequency = 5, seed = 6 }):fbm { octaves = 7, persistence = 0.62 }
local smudges = grease:smoothstep(0.48, 0.72) * wear
local cut = grooves * (0.4 + coarseness)

return m.pbr {
  albedo = (m.color(color) * (1 + cut * 0.1 + passes * 0.07 - smudges * 0.1 + scratches * 0.1)):clamp(),
  height = (0.5 + cut * 0.22 - scratches * 0.3):clamp(),
  roughness = 0.26 + coarseness * 0.14 + cut * 0.07 + passes * 0.06 + smudges * 0.2 + scratches * 0.15,
  metallic = 1,
  depth = 0.0003,
}
