-- How Perlin noise is made, step by step, from plain fields.
local m = require "mottle"
m.canvas { size = { 1200, 900 } }

local cells = 4
local u, v = (m.x * cells):fract(), (m.y * cells):fract()

-- Each corner of each cell has a random angle, which points its gradient.
local white = m.white { frequency = cells }

---The gradient at one corner of the cell, dotted with the way from that corner to the point.
---@param i integer 0 on the left, 1 on the right.
---@param j integer 0 at the top, 1 at the bottom.
---@return mottle.Field
local function corner(i, j)
  local turn = white:translate(-i / cells, -j / cells) * m.tau
  return m.cos(turn) * (u - i) + m.sin(turn) * (v - j)
end

---@param t mottle.Field
---@return mottle.Field
local function fade(t)
  return t * t * t * (t * (t * 6 - 15) + 10)
end

local top = m.mix(corner(0, 0), corner(1, 0), fade(u))
local bottom = m.mix(corner(0, 1), corner(1, 1), fade(u))
local noise = m.mix(top, bottom, fade(v))

---@param signed mottle.Field
---@return mottle.Field
local function tinted(signed)
  return signed:remap(-0.8, 0.8, 0, 1):ramp { "#12386b", "#4f9ad1", "#f6f3ec", "#ee8c4a", "#8c1f1f" }
end

return m.panels {
  { white, label = "1. white noise" },
  { tinted(corner(0, 0)), label = "2. one corner's dot product" },
  { tinted(top), label = "3. top corners, blended" },
  { tinted(bottom), label = "4. bottom corners, blended" },
  { tinted(noise), label = "5. the vertical blend" },
  { noise:remap(-0.7, 0.7, 0, 1), label = "6. Perlin noise" },
  columns = 3,
  text_size = 0.045,
}
