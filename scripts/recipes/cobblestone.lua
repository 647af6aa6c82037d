-- A street of rounded cobbles, bedded in sandy soil.
local m = require "mottle"
m.canvas { tile = "xy" }
local stones = m.param("stones", 8, { min = 4, max = 16, integer = true, doc = "Stones across the tile" })
local fill = m.param("fill", 0.35, { min = 0, max = 1, doc = "How high the soil stands between them" })
local moss = m.param("moss", 0.3, { min = 0, max = 1, doc = "Moss in the joints" })
local color = m.param("color", "#807c76", { doc = "The stone" })

local bend = m.perlin({ frequency = stones }):fbm({ octaves = 3, persistence = 0.35 }):signed() * (0.16 / stones)
local cells = m.voronoi({ frequency = stones, points = 1, jitter = 0.8 }):warp(bend, bend:reseed(1))
local kind, shade = cells.hash, (cells.hash * 57):fract()
local grit = m.perlin({ frequency = stones * 26, seed = 2 }):fbm({ octaves = 3, persistence = 0.9 }):signed()
local patches = m.perlin({ frequency = 5, seed = 3 }):fbm { octaves = 7, persistence = 0.7 }
local grain = m.perlin({ frequency = stones * 2, seed = 4 })
  :fbm({ octaves = 6, persistence = 0.66 }):signed():warp(kind, shade)

-- Blurring the cells' outlines rounds their corners, as a river would.
local core = cells.edge:smoothstep(0, 0.12):blur(0.085 / stones)
local rim = (core + grain * 0.12):remap(0.46, 1):clamp()
local dome = (rim * (2 - rim)):sqrt() * 0.5 + cells.edge:blur(0.09 / stones) * 0.95
local dents = m.voronoi({ frequency = stones * 2.8, points = 1, seed = 6 }):warp(grain * 0.06 / stones, kind)
local stone = dome * (0.76 + shade * 0.2 + dents * dents * 0.17) + (grain * 0.05 + grit * 0.007) * rim
stone = stone * cells.edge:smoothstep(0, 0.02)

local gravel = m.voronoi { frequency = stones * 11, points = 1, seed = 5 }
local pebbles = (gravel.hash * 0.55 - gravel):smoothstep(0, 0.25)
local soil = 0.12 + fill * 0.34 + (patches - 0.5) * 0.3 + pebbles * 0.05 + grit * 0.02
local above = stone - soil
local is_stone = above:smoothstep(-0.01, 0.04)
local mossy = (patches + grit * 0.06 + moss * 0.45 - above:max(0) * 0.8):smoothstep(0.6, 0.78)

local mineral = kind:ramp {
  m.rgb(0.85, 0.88, 0.93), m.rgb(0.97, 0.98, 1), m.rgb(1.04, 1, 0.94), m.rgb(1.07, 0.98, 0.89),
}
local rock = m.color(color) * mineral * (0.82 + shade * 0.26 + grain * 0.6 + grit * (0.1 + kind * 0.25))
local earth = m.mix("#51473a", gravel.hash:ramp { "#3a342c", "#6a6052", "#857b6c" }, pebbles) * (1 + grit * 0.3)
local albedo = m.mix(earth, m.mix(rock, "#5c5040", above:smoothstep(0.3, 0) * 0.5), is_stone)

return m.pbr {
  albedo = m.mix(albedo, grit:unsigned():ramp { "#1f2a14", "#74803a" }, mossy * 0.9):clamp(),
  height = (m.max(stone, soil) + mossy * (0.03 + grit * 0.03)):clamp(),
  roughness = m.mix(0.95, 0.5 + grain * 0.4 + kind * 0.1, above:smoothstep(0, 0.35)),
  depth = 0.28 / stones,
}
