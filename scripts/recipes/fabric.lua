-- Woven cloth of uneven, twisted yarn: plain like linen, twill like denim, or herringbone.
local m = require "mottle"
m.canvas { tile = "xy" }
local weave = m.param("weave", "plain", { choices = { "plain", "twill", "herringbone" }, doc = "The pattern" })
local threads = m.param("threads", 64, { min = 32, max = 160, step = 16, integer = true, doc = "Threads across" })
local slub = m.param("slub", 0.5, { min = 0, max = 1, doc = "How uneven the yarn is" })
local warp_color = m.param("warp", "#48648a", { doc = "The upright threads" })
local weft_color = m.param("weft", "#a9b0b5", { doc = "The level threads" })

local sag = m.perlin({ frequency = threads / 10 }):fbm({ octaves = 3 }):signed() * (0.2 + slub * 0.8) / threads
local repeats = weave == "plain" and 2 or 4
local loom = m.lattice { frequency = threads, multiple = { weave == "herringbone" and 16 or repeats, repeats } }
local column, row = loom.cell.x, loom.cell.y

-- Which thread is on top follows a wave along the diagonal. Herringbone reverses it every 8 threads.
local back = weave == "herringbone" and (column % 16):step(8) or 0
local function lift(x, y) return m.cos((m.mix(x, 1 - x, back) + y - (repeats - 2) / 4) * (m.tau / repeats)) end

---@param across mottle.Field 0..1 over the thread's width.
---@param rise mottle.Field From -1 beneath the cloth to 1 on top of it.
---@param noise fun(along: number, across: number): mottle.Field Takes cells per thread.
---@return mottle.Field height, mottle.Field shade
local function yarn(across, rise, noise)
  local thickness, fibres = noise(0.12, 1), noise(0.9, 6)
  local round = (1 - ((across - 0.5) / (0.45 + thickness * slub * 0.2)) ^ 2):max(0):sqrt()
  local height = (0.42 + rise * 0.24 + round * 0.25 + fibres * 0.05) * round:smoothstep(0, 0.5)
  return height, 1 + (thickness + noise(0.02, 0.9)) * slub * 0.22 + fibres * 0.22
end

local upright, upright_shade = yarn(loom.u, lift(column, row + loom.v - 0.5), function(along, across)
  return m.perlin({ frequency = { across * threads, along * threads }, seed = 1 }):warp(loom.v * 0, 0):signed()
end)
local level, level_shade = yarn(loom.v, -lift(column + loom.u - 0.5, row), function(along, across)
  return m.perlin({ frequency = { along * threads, across * threads }, seed = 2 }):signed()
end)

local on_top = (upright - level):smoothstep(-0.03, 0.03)
local height = m.max(upright, level)
local albedo = m.mix(m.color(weft_color) * level_shade, m.color(warp_color) * upright_shade, on_top)
local fuzz = m.perlin({ frequency = threads * 7, seed = 3 }):signed()

return m.pbr {
  albedo = (albedo * (0.45 + height:smoothstep(0, 0.8) * 0.55 + fuzz * 0.08)):warp(sag, sag:reseed(1)):clamp(),
  height = (height + fuzz * 0.015):warp(sag, sag:reseed(1)):clamp(),
  roughness = 0.88 + fuzz * 0.08,
  depth = 0.55 / threads,
}
