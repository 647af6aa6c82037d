-- Every mistake is reported at the user's line, with the function and what to do.
local catalog = require "mottle.manual.catalog"
local define = require "mottle.define"
local m = require "mottle"
local t = require "spec"

-- The call is a tail call on line 3, which is the hardest line to find.
local function refuses(call, ...)
  local source = 'local m = require "mottle"\nlocal f = m.perlin {}\nreturn ' .. call
  return t.raises(assert(load(source, "@mine.lua")), "mine.lua:3: ", ...)
end

t.case("misspelt names", function()
  refuses("m.perlin { frequncy = 4 }", 'perlin: unknown option "frequncy"', "did you mean frequency?")
  refuses("m.perlin { freq = 4 }", "did you mean frequency?")
  refuses("m.perlin { zzz = 4 }", "the options are frequency, seed")
  refuses("m.perlin { octaves = 4 }", ":fbm {")
  refuses("f:fbm { gain = 0.4 }", "did you mean persistence?")
  refuses("m.prelin {}", 'no function "prelin"', "did you mean perlin?")
  refuses("m.worley {}", "did you mean voronoi?")
  refuses("f:smothstep(0, 1)", "did you mean smoothstep?")
  refuses("f:perlin {}", "did you mean m.perlin?")
  refuses("m.voronoi {}.hsah", "did you mean hash?")
  refuses("(m.voronoi {} * 2).hash", "read it from the pattern itself")
  refuses('m.voronoi { metric = "manhattan" }.edge', '"euclidean"')
  refuses('m.voronoi { metric = "manhatan" }', 'one of "euclidean"', "did you mean manhattan?")
end)

t.case("a dot for a colon, and a colon for a dot", function()
  refuses("f.fbm {}", "f:fbm, not f.fbm")
  refuses("f.abs()", "f:abs, not f.abs")
  refuses('f.ramp { "#000", "#fff" }', "f:ramp, not f.ramp")
  refuses("f.scale(2)", "f:scale, not f.scale")
  refuses("f.smoothstep(0.2, 0.8)", "f:smoothstep, not f.smoothstep")
  refuses("f.step(0.5)", "f:step, not f.step")
  refuses("m:perlin {}", "m.perlin, not m:perlin")
  refuses("m:mix(0, 1, f)", "m.mix, not m:mix")
end)

t.case("wrong types and ranges", function()
  refuses("m.perlin(4)", "perlin { frequency = ... }")
  refuses("m.perlin { 4 }", "every option needs a name")
  refuses('m.perlin { frequency = "4" }', "frequency must be a number", 'not "4"')
  refuses("m.perlin { frequency = f }", "not a field")
  refuses("m.perlin { frequency = 0 }", "above 0")
  refuses("m.perlin { seed = 1.5 }", "seed must be a whole number, not 1.5")
  refuses("f:fbm { octaves = 33 }", "fbm: octaves must be a whole number from 1 to 32, not 33")
  refuses("f:ridged { persistence = -0.5 }", "ridged: persistence", "at least 0")
  refuses("f:fbm { weights = { 1, -1 } }", "weights")
  refuses("f:fbm { weights = { 0, 0 } }", "sum above 0")
  refuses("f:fbm { weights = { 1, 2 }, octaves = 3 }", "3 octaves")
  refuses("f:fbm { weights = function(i) return 1 - i end }", "octave 2")
  refuses("f:scale(0)", "cannot be 0")
  refuses('f:tile "xq"', '"xyzw"')
  refuses("f:abs(1)", "too many arguments")
  refuses("m.mix(0, 1)", "t is missing")
  refuses("f:clamp(1, 0)", "above")
  refuses("f < 0.5", "step")
end)

t.case("colours and channels", function()
  refuses('m.color "red"', "color: c must be a colour", 'not "red"')
  refuses('f:ramp { "#000", "#12345" }', "ramp: ", '"#12345"')
  refuses("m.color { 255, 128, 0 }", "in 0..1", "{ 255, 128, 0 }")
  refuses('m.blend(f, "#gg0000")', "top must be a colour")
  refuses('f:ramp { "#000" }', "at least two")
  refuses('f:ramp { { 0.5, "#000" }, { 0.2, "#fff" } }', "must rise")
  refuses('f:ramp { { 0.5, "#000" }, "#fff" }', "a position")
  refuses("m.rgb(f, f, f):ramp { 0, 1 }", "one-channel", "3 channels")
  refuses("m.rgb(f, f, f) + m.vec(f, f)", "3", "2")
  refuses("m.min(m.rgb(f, f, f), m.vec(f, f))", "min: cannot combine 3 channels with 2")
  refuses("m.min(0, m.rgb(f, f, f), m.vec(f, f))", "min: cannot combine 3 channels with 2")
  refuses("m.vec(m.rgb(f, f, f), f, f)", "not 5")
end)

t.case("no described option takes NaN or infinity", function()
  for _, description in ipairs(catalog.all()) do
    for _, param in ipairs(description.options or {}) do
      local kind = define.type_of(param)
      for _, bad in ipairs { 0 / 0, math.huge, -math.huge } do
        for _, given in ipairs { bad, { bad, bad }, { bad, bad, bad } } do
          local is_unchecked = param[2] == "any" or param[2] == "table"
          local returned, checked = pcall(kind.check, given, param)
          t.ok(is_unchecked or not returned or checked == nil, description.name .. " " .. param[1])
        end
      end
    end
  end
  refuses("m.perlin { frequency = 0 / 0 }", "not NaN")
  refuses("f:translate(math.huge, 0)", "not infinity")
  refuses("f:at { z = 1e300 }", "z must be")
end)

t.case("a call leaves the user's tables as they were", function()
  local options, stops = { frequency = { 2, 3 } }, { { 0, "#000" }, { 1, "#fff" } }
  m.voronoi(options):ramp(stops)
  t.equal({ options, stops }, { { frequency = { 2, 3 } }, { { 0, "#000" }, { 1, "#fff" } } })
end)
