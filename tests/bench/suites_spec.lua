-- Every suite of the benchmark runs at a tiny size and prints whole tables.
local t = require "spec"

local function cells_of(line)
  local cells = {}
  for cell in line:gmatch "|([^|]+)" do cells[#cells + 1] = cell end
  return cells
end

local function check_table(text)
  local rows = {}
  for line in text:gmatch "[^\n]+" do rows[#rows + 1] = cells_of(line) end
  t.ok(#rows > 2, text)
  for i = 2, #rows do
    t.equal(#rows[i], #rows[1], text)
    for column = 2, i > 2 and #rows[i] or 0 do t.ok(tonumber(rows[i][column]), text) end
  end
end

t.case("every suite prints whole tables", function()
  local report = t.succeeds(t.mottle { "run", t.root .. "/tests/bench/run.lua", "--trial" }) .. "\n"
  t.contains(report, "libpng 1.")
  for _, file in ipairs(t.list(t.root .. "/tests/bench/suites")) do
    local section = (report .. "## "):match("\n## " .. file:gsub("%.lua$", "") .. "\n(.-\n)## ")
    t.ok(section and section:find "\n|", file)
    for text in section:gmatch "\n(|.-|)\n\n" do check_table(text) end
  end
end)

t.case("an unknown suite is refused", function()
  t.fails(t.mottle { "run", t.root .. "/tests/bench/run.lua", "nonesuch" }, 1, "nonesuch", "evaluation")
end)
