-- Steel plate, bare or painted, that is rusting in scabs, pits and streaks.
local m = require "mottle"
m.canvas { tile = "xy" }
local rust = m.param("rust", 0.45, { min = 0, max = 1, doc = "From a few spots to rust all over" })
local painted = m.param("painted", false, { doc = "Covers the sound steel with paint" })
local color = m.param("paint", "#3f6f78", { doc = "The paint, if there is any" })

local grit = m.perlin({ frequency = 200, seed = 1 }):fbm({ octaves = 3, persistence = 0.8 }):signed()
local blotch = m.perlin({ frequency = 14, seed = 2 }):fbm({ octaves = 6, persistence = 0.7 }):signed()
local push = m.vec(blotch, grit * 0.25) * 0.02
local pits = m.voronoi({ frequency = 46, points = 1, seed = 3 }):warp(push * 0.4)
local pit = (pits.hash ^ 3 * 0.5 - pits):smoothstep(-0.12, 0.2)

-- `age` is 0 at the front of the rust and rises towards where it began. Pits run ahead of it.
local damp = m.perlin({ frequency = { 6, 5 } }):fbm { octaves = 9, persistence = 0.76 }
local age = (damp - m.mix(0.68, 0.33, rust)) * 6 + pit * 0.4 + grit * 0.12
local rusted = age:smoothstep(-0.04, 0.1)
local scab = (age + blotch * 1.5):smoothstep(0.5, 0.56)
local flakes = m.voronoi({ frequency = 60, points = 1, seed = 4 }):warp(push)

-- Rain carries the stain down from each patch.
local runs = m.perlin({ frequency = { 60, 3 }, seed = 5 }):fbm({ octaves = 4, persistence = 0.7 }):smoothstep(0.35, 0.7)
local stain = (rusted:blur(0.002, 0.035):translate(0, 0.035) * runs + age:smoothstep(-0.6, 0.1) * 0.65):clamp()

local scuffs = m.perlin({ frequency = { 260, 14 }, seed = 6 }):fbm({ octaves = 2 }):signed()
local sound = painted and m.color(color) * (1 + blotch * 0.15) or m.color "#929496" * (1 + blotch * 0.3 + grit * 0.1)
local oxide = (age:min(0.9) * 0.5 + blotch * 1 + grit * 0.5 + scab * (flakes.hash - 0.4) * 0.3):ramp {
  { -0.2, "#955f38" }, { 0.1, "#78452b" }, { 0.4, "#5f3523" }, { 0.7, "#472a20" }, { 1, "#3a2a26" },
}
local lifted = scab * (0.08 + flakes.hash * 0.2) * flakes.edge:smoothstep(0, 0.1)
local crust = 0.45 + blotch * 0.25 + grit * 0.12 + lifted - pit * 0.15
local coat = painted and 0.6 + age:smoothstep(-0.25, 0) * 0.15 or 0.42

return m.pbr {
  albedo = m.mix(m.mix(sound, "#70492c", stain * 0.75), oxide, rusted):clamp(),
  height = m.mix(coat + blotch * 0.03, crust, rusted):clamp(),
  roughness = m.mix(0.45 + blotch * 0.2 + scuffs * 0.05 + stain * 0.3, 0.88 + grit * 0.1, rusted),
  metallic = painted and 0 or (1 - rusted) * (1 - stain * stain * 0.7),
  depth = 0.005,
}
