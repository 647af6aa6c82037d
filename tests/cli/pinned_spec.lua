-- Users' pictures must not move: the float bits of every function's example, every example recipe
-- and every material have a pinned hash. After a deliberate change, run this with MOTTLE_PIN=1.
local catalog = require "mottle.manual.catalog"
local t = require "spec"

local PINS = t.root .. "/tests/data/pinned.txt"
local QUICKER = { flow_field = "--set strokes=2000", cloud_volume = "--slices 2" }

local function hash_of(recipe, flags)
  local folder = t.tempdir()
  t.succeeds(t.mottle(("render %s -q --size 72x40 --seed 5 -o %s/out.r32 %s"):format(recipe, t.quote(folder), flags)))
  return t.succeeds(t.shell("cat *.r32 | git hash-object --stdin", folder)):sub(1, 16)
end

local function current_hashes()
  local lines = {}
  local function add(name, recipe, flags) lines[#lines + 1] = hash_of(recipe, flags) .. " " .. name end
  for _, description in ipairs(catalog.all()) do
    local source = description.example and catalog.example_source(description)
    if source then add(catalog.name(description), "-e " .. t.quote(source), "") end
  end
  for _, folder in ipairs { "examples", "scripts/recipes" } do
    for _, file in ipairs(t.list(folder)) do
      local path = folder .. "/" .. file
      local frame = t.read(path):find "frames = %d" and "--frame 1 " or ""
      add(path, path, frame .. (QUICKER[file:match "(.*)%.lua$"] or ""))
    end
  end
  return lines
end

t.case("every picture has its pinned hash", function()
  local lines, moved = current_hashes(), {}
  if os.getenv "MOTTLE_PIN" then t.write(PINS, table.concat(lines, "\n") .. "\n") end
  local pinned = t.read(PINS)
  for _, line in ipairs(lines) do
    if not pinned:find(line .. "\n", 1, true) then moved[#moved + 1] = line end
  end
  t.equal(moved, {})
  t.equal(#lines, select(2, pinned:gsub("\n", "")), "pictures")
end)
