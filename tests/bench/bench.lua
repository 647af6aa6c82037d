-- What the suites share: timing in this process, measuring other processes, and printing tables.
local core = require "mottle.native.core"
local now = require("mottle.native.process").now
local t = require "spec"

local bench = {}

-- run.lua sets these from its flags.
bench.trial, bench.match, bench.isa = false, nil, core.isas[#core.isas]

-- A side, a count of frames or the like, which a trial shrinks.
function bench.scaled(full)
  return bench.trial and math.max(2, full // 128) or full
end

-- The named cases that --match keeps. A trial thins a long list.
function bench.cases(list)
  local kept, stride = {}, bench.trial and #list // 20 + 1 or 1
  for i = 1, #list, stride do
    if list[i][1]:find(bench.match or "") then kept[#kept + 1] = list[i] end
  end
  return ipairs(kept)
end

-- Repeats `run`, which returns a table with `seconds`, for about `budget` seconds; returns the quickest.
local function quickest(budget, run)
  local start, best, runs = now(), nil, 0
  repeat
    runs = runs + 1
    local result = run(runs)
    if not best or result.seconds < best.seconds then best = result end
  until bench.trial or now() - start > budget or runs == 100
  return best
end

-- The least seconds that `work(run)` takes. Using `run` as a seed keeps results from being reused.
function bench.time(work, budget)
  return quickest(budget or 0.4, function(run)
    collectgarbage()
    local start = now()
    work(run)
    return { seconds = now() - start }
  end).seconds
end

-- The field that a Lua expression gives.
function bench.field(source)
  return assert(load("local m = ... return " .. source))(require "mottle")
end

-- The seconds that a square of a field takes with nothing encoded. `view` may add to the view.
function bench.evaluate(field, side, view, budget)
  view = view or {}
  view.width, view.height, view.isa = side, side, bench.isa
  local targets = { { field = field, sink = core.drain(side, side, #field) } }
  return bench.time(function(run)
    view.seed = run
    core.render(view, targets)
  end, budget)
end

-- The path of one of the programs that tests/bench/CMakeLists.txt builds.
function bench.program(name)
  local path = t.binary:match "^(.*)/" .. "/tests/bench/bench_" .. name
  return t.exists(path) and path or error(path .. " is missing: build every target, with libpng installed", 0)
end

-- The numbers that a program prints.
function bench.numbers(words, folder)
  local numbers = {}
  for word in t.succeeds(t.shell(words, folder)):gmatch "%S+" do numbers[#numbers + 1] = tonumber(word) end
  return table.unpack(numbers)
end

local measurer

-- The quickest run of a program in an empty folder: its `seconds`, `cpu` seconds, peak `memory`
-- and the `bytes` of the files it wrote. `inspect(folder)` may add to that, and is returned second.
function bench.process(words, budget, inspect)
  measurer = measurer or bench.program "measure"
  local folder, found = t.tempdir(), nil
  local best = quickest(budget or 1, function()
    t.succeeds(t.shell("rm -f ./*", folder))
    local seconds, cpu, memory = bench.numbers({ measurer, table.unpack(words) }, folder)
    return { seconds = seconds, cpu = cpu, memory = memory }
  end)
  best.bytes = bench.numbers("find . -type f -exec cat {} + | wc -c", folder)
  if inspect then found = inspect(folder) end
  t.succeeds(t.shell { "rm", "-r", folder })
  return best, found
end

-- The same for `mottle render` with these arguments.
function bench.render(arguments, budget, inspect)
  return bench.process({ t.binary, "render", "--quiet", "--isa", bench.isa, table.unpack(arguments) }, budget, inspect)
end

function bench.example(name) return ("%s/examples/%s.lua"):format(t.root, name) end

-- Three significant digits, or all of a whole part.
local function cell(value)
  if math.type(value) ~= "float" then return tostring(value) end
  local size = math.abs(value)
  return (size >= 100 and "%.0f" or size >= 10 and "%.1f" or size >= 1 and "%.2f" or "%.3f"):format(value)
end

function bench.row(...)
  local cells = table.pack(...)
  for i = 1, cells.n do cells[i] = cell(cells[i]) end
  print("| " .. table.concat(cells, " | ") .. " |")
end

-- Starts a table. The caption is a format for the values that follow the headings.
function bench.table(caption, headings, ...)
  print("\n" .. caption:format(...) .. "\n")
  bench.row(table.unpack(headings))
  print("|---" .. ("|--:"):rep(#headings - 1) .. "|")
end

return bench
