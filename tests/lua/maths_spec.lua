local fields = require "fields"
local m = require "mottle"
local t = require "spec"

local value = fields.value

local function clamp(v)
  return math.max(0, math.min(1, v))
end

local function schlick(v, amount)
  return v / ((1 / amount - 2) * (1 - v) + 1)
end

-- Runs on a varying field, so that the kernels are tested and not only constant folding.
local function follows(name, field, formula, low, high)
  math.randomseed(1)
  for _ = 1, 200 do
    local x = string.unpack("f", string.pack("f", low + (high - low) * math.random()))
    local expected = formula(x)
    t.near(field:sample(x), expected, 4e-6 * math.max(1, math.abs(expected)), name .. " at " .. x)
  end
end

t.case("a colour can stand on either side of an operator", function()
  local half = m.vec(0.5)
  for _, tinted in ipairs { half * "#f00", "#f00" * half, half * { 1, 0, 0 }, m.rgb(1.5, 1, 1) - "#fff" } do
    t.equal(value(tinted), { 0.5, 0, 0 })
  end
  t.raises(function() return half * "red" end, "must be a colour")
end)

t.case("signs and vectors", function()
  t.equal(value(m.vec(-3, 0, 0.1):sign()), { -1, 0, 1 })
  t.near(value(m.vec(m.acos(2), m.asin(-2))), { 0, -m.pi / 2 })
  t.equal(value(m.vec(m.vec(3, 4):length(), m.dot(m.vec(1, 2, 3), m.vec(4, 5, 6)))), { 5, 32 })
end)

t.case("plain maths follows Lua's", function()
  follows("tan", m.x:tan(), math.tan, -1.3, 1.3)
  follows("asin", m.x:asin(), math.asin, -0.99, 0.99)
  follows("acos", m.x:acos(), math.acos, -0.99, 0.99)
  follows("pow", m.x:pow(1.7), function(x) return x ^ 1.7 end, 0, 9)
  for _, name in ipairs { "abs", "floor", "ceil", "exp", "sin", "cos" } do
    follows(name, m[name](m.x), math[name], -9, 9)
  end
  follows("sqrt", m.x:sqrt(), math.sqrt, 0, 9)
  follows("log", m.x:log(), math.log, 0.01, 9)
  follows("round", m.x:round(), function(x) return math.floor(x + 0.5) end, -9, 9)
  follows("fract", m.x:fract(), function(x) return x % 1 end, -9, 9)
  follows("atan2", m.atan2(m.x, -0.5), function(x) return math.atan(x, -0.5) end, -9, 9)
  follows("hypot", m.hypot(m.x, 2, 3), function(x) return math.sqrt(x * x + 13) end, -9, 9)
  follows("min", m.min(m.x, 2, -m.x), function(x) return math.min(x, 2, -x) end, -9, 9)
  follows("max", m.max(m.x, 2, -m.x), function(x) return math.max(x, 2, -x) end, -9, 9)
  follows("signed", m.x:signed(), function(x) return 2 * x - 1 end, -9, 9)
  follows("unsigned", m.x:signed():unsigned(), function(x) return x end, -9, 9)
  follows("%", m.x % -1.5, function(x) return x % -1.5 end, -9, 9)
  follows("//", m.x // 1.5, function(x) return x // 1.5 end, -9, 9)
  follows("^", m.x ^ 1.7, function(x) return x ^ 1.7 end, 0, 3)
end)

t.case("undefined results are those that the manual states", function()
  for _, zero in ipairs { m.vec(0), m.x:floor() } do
    for name, field in pairs {
      divide = 1 / zero, floor_divide = 1 // zero, modulo = 1 % zero, sqrt = (zero - 1):sqrt(),
      log = zero:log(), negative_log = (zero - 1):log(), root = (zero - 8) ^ 0.5, inverse = zero ^ -1,
      atan2 = m.atan2(zero, zero), by_number = (zero + m.x) / 0,
    } do
      t.equal(value(field), { 0 }, name)
    end
    t.near(value((zero - 2) ^ 3), { -8 }, 1e-5)
    t.near(value((zero - 2) ^ (zero + 2)), { 4 }, 1e-5)
    t.equal(value(zero ^ zero), { 1 })
  end
end)

t.case("ranges", function()
  follows("clamp", m.x:clamp(), clamp, -1, 2)
  follows("remap", m.x:remap(1, 3, 10, 6), function(x) return 10 - (x - 1) * 2 end, -1, 5)
  follows("smoothstep", m.x:smoothstep(0.8, 0.2), function(x)
    local s = clamp((x - 0.8) / -0.6)
    return s * s * (3 - 2 * s)
  end, 0, 1)
  for _, edge in ipairs { 0.5, m.y + 0.5 } do
    local step = m.x:smoothstep(edge, edge)
    t.equal({ step:sample(0.4), step:sample(0.5), step:sample(0.6) }, { 0, 1, 1 })
  end
  t.equal({ m.x:step(0.25):sample(0.25), m.x:step(0.25):sample(0.24) }, { 1, 0 })
end)

t.case("smooth_min and smooth_max leave distant values alone and round the crease", function()
  follows("smooth_min", m.smooth_min(m.x, 0.5, 0.2), function(x)
    local h = clamp(0.5 + 0.5 * (0.5 - x) / 0.2)
    return 0.5 + (x - 0.5) * h - 0.2 * h * (1 - h)
  end, 0, 1)
  t.near(value(m.smooth_max(0.5, 0.5, 0.2)), { 0.55 })
  t.equal(value(m.smooth_min(0.25, 0.25, 0)), { 0.25 })
end)

t.case("tone curves", function()
  follows("bias", m.x:bias(0.2), function(x) return schlick(x, 0.2) end, 0, 1)
  follows("gain", m.x:gain(0.8), function(x)
    return x < 0.5 and schlick(2 * x, 0.2) / 2 or 1 - schlick(2 - 2 * x, 0.2) / 2
  end, 0, 1)
  local levels = m.x:levels { in_lo = 0.2, in_hi = 0.6, gamma = 0.5, out_lo = 0.1, out_hi = 0.9 }
  follows("levels", levels, function(x) return 0.1 + 0.8 * clamp((x - 0.2) / 0.4) ^ 2 end, 0, 1)
  follows("posterize", m.x:posterize(5), function(x) return clamp(math.floor(x * 5) / 4) end, -0.2, 1.2)
  local terrace = m.x:terrace(4, 0.2)
  for x, expected in pairs { [0] = 0, [0.09] = 0, [0.125] = 0.125, [0.16] = 0.25, [0.3] = 0.25, [1] = 1 } do
    t.near(terrace:sample(x), expected)
  end
end)

t.case("tone functions keep alpha, and plain maths does not", function()
  local rgba, grey_alpha = m.rgba(0.1, 0.5, 0.9, 0.3), m.vec(0.2, 0.3)
  for name, argument in pairs { invert = {}, bias = { 0.1 }, gain = { 0.9 }, levels = { { gamma = 3 } },
    terrace = {}, posterize = {}, curve = { { 1, 0 } }, to_linear = {}, to_srgb = {}, to_hsv = {} } do
    for _, f in ipairs { rgba, grey_alpha } do
      local toned = value(m[name](f, table.unpack(argument)))
      t.equal(toned[#toned], value(f.a)[1], name)
    end
  end
  t.near(value(1 - rgba), { 0.9, 0.5, 0.1, 0.7 })
end)

t.case("a curve passes through its points and stays between them", function()
  math.randomseed(2)
  for _ = 1, 20 do
    local points, x = {}, 0
    for i = 1, math.random(2, 7) do
      x = x + 0.02 + math.random() * 0.2
      points[i] = { x, math.random() }
    end
    local curve = m.x:curve(points)
    t.near({ curve:sample(-1), curve:sample(9) }, { points[1][2], points[#points][2] })
    for i = 2, #points do
      local a, b, last = points[i - 1], points[i], 0
      for step = 1, 20 do
        local progress = (curve:sample(a[1] + (b[1] - a[1]) * step / 20) - a[2]) * (b[2] > a[2] and 1 or -1)
        t.ok(progress >= last - 1e-5, "monotone")
        last = progress
      end
      t.near(curve:sample(b[1]), b[2], 1e-5)
    end
  end
  follows("straight", m.x:curve { 0, 0.25, 0.5 }, function(x) return x / 2 end, 0, 1)
  local tent = m.x:curve { 0, 1, 0, interpolation = "linear" }
  follows("linear", tent, function(x) return 1 - math.abs(2 * x - 1) end, 0, 1)
end)
