-- However a random graph is evaluated, its bits are the same.
local core = require "mottle.native.core"
local graphs = require "graphs"
local m = require "mottle"
local t = require "spec"

local COUNT = tonumber(os.getenv("MOTTLE_GRAPHS")) or (t.sanitized and 40 or 200)
local WIDTH, HEIGHT = 100, 75

local function draw(field, seed, changes)
  local view = { width = WIDTH, height = HEIGHT, aspect = HEIGHT / WIDTH, seed = seed, t = 0.3, threads = 1 }
  view.tile = seed % 2 == 0 and "xy" or nil
  for key, value in pairs(changes or {}) do view[key] = value end
  local buffer = core.buffer(view.width, view.height, #field)
  core.render(view, { { field = field, sink = buffer } })
  -- A render of something else, so that the next one finds none of this one's rasters.
  core.render({ width = 1, height = 1 }, { { field = core.x, sink = core.buffer(1, 1, 1) } })
  return buffer, view
end

local function for_each_graph(name, check)
  t.case(name, function()
    for seed = 1, COUNT do
      local field = graphs.random(seed)
      check(field, seed, draw(field, seed))
    end
  end)
end

for_each_graph("instruction sets and threads agree", function(field, seed, whole)
  for threads, isa in ipairs(core.isas) do
    t.ok(draw(field, seed, { isa = isa, threads = threads }):bytes() == whole:bytes(), isa .. ", graph " .. seed)
  end
end)

for_each_graph("a region is part of the whole", function(field, seed, whole)
  local width, height = ({ 1, 3, 17, 70 })[seed % 4 + 1], ({ 40, 1, 9 })[seed % 3 + 1]
  local left, top = math.random(0, WIDTH - width), math.random(0, HEIGHT - height)
  local region = { left / WIDTH, top / WIDTH, width / WIDTH, height / WIDTH }
  local part = draw(field, seed, { width = width, height = height, region = region })
  for j = 0, height - 1 do
    for i = 0, width - 1 do
      t.near({ part:get(i, j) }, { whole:get(left + i, top + j) }, graphs.rounding(field), "graph " .. seed)
    end
  end
end)

for_each_graph("flipping only reorders rows", function(field, seed, whole)
  local flipped = draw(field, seed, { flip_y = true })
  for j = 0, HEIGHT - 1 do t.equal({ flipped:get(j, HEIGHT - 1 - j) }, { whole:get(j, j) }, "graph " .. seed) end
end)

for_each_graph("samples are the pixels", function(field, seed, whole, view)
  core.set_sample_view(view)
  local xs, ys, pixels = {}, {}, {}
  for k = 1, 70 do
    local i, j = math.random(0, WIDTH - 1), math.random(0, HEIGHT - 1)
    xs[k], ys[k], pixels[k] = (i + 0.5) / WIDTH, (j + 0.5) / WIDTH, { whole:get(i, j) }
    if k <= 10 then t.equal({ field:sample(xs[k], ys[k]) }, pixels[k], "graph " .. seed) end
  end
  local r, g, b = field:sample_many(xs, ys)
  for k, pixel in ipairs(pixels) do t.equal({ r[k], g[k], b[k] }, pixel, "graph " .. seed) end
end)

for_each_graph("channels drawn alone are the same", function(field, seed, whole)
  local alone = draw(field.y, seed)
  for j = 0, HEIGHT - 1 do t.equal(alone:get(j, j), (select(2, whole:get(j, j))), "graph " .. seed) end
end)

t.case("a noise that two weighted sums share reaches both", function()
  local a, b, c = m.perlin {}, m.perlin { seed = 1 }, m.value {}
  local apart, together = draw(m.vec(a, b, c), 1), draw(m.vec(a * 0.25 + b, a * 0.75 + c), 1)
  local x, y, z = apart:get(40, 50)
  t.near({ together:get(40, 50) }, { x * 0.25 + y, x * 0.75 + z }, 1e-6)
end)

t.case("whatever is built from tiling parts has no seam", function()
  for seed = 1, COUNT do
    local field = graphs.random(seed, true)
    t.equal(core.find_seam({ width = 64, height = 64, tile = "xy" }, { field }), nil, "graph " .. seed)
    -- The renderer folds a region into the first tile, so this one straddles the corner of four.
    local view = { width = 64, height = 64, aspect = 1, tile = "xy" }
    local whole = draw(field, 0, view)
    view.region = { 0.5, -0.5, 1, 1 }
    local moved, unlike = draw(field, 0, view), 0
    for j = 0, 63 do
      for i = 0, 63 do
        if math.abs(moved:get(i, j) - whole:get((i + 32) % 64, (j + 32) % 64)) > 1e-3 then unlike = unlike + 1 end
      end
    end
    t.ok(unlike < 8, ("graph %d: %d pixels differ"):format(seed, unlike))
  end
end)
