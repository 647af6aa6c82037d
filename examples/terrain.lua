-- Mountains of simplex noise, shown in relief.
local m = require "mottle"
m.canvas { size = { 1280, 900 } }

local sea = m.param("sea", 0.16, { min = 0, max = 1, doc = "The water level" })

-- The ranges rise towards the back, so that they hide little.
local ranges = (m.simplex { frequency = 1.6, seed = 4 } * 0.5 + 0.85 - m.v):smoothstep(0.1, 1.2)
local peaks = m.simplex({ frequency = 2.2 }):ridged { octaves = 8, persistence = 0.46 }
local hills = m.simplex({ frequency = 3, seed = 1 }):fbm { octaves = 7, persistence = 0.45 }
local height = (peaks * ranges + hills * 0.35):normalize()

local patches = m.simplex({ frequency = 24, seed = 2 }):fbm({}):signed()
local steep = height:slope { depth = 0.2 }
local land = (height - sea + patches * 0.03):ramp {
  { 0, "#cbbd8e" }, { 0.025, "#71914a" }, { 0.14, "#3b6236" }, { 0.3, "#6f7447" }, { 0.42, "#857868" },
}
land = m.mix(land, "#756a60", steep:smoothstep(0.5, 0.68))
land = m.mix(land, "#f4f6fa", (height + patches * 0.12 - steep * 0.3):smoothstep(0.44, 0.52))
local water = (sea - height):ramp { { 0, "#6db8bd" }, { 0.04, "#2f7f9f" }, { 0.16, "#184a73" } }

return m.max(height, sea):relief { color = m.select(height:step(sea), land, water), depth = 0.2, turn = 30 }
