-- Ranks cases by their cost per pixel, small and large, through the command and the Lua module.
local bench = require "bench"
local m = require "mottle"

local SIDES = { bench.scaled(256), bench.scaled(4096) }

local function through_command(source, options, side)
  local words = { "-e", source, "--size", side, "-o", "/dev/null", "--allow-seams" }
  for name, value in pairs(options) do table.move({ "--" .. name, value }, 1, 2, #words + 1, words) end
  return bench.render(words, 0.05).seconds
end

local function through_module(source, options, side)
  local recipe = assert(load("local m = ... " .. source))
  local given = { size = side, isa = bench.isa, quiet = true, allow_seams = true }
  for name, value in pairs(options) do given[name] = value end
  return bench.time(function(run)
    given.seed = run
    m.save(recipe(m), "/dev/null", given)
  end, 0.05)
end

-- Each case is { name, a recipe's source, options of the render }.
return function(caption, cases)
  local rows = {}
  for i, case in bench.cases(cases) do
    local row = { case[1] }
    for _, side in ipairs(SIDES) do
      row[#row + 1] = through_command(case[2], case[3], side) * 1e3
      row[#row + 1] = through_module(case[2], case[3], side) * 1e3
    end
    row[#row + 1] = math.min(row[4], row[5]) * 1e6 / SIDES[2] ^ 2
    rows[i] = row
  end
  table.sort(rows, function(a, b) return a[#a] > b[#b] end)
  local headings = { "Name" }
  for _, side in ipairs(SIDES) do
    table.move({ ("Command at %d, ms"):format(side), "Module, ms" }, 1, 2, #headings + 1, headings)
  end
  headings[#headings + 1] = "ns a pixel"
  bench.table(caption .. " All cores; written to /dev/null; the costliest first.", headings)
  for _, row in ipairs(rows) do bench.row(table.unpack(row)) end
end
