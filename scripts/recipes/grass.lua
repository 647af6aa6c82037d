-- A lawn seen from above: tufts of curved blades over dark thatch.
local m = require "mottle"
m.canvas { tile = "xy" }
local tufts = m.param("tufts", 10, { min = 5, max = 20, integer = true, doc = "More tufts have shorter blades" })
local dryness = m.param("dryness", 0.2, { min = 0, max = 1, doc = "Share of blades turned to straw" })
local color = m.param("color", "#5a8230", { doc = "A healthy blade" })

local LAYERS, BLADES_PER_RADIAN = 14, 5

---A grid with one fan of blades in each cell, turned at random.
---@param layer integer
---@return mottle.Field cover, mottle.Field rise, mottle.Field blade A random number for each blade.
local function fans(layer)
  local cell = m.lattice { frequency = tufts + layer % 4, seed = layer, offset = { layer * 0.618 % 1, layer * 0.755 % 1 } }
  local cos, sin = m.cos(cell.hash * m.tau), m.sin(cell.hash * m.tau)
  local u, v = cell.u - 0.5, cell.v - 0.5
  local along, aside = u * cos + v * sin + 0.5, v * cos - u * sin
  local fan = (aside / (along + 0.15) + along * ((cell.hash * 29):fract() - 0.5)) * BLADES_PER_RADIAN
  local blade = ((fan:floor() + 20) * (cell.hash * 17 + 3.618)):fract()
  local grown = (along * along + aside * aside) / (along * (1 - blade * 0.4)):max(0.001)
  local off_rib = (fan - fan:floor() - 0.5):abs() * (along + 0.15) / BLADES_PER_RADIAN
  local inside = 0.024 * (1 - grown * grown * grown) - off_rib
  return (inside * 200):clamp(), grown * 0.45 + off_rib * 2 + layer / LAYERS * 0.4 + 0.08, blade
end

local thatch = m.perlin({ frequency = tufts * 12 }):fbm { octaves = 2 }
local height, blade = thatch * 0.15, thatch
for layer = 1, LAYERS do
  local cover, rise, random = fans(layer)
  cover = cover * rise:step(height)
  height, blade = m.mix(height, rise, cover), m.mix(blade, random, cover)
end

local patches = m.perlin({ frequency = 4, seed = 1 }):fbm({ octaves = 3, persistence = 0.7 }):signed()
local green = m.color(color) * blade:ramp { m.rgb(0.75, 0.9, 0.9), m.rgb(1, 1, 1), m.rgb(1.25, 1.12, 0.95) }
local straw = ((blade * 13):fract() + patches * 0.6):smoothstep(1.1 - dryness * 1.3, 1.35 - dryness * 1.2)
local leaf = m.mix(green, "#b5a468", straw) * (0.45 + height * 0.8 + patches * 0.15)

return m.pbr {
  albedo = m.mix("#2b2415", leaf, height:smoothstep(0.08, 0.25)):clamp(),
  height = height:clamp(),
  roughness = 0.9 - height:clamp() * 0.35 + straw * 0.1,
  depth = 0.1 / tufts,
}
