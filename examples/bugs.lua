-- A random walker beside bugs that are steered by noise, leaving trails that fade.
--     mottle render examples/bugs.lua -o bugs.gif
local m = require "mottle"
m.canvas { size = { 960, 520 }, frames = 150, fps = 25 }

local step = m.param("step", 0.045, { min = 0, max = 0.2, doc = "The walker's longest step" })
local speed = m.param("speed", 0.025, { min = 0, max = 0.2, doc = "A bug's top speed, per frame" })
local count = m.param("bugs", 36, { min = 1, max = 1000, integer = true })

local left, right = m.sketch { background = "#10141f" }, m.sketch { background = "#10141f" }
local walker, bugs = { x = 0.5, y = 0.5 }, {}
for i = 1, count do
  bugs[i] = {
    x = math.random(),
    y = math.random(),
    steer_x = m.perlin { dims = 1, frequency = 0.04, seed = 2 * i },
    steer_y = m.perlin { dims = 1, frequency = 0.04, seed = 2 * i + 1 },
    color = { m.hsv(0.42 + 0.5 * i / count, 0.6, 1):sample(0, 0) },
  }
end

---Draws one move. The sketch is tiled below, so a line that leaves one side enters at the other.
---@param sketch table
---@param mover { x: number, y: number }
---@param dx number
---@param dy number
---@param color string|number[]
local function move(sketch, mover, dx, dy, color)
  sketch:line(mover.x, mover.y, mover.x + dx, mover.y + dy, { width = 0.007, color = color })
  mover.x, mover.y = (mover.x + dx) % 1, (mover.y + dy) % 1
end

local function advance(time)
  left:fade(0.006)
  right:fade(0.04)
  move(left, walker, (math.random() * 2 - 1) * step, (math.random() * 2 - 1) * step, "#ffc46b")
  for _, bug in ipairs(bugs) do
    local dx, dy = (bug.steer_x:sample(time) - 0.5) * 2 * speed, (bug.steer_y:sample(time) - 0.5) * 2 * speed
    move(right, bug, dx, dy, bug.color)
  end
end

-- A head start, so that the first frame has trails too.
for time = -300, -1 do
  advance(time)
end

return function(frame)
  advance(frame)
  return m.panels {
    { left:field():tile "xy", label = "random walk" },
    { right:field():tile "xy", label = "steered by noise" },
    background = "#05070c",
    gap = 0.03,
    text_size = 0.035,
  }
end
