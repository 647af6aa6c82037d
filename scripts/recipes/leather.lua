-- Pebble-grained hide, creased and rubbed pale with use.
local m = require "mottle"
m.canvas { tile = "xy" }
local grain = m.param("grain", 56, { min = 24, max = 110, integer = true, doc = "Pebbles across the tile" })
local wear = m.param("wear", 0.35, { min = 0, max = 1, doc = "Creases and rubbed patches" })
local color = m.param("color", "#74432a", { doc = "The dye" })

local bend = m.perlin({ frequency = grain / 3 }):fbm({ octaves = 4, persistence = 0.55 }):signed() * (1.1 / grain)
local push = m.vec(bend, bend:reseed(1))

---A net of furrows, 1 at their bottom, that fade in and out along their length.
---@param across number
---@param down number
---@param width number In cells.
---@return mottle.Field
local function furrows(across, down, width)
  local seed = math.ceil(across)
  local edge = m.voronoi({ frequency = { across, down }, points = 1, seed = seed }).edge:warp(push)
  local fade = m.perlin({ frequency = across * 0.9, seed = seed }):smoothstep(0.2, 0.7)
  return (1 - edge / width):max(0) ^ 2 * fade
end

local pebbles = furrows(grain, grain * 1.25, 0.4)
local wrinkles = furrows(grain * 0.25, grain * 0.55, 0.14)
local creases = (furrows(3, 11, 0.09) + furrows(9, 5, 0.05) * 0.5) * wear
local pores = m.perlin({ frequency = grain * 6, seed = 2 }):signed()
local hide = m.perlin({ frequency = 5, seed = 3 }):fbm({ octaves = 7, persistence = 0.65 }):signed()

local low = pebbles * 0.7 + wrinkles * 0.45 + creases * 0.6
local rubbed = (hide - low * 0.3 + pores * 0.05):smoothstep(-0.1, 0.45) * wear
local dyed = m.color(color) * (1.05 - low * 0.4 + hide * 0.25 + pores * 0.04)

return m.pbr {
  albedo = m.mix(dyed, m.color(color) * 0.9 + m.color "#4a3822", rubbed * 0.7):clamp(),
  height = (0.75 - low * 0.36 + hide * 0.2 + pores * 0.02):clamp(),
  roughness = 0.42 + low * 0.2 + rubbed * 0.25 + pores * 0.04,
  depth = 0.22 / grain,
}
