-- Mountains of simplex noise, shown in relief.
local m = require "mottle"
m.canvas { size = { 1280, 900 } }

local sea = m.param("sea", 0.16, { min = 0, max = 1, doc = "The water level" })

local ranges = m.simplex({ frequency = 1.3, seed = 4 }):smoothstep(0.1, 0.95)
local peaks = m.simplex({ frequency = 2.2 }):ridged { octaves = 8, persistence = 0.44 }
local hills = m.simplex({ frequency = 3, seed = 1 }):fbm { octaves = 7, persistence = 0.45 }
local height = (peaks * ranges + hills * 0.35):normalize()

local patches = m.simplex({ frequency = 24, seed = 2 }):fbm({}):signed()
local steep = height:slope { depth = 0.24 }
local land = (height - sea + patches * 0.03):ramp {
  { 0, "#cbbd8e" }, { 0.025, "#71914a" }, { 0.14, "#3b6236" }, { 0.3, "#6f7447" }, { 0.42, "#857868" },
}
land = m.mix(land, "#756a60", steep:smoothstep(0.5, 0.68))
land = m.mix(land, "#f4f6fa", (height + patches * 0.12 - steep * 0.3):smoothstep(0.5, 0.56))
local water = (sea - height):ramp { { 0, "#6db8bd" }, { 0.04, "#2f7f9f" }, { 0.16, "#184a73" } }

return m.max(height, sea):relief { color = m.select(height:step(sea), land, water), depth = 0.24, turn = 30 }
