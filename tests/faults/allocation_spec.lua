-- Fails each allocation of some renders in turn. Under the address sanitizer a leak fails too.
-- Lua makes thousands, so only a sample of those fails, unless FAIL_EVERY=1 is set.
local t = require "spec"

local program = t.binary:gsub("mottle$", "tests/mottle_failing_memory")
local LUA_STEP = tonumber(os.getenv("FAIL_EVERY")) or (t.sanitized and 499 or 97)

local RECIPE = [[
  local m = require "mottle"
  local height = m.perlin {}:fbm { octaves = m.param("octaves", 2) }:warp(m.voronoi {}.edge * 0.1, 0)
  height:sample(0.5)
  return { a = height:blur(0.05):normalize(), b = m.image("in.png") * height:step(0.5):distance { max = 0.1 } }]]

local JOBS = {
  "render r.lua --set octaves=3 --json -o out/x.png",
  "render -e m.x -o out/x.png --compress small",
  "render -e m.x -o out/x.exr",
  "render -e m.x -o out/x.jpg",
  "render -e m.x -o out/x.obj",
  "render -e m.t --frames 2 -o out/x.gif",
  "render -e m.t --frames 2 -o out/x.apng",
  "render -e m.t --frames 2 --atlas 2 -o out/x.png",
  "sheet -e m.x --seeds 1..2 -o out/x.png",
}

for _, job in ipairs(JOBS) do
  t.case(job, function()
    local folder = t.tempdir()
    t.write(folder .. "/r.lua", RECIPE)
    t.succeeds(t.mottle("render -e m.y --size 4 -o in.png", folder))
    -- Standard output gets the checksum of each file that was left.
    local function run(setting)
      local line = "rm -rf out; mkdir out; %s %s %s --size 40 --threads 2 >/dev/null; "
        .. "status=$?; find out -type f -exec cksum {} + | sort; exit $status"
      return t.shell(line:format(setting, t.quote(program), job), folder)
    end
    local expected = t.succeeds(run(""))
    for _, series in ipairs { { "FAIL_HOST", 1 }, { "FAIL_LUA", LUA_STEP } } do
      local failures = 0
      for number = 1, math.maxinteger, series[2] do
        local setting = series[1] .. "=" .. number
        local result = run(setting)
        local label = setting .. ": " .. result.stderr
        if not result.stderr:find("[an allocation failed]", 1, true) then break end
        t.ok(result.status <= 1 and not result.stderr:find("Sanitizer"), label)
        t.ok(result.stdout == expected or result.stdout == "" and result.status == 1, label)
        if result.status == 1 then t.contains(result.stderr:lower(), "memory", label) end
        failures = failures + result.status
      end
      t.ok(failures > 0, series[1])
    end
  end)
end
