-- A flame that loops, for a flipbook.
--     mottle render examples/fire.lua --atlas 8
local m = require "mottle"
m.canvas { size = 256, frames = 64, fps = 30 }

---Noise that repeats along y, so that rising by whole periods brings it back to its start.
---@param noise mottle.Field
---@param periods integer
---@return mottle.Field
local function rising(noise, periods)
  return noise:loop({ speed = 2 }):tile("y", 2):translate(0, -m.t * periods * 2)
end

local up = 0.92 - m.v
local sway = rising(m.simplex({ frequency = { 3, 2 } }):fbm { octaves = 3 }, 1):signed()
local tongues = rising(m.simplex({ frequency = { 7, 3 }, seed = 1 }):fbm { octaves = 4 }, 2)

-- A teardrop, which the noise eats away more and more towards its tip.
local across = (m.x - 0.5) / (0.38 - up * 0.17)
local body = 1 - m.hypot(across, m.max((up - 0.16) / 0.85, (0.16 - up) / 0.2))
local heat = (body * 1.25 + (tongues - 0.62) * (0.25 + up * 1.9) * body:smoothstep(-0.1, 0.2))
heat = heat:warp(sway * up * 0.3, 0) - up:smoothstep(0.55, 0.95) * 0.6

return heat:ramp {
  { 0, "#000000" }, { 0.1, "#4a0a02" }, { 0.25, "#d03a06" }, { 0.5, "#ff9418" }, { 0.78, "#ffdf6b" }, { 1, "#fffbe6" },
}
