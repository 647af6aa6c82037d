-- A turning planet cut from solid noise. With `--set map=true --size 2048x1024`, its world map.
--     mottle render examples/planet.lua --size 512 --frames 120 -o planet.gif
local m = require "mottle"

local as_map = m.param("map", false, { doc = "Draws an equirectangular map to wrap on a sphere" })

-- These are solids. The planet is the ball about (0.5, 0.5, 0.5) whose poles are at y = 0 and 1.
local height = m.simplex({ frequency = 2.2, seed = 3 }):fbm { octaves = 8, persistence = 0.55 }
local dryness = m.simplex({ frequency = 3, seed = 1 }):fbm {}
local latitude = (m.y * 2 - 1):abs()
local land = (dryness - latitude * 0.2 + (height - 0.5)):ramp {
  { 0.35, "#24492a" }, { 0.5, "#55743a" }, { 0.6, "#b39b62" }, { 0.72, "#8a6a48" },
}
local ocean = height:ramp { { 0.35, "#071d45" }, { 0.49, "#0f3f78" }, { 0.525, "#2c8aa6" } }
local is_land = height:smoothstep(0.522, 0.527)
local ground = m.mix(m.mix(ocean, land, is_land), "#eef3f8", (latitude + height * 0.5):smoothstep(1.18, 1.2))

local swirl = m.simplex({ frequency = 3, seed = 5 }):signed() * 0.05
local vapour = m.simplex({ frequency = { 3, 6, 3 }, seed = 6 }):fbm { octaves = 7, persistence = 0.62 }
local cloud = vapour:warp(swirl, swirl:reseed(1), swirl:reseed(2)):smoothstep(0.5, 0.7)
local surface = m.mix(ground, "#ffffff", cloud)
if as_map then
  return surface:sphere()
end

-- The point of the unit ball under each pixel, tipped towards us and turned with time.
local x, y = (m.x - 0.5) / 0.41, (m.y - m.aspect / 2) / 0.41
local radius = m.hypot(x, y)
local z = m.sqrt(1 - radius * radius)
local down, near = y * 0.94 - z * 0.342, y * 0.342 + z * 0.94
local cos, sin = m.cos(m.t * m.tau), m.sin(m.t * m.tau)
local point = m.vec(x * cos - near * sin, down, x * sin + near * cos) * 0.5 + 0.5

local sun = x * -0.7 + y * -0.4 + z * 0.59
local daylight = sun:smoothstep(-0.25, 0.85)
local haze = (1 - z) ^ 3 * 0.8 + 0.05
local globe = m.mix(surface:at(point), "#7ab8ff", haze) * (daylight * 1.1 + 0.03)

local stars = m.voronoi { frequency = 40, seed = 7 }
local sky = m.color "#04050b" + stars:smoothstep(0.06, 0) * stars.hash ^ 6
local glow = m.color "#5aa0ff" * m.exp((1 - m.max(radius, 1)) * 38) * daylight
return m.mix(sky + glow, globe, radius:smoothstep(1.002, 0.998))
