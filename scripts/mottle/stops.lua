-- Piecewise maps through a list of stops: colour ramps and tone curves.
local channels = require "mottle.channels"
local core = require "mottle.native.core"
local define = require "mottle.define"
local interval = require "mottle.interval"
local spaces = require "mottle.spaces"

local ops = core.ops
local stops = {}

---@param name string
---@param list any[] Each a `{ position, value }` table, or each a bare value.
---@return any[] positions, any[] values
local function unzip(name, list)
  if #list < 2 then
    define.fail(name, "needs at least two entries in its list, not %d", #list)
  end
  local placed, positions, values, last = type(list[1]) == "table", {}, {}, -math.huge
  for i, stop in ipairs(list) do
    if placed ~= (type(stop) == "table") then
      define.fail(name, "give every entry a position, or none; entry %d differs from the first", i)
    end
    positions[i], values[i] = placed and stop[1] or (i - 1) / (#list - 1), placed and stop[2] or stop
    if type(positions[i]) == "number" then
      if positions[i] < last then
        define.fail(name, "positions must rise, but %s follows %s", positions[i], last)
      end
      last = positions[i]
    end
  end
  return positions, values
end

---@type table<string, fun(f: mottle.Field, from: mottle.Value, to: mottle.Value): mottle.Field>
local PROGRESS = {
  linear = interval.share,
  smooth = function(f, from, to)
    return ops.smooth(interval.position(f, from, to))
  end,
  constant = function(f, _, to)
    return ops.step(f, to)
  end,
}

---@param f mottle.Field
---@param options table The stops, with `space` and `interpolation`.
---@return mottle.Field
function stops.ramp(f, options)
  local positions, colors = unzip("ramp", options)
  local in_oklab, progress = options.space == "oklab", PROGRESS[options.interpolation]
  local result
  for i, color in ipairs(colors) do
    color = in_oklab and channels.tone(color, spaces.to_oklab) or color
    result = i == 1 and color
      or channels.between(ops.mix, result, color, progress(f, positions[i - 1], positions[i]))
  end
  return in_oklab and channels.tone(result, spaces.from_oklab) or result
end

---The slope at each point that keeps a cubic monotone: the harmonic mean of the chords beside it
---(Fritsch and Butland), and 0 at a peak or a jump.
---@param xs number[]
---@param ys number[]
---@return number[]
local function monotone_slopes(xs, ys)
  local chords, slopes = {}, {}
  for i = 1, #xs - 1 do
    chords[i] = xs[i + 1] > xs[i] and (ys[i + 1] - ys[i]) / (xs[i + 1] - xs[i]) or 0
  end
  for i = 1, #xs do
    local before, after = chords[i - 1] or chords[i], chords[i] or chords[i - 1]
    slopes[i] = before * after > 0 and 2 * before * after / (before + after) or 0
  end
  return slopes
end

---@param f mottle.Field
---@param options table The points, with `interpolation`.
---@return mottle.Field
function stops.curve(f, options)
  local xs, ys = unzip("curve", options)
  local slopes, result = monotone_slopes(xs, ys), ys[1]
  for i = 2, #xs do
    local t, width, rise = interval.share(f, xs[i - 1], xs[i]), xs[i] - xs[i - 1], ys[i] - ys[i - 1]
    if options.interpolation == "smooth" and rise ~= 0 then
      -- The Hermite cubic, as a bend of `t` that vanishes at both ends.
      local start, finish = slopes[i - 1] * width / rise - 1, 1 - slopes[i] * width / rise
      t = t + t * (1 - t) * ops.mix(start, finish, t)
    end
    result = ops.mix(result, ys[i], t)
  end
  return result
end

return stops
