-- Every built-in material tiles, and every parameter is safe at its ends and does something.
local canvas = require "mottle.output.canvas"
local core = require "mottle.native.core"
local library = require "mottle.recipe.library"
local recipe = require "mottle.recipe"
local t = require "spec"

-- Each map as a flat list of floats. `window` overrides parts of the view.
local function draw(material, window)
  local view, targets, maps = canvas.view(material.options), {}, {}
  for key, value in pairs(window or {}) do view[key] = value end
  view.threads = 1
  for name, field in pairs(material.result) do
    targets[#targets + 1] = { name = name, field = field, sink = core.buffer(view.width, view.height, #field) }
  end
  core.render(view, targets)
  for _, target in ipairs(targets) do
    local bytes = target.sink:bytes()
    local values = { ("f"):rep(#bytes // 4):unpack(bytes) }
    values[#values], values.channels, values.width, values.height = nil, #target.field, view.width, view.height
    maps[target.name] = values
  end
  return maps
end

-- The mean difference between column (or row) `i` of one picture and `j` of another.
local function step(axis, a, i, b, j)
  local row, sum = a.width * a.channels, 0
  local count, along, across = a.height, row, a.channels
  if axis == "y" then count, along, across = a.width, a.channels, row end
  for place = 0, (count - 1) * along, along do
    for channel = place + 1, place + a.channels do
      sum = sum + math.abs(a[channel + i * across] - b[channel + j * across])
    end
  end
  return sum / (count * a.channels)
end

-- The step from the end of `last` to the start of `first`, over the largest step within them.
local function wrap_ratio(axis, first, last)
  local lines, largest = axis == "x" and first.width or first.height, 1e-4
  for i = 1, lines - 1 do
    largest = math.max(largest, step(axis, first, i - 1, first, i))
    if last ~= first then largest = math.max(largest, step(axis, last, i - 1, last, i)) end
  end
  return step(axis, last, lines - 1, first, 0) / largest
end

-- Fine grain hides a seam in a small picture, so this magnifies thin strips along the two borders.
-- Occlusion is left to the whole picture: its wide blur is slow at this scale.
local function border_ratios(material, axis)
  local LINES, LENGTH, THIN = 4, 192, 1 / 2048
  local aspect, sharp = canvas.view(material.options).aspect, { options = material.options, result = {} }
  for name, field in pairs(material.result) do sharp.result[name] = name ~= "ao" and field or nil end
  local function strip(far)
    local upright = { width = LINES, height = LENGTH, region = { far * (1 - THIN), 0, THIN, aspect } }
    local level = { width = LENGTH, height = LINES, region = { 0, far * (aspect - THIN), 1, THIN } }
    return draw(sharp, axis == "x" and upright or level)
  end
  local first, last, ratios = strip(0), strip(1), {}
  for name, map in pairs(first) do ratios[name] = wrap_ratio(axis, map, last[name]) end
  return ratios
end

local LIKE_OTHER_STEPS = 2

local function check_tiles(material, label)
  local whole = draw(material)
  for _, axis in ipairs { "x", "y" } do
    local magnified = border_ratios(material, axis)
    for name, map in pairs(whole) do
      local ratio = math.max(wrap_ratio(axis, map, map), magnified[name] or 0)
      t.ok(ratio < LIKE_OTHER_STEPS, ("%s: the %s wraps in %s with %.1f times a step"):format(label, name, axis, ratio))
    end
  end
end

local function ends_of(param)
  if param.choices then return param.choices end
  if param.type == "boolean" then return { false, true } end
  if param.type == "color" then return { "#000000", "#ffffff" } end
  t.ok(param.min and param.max, param.name .. " has a range")
  return { param.min, param.max }
end

-- The mean change of the map that changes most.
local function change(before, after)
  local most = 0
  for name, map in pairs(before) do
    local sum = 0
    for i, value in ipairs(map) do sum = sum + math.abs(value - after[name][i]) end
    most = math.max(most, sum / #map)
  end
  return most
end

-- A NaN fails both comparisons.
local function check_range(maps, label)
  for name, map in pairs(maps) do
    for _, value in ipairs(map) do
      local in_range = value >= 0 and value <= 1.00001
      if not in_range then error(("%s: the %s holds %g"):format(label, name, value)) end
    end
  end
end

-- What must be switched on before a material's other parameters can show.
local NEEDS = { rusted_metal = { paint = { painted = "true" } } }

t.case("the library has sixteen materials or more", function() t.ok(#library.names() >= 16) end)

t.case("a NaN would be noticed", function()
  local broken = recipe.load({ code = "m.pbr { albedo = m.exp(m.x + 99) - m.exp(m.y + 99) }" }, { size = 4 })
  t.raises(function() check_range(draw(broken), "inf - inf") end)
end)

for _, name in ipairs(library.names()) do
  t.case(name .. " tiles at three seeds, and when wide or tall", function()
    for seed = 0, 2 do check_tiles(recipe.load(name, { size = 32, seed = seed }), "seed " .. seed) end
    check_tiles(recipe.load(name, { size = { 48, 27 } }), "wide")
    check_tiles(recipe.load(name, { size = { 24, 37 }, seed = 3 }), "tall")
  end)

  t.case(name .. " shows a seam to the same measure when it is not tiled", function()
    local material, worst = recipe.load(name, { size = 32, tile = "none" }), 0
    for _, axis in ipairs { "x", "y" } do
      for _, ratio in pairs(border_ratios(material, axis)) do worst = math.max(worst, ratio) end
    end
    t.ok(worst > 2 * LIKE_OTHER_STEPS, worst)
  end)

  t.case(name .. " changes with each parameter, and at its ends stays in 0..1 and tiles", function()
    local params = recipe.load(name, {}).params
    t.ok(#params >= 2, "parameters")
    for _, param in ipairs(params) do
      t.ok(param.doc, param.name .. " is described")
      local previous
      for _, value in ipairs(ends_of(param)) do
        local set, label = { [param.name] = tostring(value) }, ("%s=%s"):format(param.name, value)
        for other, text in pairs((NEEDS[name] or {})[param.name] or {}) do set[other] = text end
        local material = recipe.load(name, { size = 37, set = set })
        local maps = draw(material)
        check_range(maps, label)
        if param.type == "integer" or param.choices then check_tiles(material, label) end
        t.ok(not previous or change(previous, maps) > 1 / 255, label .. " changes the picture")
        previous = maps
      end
    end
  end)
end
