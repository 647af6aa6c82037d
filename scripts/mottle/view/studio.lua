-- Lights a surface as a small photo studio would: a warm key light, a cool rim light, and a room
-- that metals can reflect. Vectors have x to the right, y up and z towards the viewer.
local core = require "mottle.native.core"
local spaces = require "mottle.spaces"
local surface = require "mottle.surface"

local ops, vec = core.ops, core.vec
local studio = {}

---@class mottle.Lamp
---@field direction mottle.Field
---@field color mottle.Field What a white matte surface that faces it gives back.
---@field size number Added to the squared width of highlights, so that mirrors show the lamp.

studio.KEY_DIRECTION = vec(surface.direction(130, 42))

---@type mottle.Lamp
local KEY = {
  direction = studio.KEY_DIRECTION,
  color = vec(1.12, 1.06, 0.97),
  size = 0.002,
}

---@type mottle.Lamp
local RIM = { direction = vec(surface.direction(10, -22)), color = vec(0.5, 0.6, 0.75), size = 0.02 }

local CEILING, FLOOR, WINDOW = vec(0.5, 0.54, 0.6), vec(0.13, 0.115, 0.1), vec(1.5, 1.55, 1.6)

local dot = require("mottle").dot

---@param vector mottle.Field
---@return mottle.Field
function studio.unit(vector)
  return vector * (1 / ops.sqrt(dot(vector, vector)))
end

---The light that arrives from a direction, as seen in a surface that spreads it by `blur` (0..1).
---@param direction mottle.Field
---@param blur mottle.Value
---@return mottle.Field
local function room(direction, blur)
  local sky = ops.smooth((direction.y + 0.1) / (blur * 2.4 + 0.12) + 0.5)
  local horizon = (0.4 - ops.abs(direction.y)) * (1 - blur)
  local walls = ops.mix(FLOOR * (1 - horizon), CEILING * (1 + horizon * 0.8), sky)
  -- A tall window to the right, which fades as it blurs.
  local aside = ops.max(ops.abs(direction.x * 0.55 - direction.z * 0.83) - 0.2, ops.abs(direction.y - 0.3) - 0.28)
  local window = ops.smooth(0.5 - aside / (blur * blur * 2 + 0.04)) * ops.clamp(direction.x * 2, 0, 1)
  return walls + WINDOW * (window / (blur * blur * 8 + 1))
end

---@param facing mottle.Field
---@return mottle.Field
local function grazing(facing)
  local away = 1 - facing
  local squared = away * away
  return squared * squared * away
end

---@class mottle.Shading
---@field normal mottle.Field
---@field eye mottle.Field
---@field facing mottle.Field
---@field diffuse mottle.Field
---@field reflectance mottle.Field Head on.
---@field roughness mottle.Field

---Lambert plus GGX, with Schlick's Fresnel term and Hammon's approximation of Smith's masking.
---@param point mottle.Shading
---@param lamp mottle.Lamp
---@return mottle.Field
local function lit_by(point, lamp)
  local half = studio.unit(lamp.direction + point.eye)
  local lit, aligned = ops.max(dot(point.normal, lamp.direction), 0), ops.max(dot(point.normal, half), 0)
  local width = point.roughness * point.roughness
  local width2 = ops.min(width * width + lamp.size, 1)
  local falloff = aligned * aligned * (width2 - 1) + 1
  local masking = 0.5 / ops.mix(lit * point.facing * 2, lit + point.facing, ops.max(width, 0.05))
  local fresnel = ops.mix(point.reflectance, 1, grazing(ops.clamp(dot(point.eye, half), 0, 1)))
  return lamp.color * lit * (point.diffuse + fresnel * (width2 / (falloff * falloff) * masking))
end

---@param point mottle.Shading
---@return mottle.Field
local function lit_by_room(point)
  local gloss = 1 - point.roughness
  local mirrored = point.normal * (point.facing * 2) - point.eye
  local fresnel = ops.mix(point.reflectance, 1, grazing(point.facing) * gloss * gloss)
  return point.diffuse * room(point.normal, 1) * 0.62 + fresnel * room(mirrored, point.roughness)
end

---Leaves ordinary tones alone, and rolls bright ones off towards white.
---@param light mottle.Field
---@return mottle.Field
local function expose(light)
  local KNEE = 0.7
  local peak = ops.max(ops.max(light.r, light.g), ops.max(light.b, KNEE))
  local held = 1 - (1 - KNEE) * (1 - KNEE) / (peak + (1 - 2 * KNEE))
  local excess = (peak - held) * 0.2
  return spaces.to_srgb(ops.mix(light * (held / peak), held, excess / (excess + 1)))
end

---@param maps table<string, mottle.Field> Albedo, roughness, metallic, ao and perhaps emissive.
---@param normal mottle.Field
---@param eye mottle.Field Towards the viewer.
---@param shadow mottle.Value The share of the key light that arrives.
---@return mottle.Field color sRGB.
function studio.shade(maps, normal, eye, shadow)
  local albedo = spaces.to_linear(ops.clamp(maps.albedo, 0, 1))
  local metallic, ao = ops.clamp(maps.metallic, 0, 1), ops.clamp(maps.ao, 0, 1)
  ---@type mottle.Shading
  local point = {
    normal = normal,
    eye = eye,
    facing = ops.clamp(dot(normal, eye), 0.2, 1),
    diffuse = albedo * (1 - metallic),
    reflectance = ops.mix(0.04, albedo, metallic),
    roughness = ops.clamp(maps.roughness, 0, 1),
  }
  local lamps = lit_by(point, KEY) * shadow + lit_by(point, RIM) * ao
  local light = lamps * (ao * 0.5 + 0.5) + lit_by_room(point) * ao
  if maps.emissive then
    light = light + spaces.to_linear(ops.max(maps.emissive, 0))
  end
  return expose(light)
end

return studio
