-- A lawn seen from above: tufts of curved blades over dark thatch.
local m = require "mottle"
m.canvas { tile = "xy" }
local tufts = m.param("tufts", 12, { min = 6, max = 24, integer = true, doc = "More tufts have shorter blades" })
local dryness = m.param("dryness", 0.2, { min = 0, max = 1, doc = "Share of blades turned to straw" })
local color = m.param("color", "#5d7d35", { doc = "A healthy blade" })

local LAYERS, BLADES_PER_RADIAN = 13, 3.4

---A grid with one fan of blades in each cell, turned and curled at random.
---@param layer integer
---@return mottle.Field cover
---@return mottle.Field rise
---@return mottle.Field blade A random number for each blade.
local function fans(layer)
  -- The layers' grids are spread evenly over a cell, so that together they show no rows.
  local shift = layer / LAYERS / tufts
  local cell = m.lattice({ frequency = tufts, seed = layer }):translate(shift, shift * 5)
  local cos, sin = m.cos(cell.hash * m.tau), m.sin(cell.hash * m.tau)
  local u, v = cell.u - 0.5, cell.v - 0.5
  local along, aside = u * cos + v * sin + 0.5, v * cos - u * sin
  local spacing = (along + 0.2) / BLADES_PER_RADIAN
  local fan = aside / spacing + along * ((cell.hash * 29):fract() * 5 - 2.5)
  local blade = ((fan:floor() + 20) * (cell.hash * 17 + 3.618)):fract()

  -- 0 at the root and 1 at the tip. The tips stay within the circle that fits the cell.
  local grown = (along * along + aside * aside) / (along * (1 - blade * 0.35)):max(0.001)
  local off_rib = (fan:fract() - 0.5):abs() * spacing
  local inside = m.min(0.038 * (1 - grown * grown * grown), grown * 0.2) - off_rib
  local rise = grown * (0.55 - blade * 0.3) + off_rib * 2.5 + (cell.hash * 53):fract() * 0.33 + 0.12
  return (inside * 150):clamp(), rise, blade
end

local thatch = m.perlin({ frequency = tufts * 12 }):fbm { octaves = 2 }
local height, blade = thatch * 0.22, thatch
for layer = 1, LAYERS do
  local cover, rise, random = fans(layer)
  cover = cover * rise:step(height)
  height, blade = m.mix(height, rise, cover), m.mix(blade, (random * 7):fract(), cover)
end

local patches = m.perlin({ frequency = 6, seed = 1 }):fbm({ octaves = 3, persistence = 0.7 }):signed()
local green = m.color(color) * (blade + patches * 0.6):ramp { m.rgb(0.72, 0.84, 0.85), 1, m.rgb(1.32, 1.14, 1.05) }
local straw = ((blade * 13):fract() + patches * 0.3 - height * 0.4):smoothstep(0.9 - dryness * 1.4, 1.2 - dryness * 1.2)
local leaf = m.mix(green, "#b5a468", straw) * (0.52 + height * 0.85)

return m.pbr {
  albedo = m.mix("#2f2817", leaf, height:smoothstep(0.08, 0.2)):clamp(),
  height = height:clamp(),
  roughness = 0.9 - height:clamp() * 0.3 + straw * 0.1,
  ao = height:smoothstep(-0.3, 0.75),
  depth = 0.07 / tufts,
}
