local core = require "mottle.native.core"
local m = require "mottle"
local t = require "spec"

local function render(field, view)
  local buffer = core.buffer(view.width, view.height, #field)
  core.render(view, { { field = field, sink = buffer } })
  return buffer
end

local function mean(buffer)
  local sum = 0
  for j = 0, buffer.height - 1 do
    for i = 0, buffer.width - 1 do
      sum = sum + buffer:get(i, j)
    end
  end
  return sum / (buffer.width * buffer.height)
end

local cells = m.voronoi({ frequency = 5 }).hash
local FILTERS = {
  { "narrow blur", function(f) return f:blur(0.02) end },
  { "wide blur", function(f) return f:blur(0.15) end },
  { "blur past the period", function(f) return f:blur(1.5) end },
  { "level streaks", function(f) return f:directional_blur(0.1) end },
  { "slanted streaks", function(f) return f:directional_blur(0.3, 25) end },
  { "slope_blur", function(f) return f:slope_blur(f:blur(0.03), 0.05) end },
  { "sharpen", function(f) return f:sharpen(0.03) end },
  { "dilate", function(f) return f:dilate(0.05) end },
  { "erode past the period", function(f) return f:erode(1.2) end },
  { "edges", function(f) return f:edges(0.02) end },
  { "distance", function(f) return f:step(0.8):distance(1.5) end },
  { "signed distance", function(f) return f:distance { max = 0.2, signed = true } end },
}

t.case("filtering and a wrapped shift commute", function()
  for _, height in ipairs { 64, 36 } do
    local view = { width = 64, height = height, tile = "xy" }
    for _, filter in ipairs(FILTERS) do
      local name, apply = table.unpack(filter)
      local plain, moved = render(apply(cells), view), render(apply(cells:translate(23 / 64, 9 / 64)), view)
      for j = 0, height - 1 do
        for i = 0, 63 do
          t.near(moved:get((i + 23) % 64, (j + 9) % height), plain:get(i, j), 1e-3, name)
        end
      end
    end
  end
end)

t.case("regions stitch into the large render", function()
  local all = { table.unpack(FILTERS) }
  for _, name in ipairs { "normalize", "equalize" } do
    all[#all + 1] = { name, m[name] }
  end
  all[#all + 1] = { "coverage", function(f) return f:coverage(0.4) end }
  for _, filter in ipairs(all) do
    for _, tile in ipairs { "", "xy" } do
      local field = filter[2](cells)
      local whole = render(field, { width = 64, height = 64, tile = tile })
      for _, box in ipairs { { 0, 0, 32, 32 }, { 63, 5, 1, 40 }, { 30, 61, 3, 3 }, { 47, 20, 17, 9 } } do
        local left, top, width, height = table.unpack(box)
        local region = { left / 64, top / 64, width / 64, height / 64 }
        local part = render(field, { width = width, height = height, aspect = 1, region = region, tile = tile })
        for j = 0, height - 1 do
          for i = 0, width - 1 do
            t.equal(part:get(i, j), whole:get(left + i, top + j), filter[1])
          end
        end
      end
    end
  end
end)

local VIEW = { width = 200, height = 200 }

t.case("a blur damps a wave as a Gaussian does, at any scale and past the canvas's edge", function()
  local wave = m.sin(m.x * m.tau * 2.3 + m.y * m.tau)
  local function damping(sigma) return math.exp(-2 * math.pi ^ 2 * sigma ^ 2 * (2.3 ^ 2 + 1)) end
  for _, case in ipairs {
    { wave:blur(0.01), wave * damping(0.01) },
    { wave:blur(0.08), wave * damping(0.08) },
    { wave:blur(0.03):blur(0.04), wave * damping(0.05) },
    { wave:blur(0.05):scale(3), wave:scale(3) * damping(0.05) },
    { wave:blur(0.05):rotate(30), wave:rotate(30) * damping(0.05) },
    { wave:blur(0.05):warp(m.perlin {} * 0.3, 0), wave:warp(m.perlin {} * 0.3, 0) * damping(0.05) },
    { wave:directional_blur(0.1, math.deg(math.atan(2.3, 1))), wave },
    { wave:sharpen(0.05, 2), wave * (3 - 2 * damping(0.05)) },
  } do
    t.near(mean(render((case[1] - case[2]):abs():step(1 / 255), VIEW)), 0, 0)
  end
end)

t.case("dilate, erode and distance measure in canvas widths", function()
  local radius = m.hypot(m.x - 0.5, m.y - 0.5)
  local disc = 1 - radius:step(0.2)
  for _, case in ipairs { { disc:dilate(0.1), 0.3 }, { disc:dilate(0.25), 0.45 }, { disc:erode(0.1), 0.1 } } do
    t.near(math.sqrt(mean(render(case[1], VIEW)) / math.pi), case[2], 0.003)
  end
  for _, case in ipairs {
    { disc:distance(0.15), (radius - 0.2):clamp(0, 0.15) },
    { disc:distance { max = 0.15, signed = true }, (radius - 0.2):clamp(-0.15, 0.15) },
  } do
    t.near(mean(render((case[1] - case[2]):abs():step(1.2 / 200), VIEW)), 0, 0)
  end
end)

t.case("edges gives a unit step 1 at any size, and flat ground 0", function()
  for _, size in ipairs { 128, 1024 } do
    local outline = render(m.x:step(0.5):edges(0.02), { width = size, height = 2 })
    t.near(outline:get(size // 2, 0), 1, 0.03)
    t.equal(outline:get(size // 4, 0), 0)
  end
end)

t.case("slope_blur smears downhill", function()
  local smeared = render(m.x:step(0.5):slope_blur(m.x * 100, 0.1, { mode = "max" }), VIEW)
  t.equal({ smeared:get(78, 9), smeared:get(82, 9) }, { 0, 1 })
end)

t.case("coverage covers its share for any seed", function()
  for seed = 1, 8 do
    local noise = m.perlin({ seed = seed }):fbm {}
    for _, share in ipairs { 0.05, 0.3, 0.9 } do
      t.near(mean(render(noise:coverage(share), VIEW)), share, 0.01)
      t.near(mean(render(noise:coverage(share, { softness = 0.2 }), VIEW)), share, 0.01)
    end
    t.equal(mean(render(noise:coverage(0), VIEW)), 0)
    t.equal(mean(render(noise:coverage(1), VIEW)), 1)
  end
end)

t.case("coverage takes or leaves a plateau, whichever comes closer", function()
  local ramp = m.max(m.x, 0.8)
  t.near(mean(render(ramp:coverage(0.3), VIEW)), 0.2, 0.01)
  t.near(mean(render(ramp:coverage(0.9), VIEW)), 1, 0.01)
end)

t.case("normalize and equalize match their formulas", function()
  local curve = m.x * m.x * 3 - 7
  for _, x in ipairs { 0.1, 0.5, 0.8 } do
    t.near(curve:normalize():sample(x, 0.5), x * x, 0.005)
    t.near(curve:equalize():sample(x, 0.5), x, 0.005)
  end
  t.equal(curve:normalize():sample(5, 0), 1)
  t.equal(m.normalize(0.2):sample(0, 0), 0.5)
  t.near({ m.vec(m.x * 5, 0.25):normalize():sample(0.5, 0) }, { 0.5, 0.25 }, 0.005)
end)

t.case("bad sizes are refused", function()
  t.raises(function() cells:blur(-1) end, "filters_spec.lua", "blur", "sigma")
  t.raises(function() cells:dilate(m.x) end, "dilate", "radius")
  t.raises(function() cells:distance(0.1, { max = 0.2 }) end, "twice")
  t.raises(function() render(cells:dilate(1e6), VIEW) end, "budget")
  local sliver = { width = 1000, height = 1, buffer_budget = 8 << 20 }
  t.raises(function() render(cells:blur(30, 0), sliver) end, "budget")
end)

t.case("a sample can read one filter at two places far apart", function()
  local blurred = m.x:blur(0.001)
  t.near((blurred + blurred:warp(m.y:step(0) * 6, 0)):sample(0.25, 0.5), 6.5, 1e-3)
  t.raises(function() return m.y:slope_blur(m.y, 1e30):sample(0.3, 0.6) end, "--buffer-budget")
end)
