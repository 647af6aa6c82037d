-- A height field as a lit block of terrain, in parallel projection.
--
-- The `lift` filter finds which point of the ground each pixel shows. Everything else is the map,
-- lit from above and read at that point. Looking from the sun in the same way gives the shadows.
local angle = require "mottle.angle"
local channels = require "mottle.channels"
local core = require "mottle.native.core"
local lift_filter = require("mottle.native.filters").lift
local m = require "mottle"
local surface = require "mottle.surface"

local ops, x, y = core.ops, core.x, core.y
local relief = {}

---The block's thickness under a height of 0, in canvas widths.
local BASE = 0.015

local TINTS = { "#2f5d46", "#4f7d45", "#8fa05a", "#b59f6e", "#8f7a66", "#b9b2ab", "#ffffff" }

---1 in sunlight and 0 in a cast shadow.
---@param ground mottle.Field Heights in canvas widths.
---@param options table
---@return mottle.Field
local function sunlight(ground, options)
  local right, up = angle.cos_sin(options.azimuth)
  local level, rise = angle.cos_sin(options.elevation)
  local stretch = level / rise
  -- In the sun's view, y runs along the ground towards it, and x across.
  local from_sun = core.at(ground * stretch, x * -up + y * right, x * -right + y * -up)
  local seen = core.filter(lift_filter, from_sun, { (options.depth + BASE) * stretch })
  local own = ground * stretch
  local blocker = core.at(seen, x * -up + y * -right, x * right + y * -up - own)
  return 1 - ops.smooth((blocker - own - core.pixel_x * 2) * 40)
end

---@param cosine mottle.Value Between the surface's normal and the sun.
---@param ambient mottle.Value
---@param options table
---@return mottle.Field
local function light(cosine, ambient, options)
  local sky, sun = core.vec(0.9, 0.98, 1.2), core.vec(1.38, 1.3, 1.15)
  return sky * ambient + sun * (ops.max(cosine, 0) * (1 - options.ambient))
end

---@class mottle.ReliefCamera
---@field cos number Of the turn.
---@field sin number
---@field scale number Picture per ground, across.
---@field squash number The same, down the picture.
---@field rise number Picture per height.
---@field middle number The y of the ground's centre in the picture.

---@param options table
---@return mottle.ReliefCamera
local function aim(options)
  local cos, sin = angle.cos_sin(options.turn)
  local level, rise = angle.cos_sin(options.tilt)
  local aspect, tall = options.aspect, (options.depth + BASE) * level
  local wide = math.abs(cos) + math.abs(sin) * aspect
  local deep = (math.abs(sin) + math.abs(cos) * aspect) * rise
  local scale = 0.94 * options.zoom * math.min(1 / wide, aspect / (deep + tall))
  local middle = (aspect + tall * scale) / 2
  return { cos = cos, sin = sin, scale = scale, squash = scale * rise, rise = scale * level, middle = middle }
end

---Reads a map at the point of level ground that is drawn at `(x, picture_y)`.
---@param map mottle.Field
---@param camera mottle.ReliefCamera
---@param aspect number
---@param picture_y mottle.Field
---@return mottle.Field
local function on_ground(map, camera, aspect, picture_y)
  local across, down = (x - 0.5) * (1 / camera.scale), (picture_y - camera.middle) * (1 / camera.squash)
  local map_x = angle.combine(camera.cos, across, -camera.sin, down) + 0.5
  return core.at(map, map_x, angle.combine(camera.sin, across, camera.cos, down) + aspect / 2)
end

---The light on the cut face nearest to each point of the map.
---@param past_x mottle.Field How far the point is beyond the left or right edge.
---@param past_y mottle.Field
---@param options table
---@return mottle.Field
local function side_light(past_x, past_y, options)
  local right, up = surface.direction(options.azimuth, options.elevation)
  local facing_x = (ops.step(x, 0.5) * 2 - 1) * right
  local facing_y = (1 - ops.step(y, options.aspect / 2) * 2) * up
  return light(ops.select(ops.step(past_x, past_y), facing_x, facing_y) * 0.6 + 0.35, options.ambient, options)
end

---@param h mottle.Field
---@param options table As for `h:relief`, checked.
---@return mottle.Field
function relief.draw(h, options)
  local camera, aspect = aim(options), options.aspect
  local past_x, past_y = ops.abs(x - 0.5) - 0.5, ops.abs(y - aspect / 2) - aspect / 2
  local inside = ops.step(0, ops.max(past_x, past_y))
  h = ops.clamp(h, 0, 1)
  local ground = (h * options.depth + BASE) * inside

  local sun = h:shade { depth = options.depth, azimuth = options.azimuth, elevation = options.elevation }
  if options.shadows and options.elevation < 90 then
    sun = sun * sunlight(ground, options)
  end
  -- A fill light from the side keeps some shape in the shadows.
  local fill = h:shade { depth = options.depth, azimuth = options.azimuth + 110, elevation = 50 }
  local top = channels.rgb((channels.split(options.color or h:ramp(TINTS))))
    * light(sun, (fill * 0.8 + 0.55) * options.ambient, options)
  local sides = channels.rgb((channels.split(options.sides))) * side_light(past_x, past_y, options)

  -- Seen from straight above nothing is lifted, but the block must still differ from what is not.
  local rise = math.max(camera.rise, 1e-4)
  local lifts = on_ground(ground * rise, camera, aspect, y)
  local seen = core.filter(lift_filter, lifts, { (options.depth + BASE) * rise })
  local is_top = on_ground(inside, camera, aspect, y + seen + core.pixel_y)
  local block = ops.select(is_top, on_ground(top, camera, aspect, y + seen), on_ground(sides, camera, aspect, y + seen))
  return m.select(ops.step(seen, BASE * rise * 1e-3), block, options.background)
end

return relief
