-- Rafts of black crust drifting on molten rock, which glows through every crack.
local m = require "mottle"
m.canvas { tile = "xy" }
local heat = m.param("heat", 0.5, { min = 0, max = 1, doc = "From dying embers to open channels" })
local rafts = m.param("rafts", 6, { min = 3, max = 10, integer = true, doc = "Slabs of crust across the tile" })

local bend = m.perlin({ frequency = rafts }):fbm({ octaves = 7, persistence = 0.52 }):signed() * (0.4 / rafts)
local push = m.vec(bend, bend:reseed(1))
local raft = m.voronoi({ frequency = rafts, points = 1, seed = 6 }):warp(push)
local shard = m.voronoi({ frequency = rafts * 3.4, points = 1, seed = 1 }):warp(push)
local hot = m.perlin({ frequency = rafts, seed = 2 }):fbm({ octaves = 2 }):smoothstep(0.25, 0.75)
local clinker = m.simplex({ frequency = rafts * 4, seed = 3 }):turbulence { octaves = 5, persistence = 0.62 } * 0.7
local bubbles = m.voronoi { frequency = rafts * 30, points = 1, seed = 4 }
local vesicles = (bubbles.hash * 0.5 - bubbles):smoothstep(0, 0.2)

-- `shore` is the distance inland from the melt. The crust breaks up as it nears the channels.
local shore = raft.edge - heat * (hot * hot * 0.2) + (shard.hash - 0.5) * 0.07 * heat + (clinker - 0.25) * 0.06
local inland = shore:max(0)
local crack = m.exp(shard.edge * -(14 + inland * 130))
local solid = shore:smoothstep(-0.01, 0.035)

-- The skin wrinkles into ropes while it is still soft.
local ropes = m.sin((raft.f1 * 7 + raft.edge * 2 + bend * rafts * 5) * m.tau + clinker * 5):abs() * hot:invert()
local crust = 0.42 + shore:smoothstep(0, 0.3) * 0.25 + shard.hash * 0.16 * (1 - crack) - crack * 0.14
  + clinker * 0.2 + ropes * 0.07 - vesicles * 0.025

local skin = m.perlin({ frequency = rafts * 5, seed = 5 }):ridged({ octaves = 4, persistence = 0.6 }):warp(push * 2)
local melt = 0.5 + shore:smoothstep(0.01, -0.12) * 0.45 + (skin - 0.62) * 0.6 + heat * 0.14
local embers = m.exp(inland * -7) * (0.5 - clinker * 0.9) + crack * m.exp(inland * -3) * (0.25 + hot * 0.6)
local temperature = m.mix(melt, embers * (0.6 + heat * 0.7), solid)

return m.pbr {
  albedo = m.mix("#140602", (clinker + shard.hash * 0.2 - vesicles * 0.2):ramp { "#100d0d", "#463c39" }, solid),
  emissive = temperature:ramp {
    { 0.05, "#000000" }, { 0.22, "#4a0800" }, { 0.42, "#c02400" },
    { 0.62, "#fa6400" }, { 0.82, "#ffae14" }, { 1, "#ffe670" },
  },
  height = m.mix(0.2 - skin * 0.06, crust, shore:smoothstep(-0.02, 0.06)):clamp(),
  roughness = m.mix(0.9, 0.3 + clinker * 0.9 + hot * 0.2 + vesicles * 0.3, solid):clamp(),
  depth = 0.22 / rafts,
}
