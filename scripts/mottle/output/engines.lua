-- Packs a material's maps as each importer wants them.
local core = require "mottle.native.core"
local formats = require "mottle.output.formats"

local engines = {}

---@alias mottle.Maps table<string, mottle.Field?>

---@param maps mottle.Maps
---@param name string
---@return mottle.Value
local function take(maps, name)
  local map = maps[name]
  maps[name] = nil
  if map and #map ~= 1 then error(('the map "%s" must have one channel, not %d'):format(name, #map), 0) end
  return map or require("mottle.material").DEFAULTS[name]
end

---@param maps mottle.Maps
local function opacity_into_albedo(maps)
  local albedo = maps.albedo or core.vec(1)
  if maps.opacity then maps.albedo = core.vec(albedo.r, albedo.g, albedo.b, take(maps, "opacity")) end
end

---@param maps mottle.Maps
local function pack_orm(maps)
  opacity_into_albedo(maps)
  maps.orm = core.vec(take(maps, "ao"), take(maps, "roughness"), take(maps, "metallic"))
end

---@type table<string, { pack: fun(maps: mottle.Maps), height: string, also: string?, extension: string? }>
local BY_NAME = {
  gltf = { pack = pack_orm, height = "png" },
  godot = { pack = pack_orm, height = "exr" },
  blender = { pack = function() end, height = "exr" },
  unreal = {
    height = "png",
    also = "r16",
    pack = function(maps)
      pack_orm(maps)
      local normal = maps.normal
      maps.normal = normal and core.vec(normal.r, 1 - normal.g, normal.b)
    end,
  },
  unity = {
    height = "r16",
    extension = "raw",
    pack = function(maps)
      opacity_into_albedo(maps)
      maps.mask = core.vec(take(maps, "metallic"), take(maps, "ao"), 0, 1 - take(maps, "roughness"))
    end,
  },
}

---@param engine string
---@param maps mottle.Maps Changed in place.
---@param format mottle.Format The one asked for.
---@return mottle.Format height_format, string? extension
function engines.pack(engine, maps, format)
  local rules = BY_NAME[engine]
  rules.pack(maps)
  if format.name == rules.also then return format end
  return formats.by_name[rules.height], rules.extension
end

return engines
