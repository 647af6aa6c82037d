-- Noise warped by noise that is itself warped by noise.
local m = require "mottle"

local strength = m.param("strength", 0.55, { min = 0, max = 2, doc = "How far each level pushes the next" })

local noise = m.perlin({ frequency = 2.5 }):fbm { octaves = 6, persistence = 0.47 }

---@param seed integer
---@return mottle.Field
local function push(seed)
  return m.vec(noise:reseed(seed), noise:reseed(seed + 1)):signed() * strength
end

local inner = push(1)
local outer = push(3):warp(inner)
local folds = noise:warp(outer):normalize()

-- The pushes tint the picture too, so that the colours follow its folds.
local color = folds:ramp { "#070d1f", "#123c5a", "#2f8f9d", "#d9e6d0", "#fff8e8", space = "oklab" }
color = m.mix(color, folds:ramp { "#1c0710", "#8a2a1c", "#e8923a", "#ffeec2" }, outer.y:smoothstep(-0.05, 0.12))
return color * folds:shade { depth = 0.02, ambient = 0.45 } * 1.2
