-- Lit pictures of an `m.pbr` result, so that a material can be judged without an engine.
local angle = require "mottle.angle"
local core = require "mottle.native.core"
local mask = require "mottle.mask"
local studio = require "mottle.view.studio"

local ops, vec, x, y = core.ops, core.vec, core.x, core.y
local view = {}

local MAPS = { "albedo", "normal", "ao", "roughness", "metallic", "emissive", "opacity" }
local DEFAULTS = { albedo = vec(0.8, 0.8, 0.8), normal = vec(0.5, 0.5, 1), ao = 1, roughness = 0.5, metallic = 0 }

---The ball shows a disc of the material with this radius, in canvas widths.
local BALL_REACH = 0.8
local SHELLS, SHADOW_STEPS = 8, 6

---@param maps table<string, mottle.Field>
---@param read fun(map: mottle.Field): mottle.Field
---@return table<string, mottle.Field>
local function read_maps(maps, read)
  local found = {}
  for _, name in ipairs(MAPS) do
    found[name] = maps[name] and read(maps[name]) or DEFAULTS[name]
  end
  return found
end

---@param maps table<string, mottle.Field>
---@return number depth 0 without a height.
local function depth_of(maps)
  local pbr = (getmetatable(maps) or {}).pbr
  return maps.height and pbr and pbr.depth or 0
end

---Reads a map at a point of the unit sphere, by stereographic projection: it has no seam and no
---pole, and keeps shapes true. Written as a warp, it keeps the canvas's tiling.
---@param map mottle.Field
---@param point mottle.Field
---@return mottle.Field
local function on_sphere(map, point)
  local reach = BALL_REACH / (ops.max(point.z, 0) + 1)
  local dx, dy = point.x * reach + 0.5 - x, core.aspect * 0.5 - point.y * reach - y
  local limit = ops.max(core.aspect, 1) * 0.5 + BALL_REACH
  return core.at(core.buffered(map), x + ops.clamp(dx, -limit, limit), y + ops.clamp(dy, -limit, limit))
end

---Where the line of sight meets a sphere, as a unit vector; the nearest rim point if it misses.
---@param screen mottle.Field
---@param radius mottle.Value
---@return mottle.Field
local function meet_sphere(screen, radius)
  local flat = screen / ops.max(ops.hypot(screen.x, screen.y), radius)
  return vec(flat, ops.sqrt(1 - flat.x * flat.x - flat.y * flat.y))
end

---Finds the displaced surface by testing the height on nested shells, from the outside in.
---@param height mottle.Field
---@param screen mottle.Field In radii of the outermost shell.
---@param relief number In the same units.
---@return mottle.Field radius Of the hit.
---@return mottle.Field inside How far within the outline the pixel is.
local function trace_relief(height, screen, relief)
  local distance = ops.hypot(screen.x, screen.y)
  local descent, searching, inside, last = vec(0), vec(1), 1 - relief - distance, nil
  for shell = 0, SHELLS do
    local radius = 1 - relief * shell / SHELLS
    local ground = 1 - relief + ops.clamp(on_sphere(height, meet_sphere(screen, radius)), 0, 1) * relief
    local clearance = ops.max(distance, radius) - ground
    if last then
      descent = descent + searching * ops.select(ops.step(clearance, 0), 1, last / (last - clearance))
    end
    searching, last = searching * ops.step(clearance, 0), clearance
    inside = ops.max(inside, ops.min(ground, radius + relief / SHELLS) - distance)
  end
  return 1 - descent * (relief / SHELLS), inside
end

---Turns a tangent-space normal by the rotation that takes the z axis to `point`, which is how the
---projection lays the map down.
---@param normal mottle.Field
---@param point mottle.Field
---@return mottle.Field
local function onto_sphere(normal, point)
  local lean = normal.x * point.x + normal.y * point.y
  local push = normal.z - lean / (point.z + 1)
  return vec(normal.x + point.x * push, normal.y + point.y * push, normal.z * point.z - lean)
end

---@param screen mottle.Field In radii of the ball.
---@return mottle.Field
local function backdrop(screen)
  local glow = 1 - ops.smooth(ops.hypot(screen.x + 0.3, screen.y - 0.5) / 2.6)
  local shadow = ops.smooth(1.15 - ops.hypot((screen.x - 0.16) / 0.95, (screen.y + 0.96) / 0.2))
  return ops.mix(vec(0.11, 0.115, 0.13), vec(0.27, 0.28, 0.3), glow) * (1 - shadow * 0.6)
end

---The material on a ball in the middle of the canvas, with its height displacing the surface.
---@param maps table<string, mottle.Field>
---@return mottle.Field
function view.ball(maps)
  local size = ops.min(core.aspect, 1) * 0.45
  local screen = vec(x - 0.5, core.aspect * 0.5 - y) / size
  local relief = math.min(depth_of(maps) * 2 / BALL_REACH, 0.15)
  local radius, inside = vec(1), 1 - ops.hypot(screen.x, screen.y)
  if relief > 0 then
    radius, inside = trace_relief(maps.height, screen, relief)
  end
  local point = meet_sphere(screen, radius)
  local found = read_maps(maps, function(map)
    return on_sphere(map, point)
  end)
  local normal = studio.unit(onto_sphere(found.normal * 2 - 1, point))
  local cover = mask.inside(inside, mask.PIXEL / size) * ops.clamp(found.opacity or 1, 0, 1)
  local lit = studio.shade(found, normal, vec(0, 0, 1), studio.daylight(point))
  return ops.mix(backdrop(screen), lit, cover)
end

---The share of the key light that higher ground lets through.
---@param height mottle.Field
---@param depth number
---@return mottle.Field
local function cast_shadow(height, depth)
  local drawn = core.buffered(height)
  local right, up = angle.cos_sin(studio.KEY_AZIMUTH)
  local level, rise = angle.cos_sin(studio.KEY_ELEVATION)
  local steepest = vec(0)
  for step = 1, SHADOW_STEPS do
    local distance = depth * (step / SHADOW_STEPS) * (step / SHADOW_STEPS)
    local there = core.at(drawn, x + right * distance, y - up * distance)
    steepest = ops.max(steepest, (there - drawn) * (depth / distance))
  end
  return 1 - ops.smooth(steepest * (level / rise) - 0.5)
end

---The material lying flat on the canvas, pixel for pixel, seen from above its middle.
---@param maps table<string, mottle.Field>
---@return mottle.Field
function view.plane(maps)
  local found, depth = read_maps(maps, vec), depth_of(maps)
  local eye = studio.unit(vec(0.5 - x, y - core.aspect * 0.5, 1.2))
  local shadow = depth > 0 and cast_shadow(maps.height, depth) or 1
  local lit = studio.shade(found, studio.unit(found.normal * 2 - 1), eye, shadow)
  if not found.opacity then
    return lit
  end
  local squares = require("mottle").checker { frequency = 16 } * 0.08 + 0.2
  return ops.mix(squares, lit, ops.clamp(found.opacity, 0, 1))
end

return view
