-- Pebble-grained hide, creased and rubbed pale with use.
local m = require "mottle"
m.canvas { tile = "xy" }
local grain = m.param("grain", 72, { min = 24, max = 128, integer = true, doc = "Pebbles across the tile" })
local wear = m.param("wear", 0.35, { min = 0, max = 1, doc = "Creases and rubbed patches" })
local color = m.param("color", "#6b3e26", { doc = "The dye" })

local bend = m.perlin({ frequency = grain / 3 }):fbm({ octaves = 3, persistence = 0.5 }):signed() * (0.6 / grain)
local push = m.vec(bend, bend:reseed(1))

---A net of furrows, 1 at their bottom, that deepen and fade along their length.
---@param across number Cells.
---@param down number
---@param width number In cells.
---@param least number The depth of the shallowest.
---@return mottle.Field
local function furrows(across, down, width, least)
  local seed = math.ceil(across)
  local cells = m.voronoi({ frequency = { across, down }, points = 1, jitter = 0.9, seed = seed }):warp(push)
  local fade = m.perlin({ frequency = across * 0.8, seed = seed }):smoothstep(0.3, 0.7)
  return (1 - cells.edge / width):max(0) ^ 3 * m.mix(least, 1, fade)
end

local pebbles = furrows(grain, grain * 1.2, 0.45, 0.5):blur(0.045 / grain)
local wrinkles = furrows(grain * 0.22, grain * 0.5, 0.2, 0)
local creases = (furrows(3, 13, 0.12, 0) + furrows(11, 5, 0.08, 0) * 0.5) * wear
local pores = m.perlin({ frequency = grain * 5, seed = 2 }):fbm({ octaves = 2 }):signed()
local hide = m.perlin({ frequency = 6, seed = 3 }):fbm({ octaves = 6, persistence = 0.65 }):signed()

-- Dye gathers in the furrows, and use rubs it off the high places.
local low = pebbles * 0.8 + wrinkles * 0.35 + creases
local rubbed = (hide - low * 0.3 + pores * 0.1):smoothstep(-0.2, 0.4) * wear
local dyed = m.color(color) * (1.08 - low * 0.42 + hide * 0.2 + pores * 0.06)

return m.pbr {
  albedo = m.mix(dyed, m.color(color) * 0.9 + m.color "#42321e", rubbed * 0.7):clamp(),
  height = (0.82 - low * 0.38 + hide * 0.2 + pores * 0.03):clamp(),
  roughness = 0.4 + low * 0.2 + rubbed * 0.25 + pores * 0.06,
  depth = 0.24 / grain,
}
