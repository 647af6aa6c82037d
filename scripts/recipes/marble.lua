-- Polished marble, crossed by veins that swell, fade and branch.
local m = require "mottle"
m.canvas { tile = "xy" }
local veining = m.param("veining", 0.5, { min = 0, max = 1, doc = "From faint threads to bold seams" })
local gold = m.param("gold", 0.4, { min = 0, max = 1, doc = "Veins stained by iron" })
local polish = m.param("polish", 0.9, { min = 0, max = 1, doc = "From honed to mirror smooth" })
local color = m.param("color", "#f1f0ed", { doc = "The stone" })
local vein_color = m.param("vein", "#555860", { doc = "The veins" })

local fold = m.perlin({ frequency = 3 }):fbm({ octaves = 8, persistence = 0.58 }):signed()
local push = m.vec(fold, fold:reseed(1)) * 0.11

---Veins are old cracks, sheared and folded with the rock. A shear of a whole tile keeps the tiling.
---@param field mottle.Field
---@return mottle.Field
local function folded(field) return field:at({ y = m.y + m.x * m.aspect }):warp(push) end

local veins = 0
for layer, frequency in ipairs { 2.5, 5, 10 } do
  local crack = folded(m.voronoi({ frequency = { frequency * 0.6, frequency * 1.6 }, seed = layer }).edge)
  local swell = m.perlin({ frequency = frequency + 2, seed = layer + 3 }):fbm { octaves = 7, persistence = 0.65 }
  local width = swell:smoothstep(0.36, 0.8) * (0.003 + veining * 0.045)
  veins = veins + width / (crack + width + 0.002) * (0.9 / layer)
end

local cloud = folded(m.perlin({ frequency = { 4, 9 }, seed = 7 }):fbm { octaves = 7, persistence = 0.72 })
local sugar = m.voronoi({ frequency = 400, points = 1, seed = 8 }).hash - 0.5

-- Grey beds follow the veins and end in crisp fronts.
local beds = (cloud + veins * 0.16):curve { { 0.4, 0 }, { 0.555, 0.08 }, { 0.57, 0.24 }, { 0.61, 0.17 }, { 0.8, 0.45 } }
local stone = m.mix(color, vein_color, beds + sugar * 0.025)
local filling = m.mix(vein_color, "#a8834a", (fold + gold - 0.42):smoothstep(0, 0.25) * 0.8 * m.min(gold * 4, 1))

return m.pbr {
  albedo = m.mix(stone, filling, (veins * (1 + sugar * 0.15)):smoothstep(0.05, 1)):clamp(),
  height = 0.6 - veins * 0.15 + sugar * (1 - polish) * 0.15,
  roughness = m.mix(0.55, 0.06, polish) + veins * 0.1 + cloud * 0.04,
  depth = 0.0006,
}
