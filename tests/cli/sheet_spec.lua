local r = require "recipes"
local t = require "spec"

-- Cells of 48 x 24 pixels have 3 above them and 19 below, and a margin to each side.
local function sheet(code, flags, columns)
  local folder = t.tempdir()
  local line = "sheet -e " .. t.quote(code) .. " --size 48x24 -o s.r32 --json " .. flags
  local width = tonumber(t.succeeds(t.mottle(line, folder)):match('"width":(%d+)'))
  local bytes, step = t.read(folder .. "/s.r32"), width // columns
  local function red(i, j) return (string.unpack("<f", bytes, 1 + 12 * (j * width + i))) end
  return function(index, top, rows)
    local values, left = {}, index % columns * step + (step - 48) // 2
    for j = top or 3, (top or 3) + (rows or 24) - 1 do
      for i = 0, 47 do values[#values + 1] = red(left + i, index // columns * 46 + j) end
    end
    return values
  end, #bytes // 12 // (step * 46)
end

local RECIPE = [[
  m.canvas { tile = "xy", frames = 4 }
  local f = m.perlin { frequency = m.param("k", 3.0, { min = 1, max = 9 }) }:loop {}
  return f:blur(0.03):normalize() + math.random()]]

t.case("each cell is what render gives for its seed and value", function()
  local cell, count = sheet(RECIPE, "--seeds -1..0 --sweep k=2..5 --steps 3 --frame 1", 3)
  t.equal(count, 6)
  for index = 0, 5 do
    local line = "render -e %s --size 48x24 --format r32 -o - --frame 1 --seed %d --set k=%g"
    local alone = t.mottle(line:format(t.quote(RECIPE), index // 3 - 1, 2 + index % 3 * 1.5))
    t.near(cell(index), r.values(alone), 1e-4, index)
  end
end)

t.case("labels are drawn, and differ", function()
  local cell = sheet("m.vec(0)", "--seeds 1..2", 2)
  local first, second = cell(0, 27, 19), cell(1, 27, 19)
  t.ok(math.max(table.unpack(first)) > 0.5)
  t.ok(table.concat(first, " ") ~= table.concat(second, " "))
end)

t.case("sweeps take ranges, counts, lists, choices and booleans", function()
  for _, case in ipairs {
    { "m.param('k', 0.5)", "k=0..1", { 0, 0.25, 0.5, 0.75, 1 } },
    { "m.param('k', 0.5)", "k=1..-1 --steps 3", { 1, 0, -1 } },
    { "m.param('k', 2)", "k=1..3", { 1, 2, 3 } },
    { "m.param('k', 2, { integer = true })", "k=1..2 --steps 5", { 1, 2 } },
    { "m.param('k', 2)", "k=7,0.5", { 7, 0.5 } },
    { "m.param('k', 0.5, { min = 0, max = 2 })", "k --steps 2", { 0, 2 } },
    { "m.param('k', 4, { choices = { 4, 8 } })", "k", { 4, 8 } },
    { "m.param('k', true) and 1 or 0", "k", { 0, 1 } },
  } do
    local cell, count = sheet("m.vec(" .. case[1] .. ")", "--sweep " .. case[2], #case[3])
    local values = {}
    for i = 1, count do values[i] = cell(i - 1)[1] end
    t.equal(values, case[3], case[2])
  end
end)

t.case("of several outputs it shows the albedo, or that of --only", function()
  local code = "{ a = m.vec(1), albedo = m.vec(2), z = m.vec(3) }"
  t.equal({ sheet(code, "--seeds 1", 1)(0)[1], sheet(code, "--seeds 1 --only z", 1)(0)[1] }, { 2, 3 })
end)

t.case("by default it writes nine seeds, named after the recipe", function()
  local folder = r.folder { ["r.lua"] = "return require('mottle').x" }
  t.succeeds(t.mottle("sheet r.lua", folder))
  local width = string.unpack(">I4", t.read(folder .. "/r_sheet.png"), 17)
  t.equal(width // 256, 3)
end)

t.case("what cannot be a sheet is refused", function()
  for flags, wanted in pairs {
    ["--seeds 3..1"] = "rising",
    ["--seeds 0..9223372036854775807"] = "1024 cells",
    ["--seeds 1..2 --seed 1"] = "--seed",
    ["--steps 3"] = "--sweep",
    ["--sweep kk=1..2"] = "its parameters are k",
    ["--sweep k=1..10"] = "from 1 to 9",
    ["--sweep k=a..b"] = "two numbers",
    ["--sweep k=1..2 --set k=1"] = "twice",
    ["--seeds 1..2 --sweep k=1..2 --sweep j=1..2"] = "two things",
    ["--frame 1..2"] = "single frame",
  } do
    t.fails(t.mottle("sheet -e " .. t.quote(RECIPE) .. " " .. flags, t.tempdir()), 2, wanted)
  end
end)

t.case("seeds can be listed", function()
  local listed, ranged = sheet(RECIPE, "--seeds 7,2..3", 3), sheet(RECIPE, "--seeds 2..7", 6)
  t.equal({ listed(0), listed(1), listed(2) }, { ranged(5), ranged(0), ranged(1) })
end)
