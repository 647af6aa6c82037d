-- Dune sand, blown into ripples that wander and fork.
local m = require "mottle"
m.canvas { tile = "xy" }
local count = m.param("ripples", 16, { min = 6, max = 30, integer = true, doc = "Ripples down the tile" })
local wind = m.param("wind", 0.7, { min = 0, max = 1, doc = "How high the ripples stand" })
local color = m.param("color", "#c8aa80", { doc = "The sand" })

-- The angle of a random vector shifts the ripples. Where the vector vanishes its angle winds through
-- a whole turn, so a ripple ends or forks there.
local noise = m.perlin({ frequency = { count * 0.3, count * 0.4 } }):signed()
local a, b = noise + 0.25, noise:reseed(1)
local wander = m.perlin({ frequency = { count * 0.3, 3 }, seed = 2 }):fbm { octaves = 6, persistence = 0.38 }
local phase = (m.stripes({ frequency = count, angle = 102 }).u + wander * 1.9 + m.atan2(b, a) / m.tau):fract()

-- Each has a long slope to windward, a sharp crest, and a short, steep slope in its lee.
local profile = m.smooth_min(phase / 0.36, (1 - phase) / 0.64, 0.2):curve { { 0, 0 }, { 0.3, 0.17 }, { 1, 1 } }
local strength = m.hypot(a, b):smoothstep(-0.02, 0.2) * (0.8 + noise:reseed(3) * 0.3) * wind
local ripple = (profile - 0.4) * strength

local drift = m.perlin({ frequency = 3, seed = 4 }):fbm({ octaves = 7, persistence = 0.5 }):signed()
local grains = m.perlin({ frequency = 420, seed = 5 }):fbm({ octaves = 2, persistence = 1.2 }):signed()

-- The wind sorts the grains, and leaves the coarse ones on the crests.
local coarse = m.voronoi { frequency = 380, points = 1, seed = 6 }
local speck = coarse:smoothstep(0.45, 0.15) * (coarse.hash * 17):fract():smoothstep(0.7 - ripple * 0.3, 1)
local albedo = m.color(color) * (1 + grains * 0.18 + ripple * m.rgb(0.08, 0.1, 0.13) + drift * 0.08)

return m.pbr {
  albedo = m.mix(albedo, coarse.hash:ramp { "#4a3c30", "#a07850", "#f8f0e0" }, speck * 0.75):clamp(),
  height = (0.48 + ripple * (4 / count) + drift * 0.25 + grains * 0.006 + speck * 0.004):clamp(),
  roughness = 0.88 + grains * 0.1 - speck * 0.35,
  depth = 0.05,
}
