-- A 128 x 128 x 128 Perlin-Worley volume for ray-marched clouds, tiling on all three axes.
--     mottle render examples/cloud_volume.lua --atlas 16
--     mottle render examples/cloud_volume.lua -o clouds.r16
local m = require "mottle"
m.canvas { size = 128, slices = 128, tile = "xyz" }

-- Inverted Voronoi (Worley) noise gives billows, and Perlin noise joins them into banks.
local billows = m.voronoi({ frequency = 4, points = 1 }):invert():fbm { octaves = 3, persistence = 0.45 }
local banks = m.perlin({ frequency = 4 }):fbm { octaves = 5 }

return m.mix(billows, 1, banks):remap(0.66, 0.95, 0, 1):clamp()
