-- Usage: build/mottle run tests/bench/run.lua [--isa ISA] [--match PATTERN] [--trial] [SUITE...]
-- Prints Markdown tables. --match keeps the cases whose names match a Lua pattern, and --trial
-- shrinks every case, to check the benchmark itself.
local here = arg[0]:match "^(.*)/" or "."
package.path = ("%s/../support/?.lua;%s"):format(here, package.path)

local bench = require "bench"
local core = require "mottle.native.core"
local t = require "spec"

local SUITES = {
  "evaluation", "recipe_to_png", "png_sizes", "filters", "materials", "drawing", "animation", "small_jobs", "growth",
  "threads", "functions", "formats",
}

local function read_arguments()
  local suites, words = {}, { table.unpack(arg) }
  while words[1] do
    local word = table.remove(words, 1)
    if word == "--trial" then
      bench.trial = true
    elseif word == "--isa" or word == "--match" then
      bench[word:sub(3)] = table.remove(words, 1) or error(word .. " needs a value", 0)
    elseif t.exists(("%s/suites/%s.lua"):format(here, word)) then
      suites[#suites + 1] = word
    else
      error(("no suite or flag is called %s; the suites are %s"):format(word, table.concat(SUITES, ", ")), 0)
    end
  end
  return suites[1] and suites or SUITES
end

local function first_line(command) return t.shell(command).stdout:match "[^\n]+" or "unknown" end

local function describe_machine()
  local cpu = "sysctl -n machdep.cpu.brand_string || lscpu | sed -n 's/^Model name: *//p'"
  local version = first_line { t.binary, "--version" }
  print(("%s on %s, %d cores, %s."):format(version, first_line(cpu), core.cores, bench.isa))
  print(("Peers: stb %s, %s, %s."):format(
    first_line "dpkg-query -W -f '${Version}' libstb-dev",
    first_line { bench.program "libpng" },
    first_line "vips --version"
  ))
  print "Each time is the best of several runs. A megabyte is a million bytes."
end

io.stdout:setvbuf "line"
t.locate(arg[-2], here .. "/../..")
local suites = read_arguments()
local _ <close> = setmetatable({}, { __close = t.clean })
describe_machine()
for _, name in ipairs(suites) do
  print("\n## " .. name)
  require("suites." .. name)
end
