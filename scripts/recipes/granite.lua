-- A slab of granite: interlocking crystals of feldspar, quartz and black mica.
local m = require "mottle"
m.canvas { tile = "xy" }
local crystals = m.param("crystals", 52, { min = 20, max = 100, integer = true, doc = "Large crystals across" })
local mica = m.param("mica", 0.4, { min = 0, max = 1, doc = "Amount of black mineral" })
local polish = m.param("polish", 0.9, { min = 0, max = 1, doc = "From flamed to mirror smooth" })
local color = m.param("color", "#bfa291", { doc = "The feldspar" })

local jag = m.perlin({ frequency = crystals }):fbm({ octaves = 4, persistence = 0.7 }):signed()
local push = m.vec(jag, jag:reseed(1)) * (0.42 / crystals)
local large = m.voronoi({ frequency = crystals, points = 1, metric = "manhattan", seed = 2 }):warp(push * 0.7)
local small = m.voronoi({ frequency = crystals * 2.3, points = 1, seed = 3 }):warp(push)
local fine = m.voronoi({ frequency = crystals * 5, points = 1, seed = 4 }):warp(push * 0.6)
local clumps = m.perlin({ frequency = crystals * 0.4, seed = 5 }):fbm({ octaves = 2 }):signed()
local cloud = m.perlin({ frequency = crystals * 3, seed = 6 }):fbm({ octaves = 3, persistence = 1 }):signed()

-- Feldspar grows first, in blocks. Quartz and mica fill the spaces that it leaves.
local is_pale = (large.hash * 23):fract():smoothstep(0.5, 0.9)
local feldspar = m.mix(m.color(color) * (0.8 + large.hash * 0.35), "#d2ccc3", is_pale)
local room = (large.f2 - large.f1):smoothstep(0.5, 0) * 0.25 + clumps * 0.5 + ((large.hash * 71):fract() - 0.5) * 0.5
local is_quartz = (small.hash * 0.6 + room):smoothstep(0.5, 0.56)
local is_mica = ((small.hash * 37):fract() * 0.5 + fine.hash * 0.4 + room * 0.8 + cloud * 0.2 + mica * 0.4)
  :smoothstep(0.9, 0.96)
local quartz = (small.hash * 11):fract():ramp { "#6b6866", "#8e8a86", "#b0aca6" }
local albedo = m.mix(feldspar * (0.95 + fine.hash * 0.1), quartz, is_quartz) * (1 + cloud * 0.3)

return m.pbr {
  albedo = m.mix(albedo, fine.hash:ramp { "#1e1d1f", "#3a3634" }, is_mica):clamp(),
  height = 0.5 + (jag * 0.6 + clumps * 0.5 + cloud * 0.14 - is_mica * 0.06) * ((1 - polish) * (1 - polish) + 0.004),
  roughness = m.mix(0.8, 0.08, polish) + is_mica * 0.12 - is_quartz * 0.04 + cloud * 0.03,
  depth = 0.4 / crystals,
}
