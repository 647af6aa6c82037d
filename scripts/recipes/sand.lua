-- Dune sand, blown into ripples that wander and fork.
local m = require "mottle"
m.canvas { tile = "xy" }
local count = m.param("ripples", 14, { min = 6, max = 30, integer = true, doc = "Ripples down the tile" })
local wind = m.param("wind", 0.7, { min = 0, max = 1, doc = "How high the ripples stand" })
local color = m.param("color", "#cfb083", { doc = "The sand" })

-- The angle of a random vector shifts the ripples. Where the vector vanishes its angle winds through
-- a whole turn, so a ripple ends or forks there.
local noise = m.perlin({ frequency = { count * 0.3, count * 0.4 } }):signed()
local a, b = noise + 0.22, noise:reseed(1)
local wander = m.perlin({ frequency = { count * 0.2, 2 }, seed = 2 }):fbm { octaves = 5, persistence = 0.42 }
local phase = (m.stripes({ frequency = count, angle = 78 }).u + wander * 2.6) * m.tau + m.atan2(b, a)

-- Each has a long slope to windward and a short, steep one in its lee.
local profile = m.sin(phase + m.sin(phase) * 0.55 + m.cos(phase) * 0.35)
local strength = m.hypot(a, b):smoothstep(-0.02, 0.3) * (0.6 + noise:reseed(3) * 0.4) * wind
local ripple = profile * strength

local drift = m.perlin({ frequency = 3, seed = 4 }):fbm({ octaves = 7, persistence = 0.5 }):signed()
local grains = m.perlin({ frequency = 330, seed = 5 }):fbm({ octaves = 2, persistence = 1 }):signed()
local coarse = m.voronoi { frequency = 210, points = 1, seed = 6 }
local speck = coarse:smoothstep(0.34, 0.18) * (coarse.hash * 17):fract():step(0.86 - ripple * 0.12)

local albedo = m.color(color) * (1 + grains * 0.16 + ripple * 0.035 + drift * 0.07)
return m.pbr {
  albedo = m.mix(albedo, coarse.hash:ramp { "#4a3c30", "#a07850", "#f2e8d6" }, speck * 0.8):clamp(),
  height = 0.5 + ripple * (2 / count) + drift * 0.35 + grains * 0.009 + speck * 0.01,
  roughness = 0.88 + grains * 0.1 - speck * 0.35,
  depth = 0.04,
}
