-- Lit pictures of an `m.pbr` result, so that a material can be judged without an engine.
local core = require "mottle.native.core"
local mask = require "mottle.mask"
local studio = require "mottle.view.studio"

local ops, vec, x, y = core.ops, core.vec, core.x, core.y
local dot = require("mottle").dot
local view = {}

local MAPS = { "albedo", "normal", "ao", "roughness", "metallic", "emissive", "opacity" }

---A missing glow or opacity stays nil, which saves its work.
---@type table<string, mottle.Value>
local DEFAULTS = { albedo = vec(0.8, 0.8, 0.8), normal = vec(0.5, 0.5, 1) }
for _, name in ipairs { "ao", "roughness", "metallic" } do
  DEFAULTS[name] = require("mottle.material").DEFAULTS[name]
end

---The ball shows a disc of the material with this radius, in canvas widths.
local BALL_REACH = 0.8

---In radii of the ball.
local MOST_RELIEF = 0.1
local SIGHT_STEPS, SHADOW_STEPS = 20, 5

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
  local pbr = require("mottle.output.result").material(maps)
  return maps.height and pbr and pbr.depth or 0
end

---A new value for a coordinate. Where that is tiled it is written as a warp, which keeps the period.
---@param coordinate mottle.Field
---@param middle mottle.Value
---@param offset mottle.Field From the middle.
---@return mottle.Field
local function moved_to(coordinate, middle, offset)
  local target = middle + ops.clamp(offset, -BALL_REACH, BALL_REACH)
  local warped = coordinate + ops.max(target - coordinate, -1e9)
  return ops.select(ops.step(0, core.period(coordinate)), target, warped)
end

---Reads a map at a point of the unit sphere, by stereographic projection: it has no seam and no
---pole, and keeps shapes true.
---@param map mottle.Field
---@param point mottle.Field
---@return mottle.Field
local function on_sphere(map, point)
  local reach = BALL_REACH / (ops.max(point.z, 0) + 1)
  local across, down = moved_to(x, 0.5, point.x * reach), moved_to(y, core.aspect * 0.5, -point.y * reach)
  return core.at(map, across, down)
end

---How far a line of sight is in front of the ball's middle where it meets a sphere; 0 if it misses.
---@param screen mottle.Field
---@param radius number
---@return mottle.Field
local function meet_sphere(screen, radius)
  return ops.sqrt(radius * radius - screen.x * screen.x - screen.y * screen.y)
end

---How far a point is above the displaced surface, whose peaks reach the unit sphere.
---@param point mottle.Field
---@param height mottle.Field
---@param relief number
---@return mottle.Field
local function clearance_at(point, height, relief)
  local distance = ops.sqrt(dot(point, point))
  return distance - 1 + (1 - ops.clamp(on_sphere(core.buffered(height), point * (1 / distance)), 0, 1)) * relief
end

---Walks each line of sight from the level of the peaks to that of the valleys.
---@param screen mottle.Field In radii of the ball.
---@param height mottle.Field
---@param relief number In the same units.
---@return mottle.Field z Where it first meets the surface, or else passes closest.
---@return mottle.Field inside How far within the outline the pixel is.
local function trace_relief(screen, height, relief)
  local steps = math.ceil(SIGHT_STEPS * math.sqrt(relief / MOST_RELIEF))
  local z = meet_sphere(screen, 1)
  local stride = (z - meet_sphere(screen, 1 - relief)) / steps
  local last = clearance_at(vec(screen, z), height, relief)
  local found, least = z, last
  for _ = 1, steps do
    z = z - stride
    local clearance = clearance_at(vec(screen, z), height, relief)
    local overshoot = ops.max(-clearance, 0) / (last - clearance)
    local is_closer = ops.step(least, ops.max(clearance, 0))
    found = ops.select(is_closer, z + stride * overshoot, found)
    least, last = ops.min(least, clearance), clearance
  end
  return found, ops.max(-least, 1 - relief - ops.hypot(screen.x, screen.y))
end

---The share of the key light that higher ground lets through.
---@param reach number How far off it can be.
---@param buried fun(distance: number): mottle.Field How deep a ray to the light is underground there.
---@return mottle.Field
local function unshadowed(reach, buried)
  local steepest = vec(-1)
  for step = 1, SHADOW_STEPS do
    local distance = reach * (step / SHADOW_STEPS) * (step / SHADOW_STEPS)
    steepest = ops.max(steepest, buried(distance) / distance)
  end
  return 1 - ops.smooth(steepest * 1.5 + 0.3)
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

---@return mottle.Field screen The pixel's place, in radii from the ball's middle.
---@return mottle.Field size The radius.
local function frame_ball()
  local size = ops.min(core.aspect, 1) * 0.45
  return vec(x - 0.5, core.aspect * 0.5 - y) / size, size
end

---The material on a ball in the middle of the canvas, with its height displacing the surface.
---@param maps table<string, mottle.Field>
---@return mottle.Field rgba
function view.cut_out_ball(maps)
  local screen, size = frame_ball()
  local relief = math.min(depth_of(maps) * 2 / BALL_REACH, MOST_RELIEF)
  local z, inside = meet_sphere(screen, 1), 1 - ops.hypot(screen.x, screen.y)
  if relief > 0 then
    z, inside = trace_relief(screen, maps.height, relief)
  end
  local point = studio.unit(vec(screen, z))
  local light = ops.smooth(dot(point, studio.KEY_DIRECTION) * 2.5 + 0.75)
  if relief > 0 then
    local ground = point * (1 - clearance_at(point, maps.height, relief))
    light = light * unshadowed(relief * 2, function(distance)
      return -clearance_at(ground + studio.KEY_DIRECTION * distance, maps.height, relief)
    end)
  end
  local found = read_maps(maps, function(map)
    return on_sphere(map, point)
  end)
  local normal = studio.unit(onto_sphere(found.normal * 2 - 1, point))
  local cover = mask.inside(inside, mask.PIXEL / size) * ops.clamp(found.opacity or 1, 0, 1)
  return vec(studio.shade(found, normal, vec(0, 0, 1), light), cover)
end

---That ball before a backdrop.
---@param maps table<string, mottle.Field>
---@return mottle.Field
function view.ball(maps)
  local ball = view.cut_out_ball(maps)
  return ops.mix(backdrop((frame_ball())), vec(ball.r, ball.g, ball.b), ball.a)
end

---The material lying flat on the canvas, pixel for pixel, lit as if seen from its near edge.
---@param maps table<string, mottle.Field>
---@return mottle.Field
function view.plane(maps)
  local found, depth = read_maps(maps, vec), depth_of(maps)
  -- From far away: a sheen that changed across the canvas would look like a seam between its repeats.
  local eye = studio.unit(vec(0.15, -0.62, 1.6))
  local light = depth == 0 and 1 or unshadowed(depth * 1.5, function(distance)
    local drawn, ray = core.buffered(maps.height), studio.KEY_DIRECTION * distance
    return (core.at(drawn, x + ray.x, y - ray.y) - drawn) * depth - ray.z
  end)
  local lit = studio.shade(found, studio.unit(found.normal * 2 - 1), eye, light)
  if not found.opacity then
    return lit
  end
  local squares = require("mottle").checker { frequency = 16 } * 0.08 + 0.2
  return ops.mix(squares, lit, ops.clamp(found.opacity, 0, 1))
end

return view
