local core = require "mottle.native.core"
local m = require "mottle"
local t = require "spec"

local function render(field, view)
  local buffer = core.buffer(view.width, view.height, #field)
  core.render(view, { { field = field, sink = buffer } })
  return buffer
end

local VIEW = { width = 128, height = 128 }

-- The area, in square canvas widths, that black ink covers on white.
local function ink(field, view)
  local buffer, sum = render(field, view or VIEW), 0
  for j = 0, buffer.height - 1 do
    for i = 0, buffer.width - 1 do
      sum = sum + 1 - buffer:get(i, j)
    end
  end
  return sum / buffer.width ^ 2
end

local function drawn(method, ...)
  local sketch = m.sketch {}
  sketch[method](sketch, ...)
  return sketch:field()
end

local function scribble(sketch, count)
  for _ = 1, count do
    local x, y, color = math.random() * 1.4 - 0.2, math.random() * 1.4 - 0.2, { math.random(), 0.5, math.random() }
    local points = { x, y, x + math.random() - 0.5, y + math.random() - 0.5, x, y + 0.01 }
    sketch:path(points, { width = math.random() * 0.03, color = color, alpha = 0.7 })
    sketch:dot(y, x, { radius = math.random() * 0.05, color = color })
  end
  return sketch
end

t.case("dots and lines cover their true area at any size", function()
  for _, size in ipairs { 64, 300 } do
    local view = { width = size, height = size }
    for _, radius in ipairs { 0.003, 0.02, 0.3 } do
      local tolerance = radius * size < 1 and 0.2 or 0.03
      t.near(ink(drawn("dot", 0.503, 0.49, { radius = radius }), view) / (math.pi * radius ^ 2), 1, tolerance)
      local area = 0.25 * radius + math.pi * radius ^ 2 / 4
      t.near(ink(drawn("line", 0.4, 0.4, 0.6, 0.55, { width = radius }), view) / area, 1, tolerance)
    end
  end
end)

t.case("a long line matches its distance from every pixel", function()
  local picture = render(drawn("line", -1, -0.2, 2, 1.3, { width = 0.05 }), VIEW)
  for j = 0, 127 do
    for i = 0, 127 do
      local distance = math.abs((j + 0.5) - (i + 0.5) * 0.5 - 0.3 * 128) / math.sqrt(1.25)
      t.near(picture:get(i, j), math.min(math.max(distance - 0.025 * 128 + 0.5, 0), 1), 1e-4)
    end
  end
end)

t.case("a path covers its joints and crossings once, in either form", function()
  local style = { width = 0.1, alpha = 0.5, closed = true }
  local flat = render(drawn("path", { 0.2, 0.2, 0.8, 0.8, 0.8, 0.2, 0.2, 0.8 }, style), VIEW)
  for _, point in ipairs { { 64, 64 }, { 102, 102 }, { 25, 64 }, { 40, 40 } } do
    t.equal(flat:get(point[1], point[2]), 0.5)
  end
  local nested = drawn("path", { { 0.2, 0.2 }, { 0.8, 0.8 }, { 0.8, 0.2 }, { 0.2, 0.8 } }, style)
  t.ok(render(nested, VIEW):bytes() == flat:bytes())
end)

t.case("strokes are laid over each other in order, also on a clear background", function()
  local sketch = m.sketch { background = "#00000000" }
  sketch:dot(0.5, 0.5, { radius = 0.3, color = "#ff0000", alpha = 0.5 })
  sketch:dot(0.5, 0.5, { radius = 0.1, color = m.rgb(0, m.x, 1), alpha = 0.5 })
  local picture = render(sketch:field(), VIEW)
  t.near({ picture:get(64, 64) }, { 1 / 3, 1 / 3, 2 / 3, 0.75 })
  t.near({ picture:get(64, 40) }, { 1, 0, 0, 0.5 })
  t.near({ picture:get(0, 0) }, { 0, 0, 0, 0 })
end)

t.case("strokes wrap on tiled axes only", function()
  local corner = drawn("dot", 3, -2, { radius = 0.1 })
  t.near(ink(corner, { width = 128, height = 64, tile = "xy" }), math.pi * 0.01, 1e-4)
  t.equal(ink(corner), 0)
  t.near(ink(drawn("dot", 0, 0, { radius = 0.1 }), { width = 128, height = 128, tile = "x" }), math.pi * 0.005, 1e-4)
  local spiral = drawn("line", 0, 0, 4, 1, { width = 0.02 })
  t.near(ink(spiral, { width = 128, height = 128, tile = "xy" }), math.sqrt(17) * 0.02, 1e-3)
  t.raises(function() ink(drawn("line", 0, 0, 1e6, 1), { width = 8, height = 8, tile = "xy" }) end, "64 tiles")
end)

t.case("regions, threads and instruction sets change no bit", function()
  math.randomseed(1)
  local field = scribble(m.sketch {}, 60):field()
  for _, tile in ipairs { "", "xy" } do
    local whole = render(field, { width = 128, height = 128, tile = tile, threads = 3 })
    for trial = 1, 12 do
      local width, left, top = ({ 1, 3, 17, 64 })[trial % 4 + 1], math.random(0, 64), math.random(0, 64)
      local region, isa = { left / 128, top / 128, width / 128, 0.5 }, core.isas[trial % #core.isas + 1]
      local part = render(field, { width = width, height = 64, aspect = 1, region = region, tile = tile, isa = isa })
      for j = 0, 63 do
        for i = 0, width - 1 do
          t.equal(part:get(i, j), whole:get(left + i, top + j))
        end
      end
    end
  end
end)

t.case("a field is a snapshot", function()
  local sketch = m.sketch {}
  sketch:dot(0.5, 0.5, { radius = 0.1 })
  local before = sketch:field()
  local bytes = render(before, VIEW):bytes()
  scribble(sketch, 500):fade(1)
  collectgarbage()
  t.equal(ink(sketch:field()), 0)
  t.ok(render(before, VIEW):bytes() == bytes)
end)

t.case("fading multiplies opacity, and leaves no ghost", function()
  local sketch = m.sketch {}
  sketch:dot(0.5, 0.5, { radius = 0.2 })
  for frame = 1, 300 do
    sketch:fade(0.1)
    t.near(render(sketch:field(), { width = 8, height = 8 }):get(4, 4), 1 - 0.9 ^ frame, 2 ^ -16)
  end
  t.equal(ink(sketch:field()), 0)
end)

t.case("a frame drawn alone equals that frame of the whole run", function()
  local function frame_of(last, shows_all)
    math.randomseed(2)
    local sketch = m.sketch {}
    for _ = 1, last do
      sketch:fade(0.4)
      scribble(sketch, 2)
      if shows_all then render(sketch:field(), VIEW) end
    end
    return render(sketch:field(), VIEW):bytes()
  end
  for _, last in ipairs { 3, 21, 22, 23, 70 } do
    t.ok(frame_of(last, true) == frame_of(last, false), last)
  end
end)

t.case("a fading sketch stays the same size", function()
  local sketch = m.sketch {}
  local function kilobytes_after(frames)
    for _ = 1, frames do
      sketch:fade(0.2)
      scribble(sketch, 10):field()
    end
    collectgarbage()
    collectgarbage()
    return collectgarbage "count"
  end
  local early = kilobytes_after(200)
  t.ok(kilobytes_after(2000) < early + 400)
end)

t.case("bad points are refused at the user's line", function()
  local sketch = m.sketch {}
  t.raises(function() sketch:dot(0 / 0, 0) end, "drawing_spec.lua", "dot")
  t.raises(function() sketch:path { 0, 0, 1 } end, "drawing_spec.lua", "point 2")
  t.raises(function() sketch:path { { 0, 0 }, { 1, math.huge } } end, "point 2")
  t.raises(function() sketch:path { { 0, 0 }, 5 } end, "point 2")
  t.raises(function() sketch:line(0, 0, 1, 1, { colour = "#fff" }) end, "color")
  t.equal(ink(sketch:field()), 0)
end)

t.case("every printable character has a picture of its own", function()
  local seen = {}
  for code = 32, 127 do
    local text = drawn("text", 0.1, 0.7, string.char(code), { size = 0.5 })
    local bytes = render(text, { width = 24, height = 24 }):bytes()
    t.equal(seen[bytes], nil, code)
    seen[bytes] = code
  end
end)

t.case("text is aligned about its point", function()
  for align, share in pairs { left = 0, center = 0.5, right = 1 } do
    local text = drawn("text", 0.5, 0.5, "-O-", { size = 0.1, align = align })
    t.near(ink(m.max(text, m.x:step(0.5))) / ink(text), share, 0.03, align)
  end
end)

t.case("ticks are round numbers", function()
  local function labels(low, high)
    local texts = {}
    for i, tick in ipairs(require("mottle.drawing.axis").ticks({ low, high }, 5)) do
      texts[i] = tick.text
    end
    return table.concat(texts, " ")
  end
  t.equal(labels(0, 1), "0 0.2 0.4 0.6 0.8 1.0")
  t.equal(labels(-130, 260), "-100 0 100 200")
  t.equal(labels(0, 3e-9), "0 1e-09 2e-09 3e-09")
end)

t.case("a plot puts a field, a function and points in the same places", function()
  local function plotted(data)
    return render(m.plot { { data, style = "line" }, x = { 0, 2 }, y = { 0, 1 }, aspect = 1 }, VIEW)
  end
  local field, empty = plotted(m.x * 0.75), plotted(m.x + 5)
  t.ok(field:bytes() ~= empty:bytes())
  for _, data in ipairs { function(x) return x * 0.75 end, { { 0, 0 }, { 4, 3 } }, { 0, 0.75, 1.5 } } do
    local other = plotted(data)
    for j = 0, 127 do
      for i = 0, 127 do
        t.near(other:get(i, j), field:get(i, j), 1e-3)
      end
    end
  end
  t.raises(function() m.plot { { 1, "two" } } end, "plot", "point 2")
  t.raises(function() m.plot { m.x, y = { 1, 1 } } end, "range")
end)

t.case("panels show each field over its own unit square", function()
  local grid = m.panels { m.x, m.y, 0.25, columns = 2, gap = 0, background = "#ffffff", aspect = 1 }
  local picture = render(grid, VIEW)
  t.near({ (picture:get(16, 40)), (picture:get(80, 40)), (picture:get(16, 100)), (picture:get(80, 100)) },
    { 16.5 / 64, 40.5 / 64, 0.25, 1 })
end)

t.case("a relief hides what lies behind a ridge, which also casts a shadow", function()
  local ridge = m.y:step(0.6) * (1 - m.y:step(0.7))
  local hidden = m.y:step(0.35) * (1 - m.y:step(0.55))
  local function view(height, color, options)
    options.color, options.turn, options.aspect, options.sides, options.background = color, 0, 1, 0, 0
    return 1 - ink(height:relief(options))
  end
  t.ok(view(m.vec(0), hidden, {}) > 0.03)
  t.equal(view(ridge, hidden, {}), 0)
  local lit = view(ridge, hidden, { tilt = 90, azimuth = 90, ambient = 0 })
  t.ok(lit > 0.08)
  t.near(view(ridge, hidden, { tilt = 90, azimuth = 270, ambient = 0 }), 0, 1e-6)
end)

t.case("a panel is a canvas of its own shape", function()
  local panel = m.panels { m.v, gap = 0, shape = 0.5, aspect = 0.5 }
  t.near(panel.r:sample(0.5, 0.25), 0.5)
end)

t.case("accented letters are drawn without their accents", function()
  local function written(text)
    local sketch = m.sketch {}
    sketch:text(0, 0.5, text, { size = 0.05 })
    return render(sketch:field(), VIEW):bytes()
  end
  t.ok(written "crème Ñ ÿ Ç ü À ø" == written "creme N y C u A o")
end)
