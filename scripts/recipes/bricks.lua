-- A wall of fired clay bricks in running bond, from newly laid to chipped and sooty.
local m = require "mottle"
m.canvas { tile = "xy" }
local wear = m.param("wear", 0.35, { min = 0, max = 1, doc = "Chips, soot, salt stains and lost mortar" })
local columns = m.param("columns", 4, { min = 2, max = 10, integer = true, doc = "Bricks in each row" })
local joint = m.param("joint", 0.13, { min = 0.05, max = 0.25, doc = "Width of the mortar, in rows" })
local color = m.param("color", "#96533c", { doc = "The clay" })
local mortar_color = m.param("mortar", "#aaa192", { doc = "The mortar" })

local wall = m.bricks { frequency = { columns, columns * 3 }, gap = joint, round = 0.05, jitter = 0.1 }
local firing, tilt, shade = wall.hash, (wall.hash * 31):fract(), (wall.hash * 173):fract()
local grit = m.perlin({ frequency = columns * 45 }):fbm({ octaves = 3, persistence = 0.9 }):signed()
local ragged = m.perlin({ frequency = columns * 5, seed = 1 }):fbm({ persistence = 0.6 }):signed()
local weather = m.perlin({ frequency = { 5, 3 }, seed = 2 }):fbm { octaves = 8, persistence = 0.7 }

-- Each brick is cut from its own place in the clay, so no blotch runs on into the next.
local clay = m.perlin({ frequency = { columns * 2, columns * 4 }, seed = 3 })
  :fbm({ octaves = 6, persistence = 0.8 }):signed():warp(firing, tilt)
local pits = (m.perlin({ frequency = { columns * 22, columns * 36 }, seed = 4 }) + clay * 0.3 + grit * 0.06)
  :smoothstep(0.8 - wear * 0.05, 0.95)

-- Chips bite inwards from the arrises.
local inside = wall.edge - joint / 2 + ragged * (0.03 + wear * 0.05) + (shade - 0.5) * 0.02
local chips = (ragged * -1.2 + clay * 0.5 - inside * 2 - 0.24 + wear * 0.45):smoothstep(0, 0.3)
local face = 0.8 + (wall.u - 0.5) * (tilt - 0.5) * 0.25 + (shade - 0.5) * 0.14 + clay * 0.13
local brick = (face - chips * 0.2 - pits * 0.1 + grit * 0.04) * inside:smoothstep(-0.07, 0.05)
local mortar = 0.45 - wear * 0.22 + ragged * (0.05 + wear * 0.14) + grit * 0.07
local is_brick = (brick - mortar):smoothstep(-0.02, 0.06)

-- The hottest part of the kiln leaves bricks dark and purplish, the coolest pale and orange.
local kiln = (firing + clay * 0.45):ramp {
  { -0.1, m.rgb(0.55, 0.66, 0.85) }, { 0.2, m.rgb(0.84, 0.82, 0.9) },
  { 0.7, m.rgb(1, 1, 1) }, { 1.15, m.rgb(1.12, 1.3, 1.3) },
}
local fired = m.color(color) * kiln * (0.92 + shade * 0.16 + clay * 0.36 + grit * 0.24 - pits * 0.35)
fired = m.mix(fired, m.color(color) * (1.2 + grit * 0.2), chips * 0.5)
local albedo = m.mix(m.color(mortar_color) * (1 - wear * 0.2 + grit * 0.3 + ragged * 0.2), fired, is_brick)
albedo = m.mix(albedo, "#2e2924", (weather + grit * 0.06):smoothstep(0.52, 0.34) * wear * 0.6)
albedo = m.mix(albedo, "#d6cfc2", (weather + clay * 0.15 + grit * 0.12):smoothstep(0.52, 0.72) * wear * 0.6)

return m.pbr {
  albedo = albedo:clamp(),
  height = m.max(brick, mortar):clamp(),
  roughness = m.mix(0.95, 0.76 + firing * 0.1 + chips * 0.08 + grit * 0.05, is_brick),
  depth = 0.06 / columns,
}
