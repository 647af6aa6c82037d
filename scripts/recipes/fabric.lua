-- Woven cloth of uneven, twisted yarn: herringbone, twill or plain.
local m = require "mottle"
m.canvas { tile = "xy" }
local weave = m.param("weave", "herringbone", { choices = { "plain", "twill", "herringbone" }, doc = "The pattern" })
local threads = m.param("threads", 80, { min = 32, max = 160, step = 16, integer = true, doc = "Threads across" })
local slub = m.param("slub", 0.5, { min = 0, max = 1, doc = "How uneven the yarn is" })
local warp_color = m.param("warp", "#3f5470", { doc = "The upright threads" })
local weft_color = m.param("weft", "#a3a39c", { doc = "The level threads" })

local repeats = weave == "plain" and 2 or 4
local loom = m.lattice { frequency = threads, multiple = { weave == "herringbone" and 16 or repeats, repeats } }
local column, row = loom.cell.x, loom.cell.y

-- Which thread is on top follows a wave along the diagonal. Herringbone reverses it every 8 threads.
local reversed = weave == "herringbone" and (column % 16):step(8) or 0
local diagonal = m.mix(column, 1 - column, reversed) + row - (repeats - 2) / 4
local upright_lift = m.cos((diagonal + loom.v - 0.5) * (m.tau / repeats))
local level_lift = m.cos((diagonal + (loom.u - 0.5) * (1 - reversed * 2)) * (m.tau / repeats)) * -1

---@param across mottle.Field 0..1 over the thread's width.
---@param lift mottle.Field From -1 beneath the cloth to 1 on top of it.
---@param upright boolean
---@return mottle.Field height
---@return mottle.Field shade
local function yarn(across, lift, upright)
  ---@param along number Cells per thread's width.
  ---@param over number
  local function noise(along, over)
    local frequency = upright and { over * threads, along * threads } or { along * threads, over * threads }
    return m.perlin({ frequency = frequency, seed = upright and 1 or 2 }):signed()
  end
  -- Spinning lays the fibres at a slant, and a thread is pinched where it dives under another.
  local twist = (upright and loom.v or loom.u) * 2 + across * 3 + noise(0.8, 1.7) * 0.9
  local fibres, thickness = m.sin(twist * m.tau) * 0.35 + noise(0.9, 7), noise(0.1, 1) * slub
  local round = (1 - ((across - 0.5) / (0.46 + lift * 0.07 + thickness * 0.2)) ^ 2):max(0):sqrt()
  local height = (0.26 + lift * 0.2 + round * 0.42 + thickness * 0.1 + fibres * 0.05) * round:smoothstep(0, 0.4)
  return height, 1 + thickness * 0.3 + noise(0.02, 0.9) * slub * 0.22 + fibres * 0.26
end

local upright, upright_shade = yarn(loom.u, upright_lift, true)
local level, level_shade = yarn(loom.v, level_lift, false)
local on_top = (upright - level):smoothstep(-0.06, 0.06)
local height = m.max(upright, level)
local albedo = m.mix(m.color(weft_color) * level_shade, m.color(warp_color) * upright_shade, on_top)

-- No loom is perfect: the threads sag, and stray fibres fray their outlines.
local fuzz = m.perlin({ frequency = threads * 5, seed = 3 }):signed()
local sag = m.perlin({ frequency = threads / 12 }):fbm({ octaves = 4 }):signed() * (0.2 + slub * 0.6) + fuzz * 0.05
local push = m.vec(sag, sag:reseed(1)) / threads

return m.pbr {
  albedo = (albedo * (0.58 + height * 0.5)):warp(push):clamp(),
  height = height:warp(push):clamp(),
  roughness = 0.88 + fuzz * 0.08,
  depth = 0.5 / threads,
}
