-- An island: a 16-bit height map for a game engine, and a shaded chart of it.
--     mottle render examples/island.lua --corners
local m = require "mottle"
m.canvas { size = 1025, bits = 16 }

local sea = 0.25

local drift = m.simplex({ frequency = 2 }):fbm({ octaves = 3 }):signed() * 0.16
local dome = m.hypot(m.u - 0.5, m.v - 0.5):warp(drift, drift:reseed(1)):smoothstep(0.64, 0.06)
local hills = m.simplex({ frequency = 4, seed = 1 }):fbm { octaves = 8, persistence = 0.46 }
local ridges = m.simplex({ frequency = 4, seed = 2 }):ridged { octaves = 7, persistence = 0.45 }
local height = (dome * (hills + ridges * dome * 0.9) + hills * 0.12):normalize()

local tints = height:ramp {
  { 0, "#0f3057" }, { sea - 0.1, "#1b6591" }, { sea - 0.01, "#6cc7c9" }, { sea, "#eef5e6" },
  { sea + 0.012, "#e3d29c" }, { sea + 0.04, "#7fa851" }, { 0.5, "#3f7340" }, { 0.7, "#8a8158" },
  { 0.86, "#8f8378" }, { 0.95, "#ffffff" },
}
local light = m.max(height, sea):shade { depth = 0.14, ambient = 0.3 }

return { chart = tints * light * 1.25, height = height }
