-- Clouds: billows in a summer sky, shaded where more cloud lies towards the sun.
local m = require "mottle"
local cover = m.param("cover", 0.5, { min = 0, max = 1, doc = "From a clear sky to an overcast one" })

local banks = m.perlin({ frequency = { 2.5, 3.5 }, seed = 4 }):fbm { octaves = 3 }
local wisps = m.perlin({ frequency = 12, seed = 1 }):fbm({ octaves = 6, persistence = 0.6 }):signed()
local puffs = (m.voronoi { frequency = 7 } ^ 2):fbm({ persistence = 0.55 }):warp(wisps * 0.02, wisps:reseed(1) * 0.02)
local density = banks - puffs * 0.4 + wisps * 0.06 + cover * 0.6 - 0.7

local sunward = density:translate(0.008, 0.012) * 0.5 + density:blur(0.012):translate(0.03, 0.05)
local cloud = (sunward - density * 0.8):ramp { { -0.05, "#fffefa" }, { 0.06, "#e6eaf1" }, { 0.25, "#98a7bf" } }
local sky = m.v:ramp { "#2c62b4", "#5590d6", "#9cc4ea" }

return m.mix(sky, cloud, density:smoothstep(-0.02, 0.09))
