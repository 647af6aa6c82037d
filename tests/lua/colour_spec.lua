local fields = require "fields"
local m = require "mottle"
local t = require "spec"

local value = fields.value

t.case("every way to write a colour", function()
  t.near(value(m.color "#F80"), { 1, 0x88 / 255, 0 })
  t.near(value(m.color "#1a2B3c"), { 0x1a / 255, 0x2b / 255, 0x3c / 255 })
  t.near(value(m.color "#00000080"), { 0, 0, 0, 128 / 255 })
  t.near(value(m.color { 0.1, 0.2, 0.3, 0.4 }), { 0.1, 0.2, 0.3, 0.4 })
end)

t.case("packing keeps every channel, also where alpha is 0", function()
  local parts = { m.perlin {}, m.value {}, m.white {}, m.x:step(0.5) }
  local packed = fields.draw(m.rgba(table.unpack(parts)), 16)
  for channel, part in ipairs(parts) do
    for i, expected in ipairs(fields.draw(part, 16)) do
      t.equal(packed[(i - 1) * 4 + channel], expected)
    end
  end
  t.equal(#m.perlin {}:fbm {}:levels {}:invert(), 1)
end)

t.case("mix and select promote grey and take a missing alpha as 1", function()
  t.near(value(m.mix(0.2, 0.6, 0.25)), { 0.3 })
  t.near(value(m.mix(0.2, { 1, 0, 0, 0 }, 0.5)), { 0.6, 0.1, 0.1, 0.5 })
  t.near(value(m.mix(m.vec(0.2, 0.5), "#fff", 0.5)), { 0.6, 0.6, 0.6, 0.75 })
  t.near(value(m.mix(0, 1, { 0.1, 0.2, 0.3 })), { 0.1, 0.2, 0.3 })
  t.near(value(m.select(0.5, 0.25, "#00000000")), { 0.25, 0.25, 0.25, 1 })
  t.near(value(m.select(0.49, 0.25, "#00000000")), { 0, 0, 0, 0 })
end)

local W3C = { darken = math.min, lighten = math.max }
function W3C.normal(_, s) return s end
function W3C.multiply(b, s) return b * s end
function W3C.screen(b, s) return 1 - (1 - b) * (1 - s) end
function W3C.overlay(b, s) return W3C["hard-light"](s, b) end
function W3C.difference(b, s) return math.abs(b - s) end
function W3C.exclusion(b, s) return b + s - 2 * b * s end
function W3C.add(b, s) return math.min(b + s, 1) end
function W3C.subtract(b, s) return math.max(b - s, 0) end
W3C["color-dodge"] = function(b, s) return b == 0 and 0 or s == 1 and 1 or math.min(1, b / (1 - s)) end
W3C["color-burn"] = function(b, s) return b == 1 and 1 or s == 0 and 0 or 1 - math.min(1, (1 - b) / s) end
W3C["hard-light"] = function(b, s) return s <= 0.5 and b * 2 * s or W3C.screen(b, 2 * s - 1) end
W3C["soft-light"] = function(b, s)
  local d = b <= 0.25 and ((16 * b - 12) * b + 4) * b or math.sqrt(b)
  return s <= 0.5 and b - (1 - 2 * s) * b * (1 - b) or b + (2 * s - 1) * (d - b)
end

t.case("blend follows the W3C formulas, with and without alpha", function()
  local levels = { 0, 0.125, 0.25, 0.5, 0.8125, 1 }
  for mode, formula in pairs(W3C) do
    local opaque = m.blend(m.x, m.y, mode)
    local layered = m.blend(m.vec(m.x, m.z), m.rgba(m.y, m.y, m.y, m.w), (mode:gsub("-", "_")), 0.75)
    for _, b in ipairs(levels) do
      for _, s in ipairs(levels) do
        t.near(opaque:sample(b, s), formula(b, s), 1e-6, mode)
        for _, alphas in ipairs { { 1, 1 }, { 0.5, 0.25 }, { 0, 0.5 }, { 0.25, 0 } } do
          local ab, as = alphas[1], alphas[2] * 0.75
          local alpha = as + ab * (1 - as)
          local c = (as * (1 - ab) * s + as * ab * formula(b, s) + (1 - as) * ab * b) / alpha
          t.near(fields.at(layered, b, s, ab, alphas[2]), { c, c, c, alpha }, 1e-6, mode)
        end
      end
    end
  end
  t.near(value(m.blend("#f00", "#0000ff33")), { 0.8, 0, 0.2 })
end)

local function hsv(h, s, v)
  local f = h * 6 % 1
  local p, q, u = v * (1 - s), v * (1 - s * f), v * (1 - s * (1 - f))
  return ({ { v, u, p }, { q, v, p }, { p, v, u }, { p, q, v }, { u, p, v }, { v, p, q } })[h * 6 // 1 % 6 + 1]
end

t.case("hsv follows the hexagon, and to_hsv undoes it", function()
  local color = m.hsv(m.x, m.y, m.z)
  local back = color:to_hsv()
  math.randomseed(3)
  for _ = 1, 200 do
    local h, s, v = 0.001 + math.random() * 0.998, 0.2 + math.random() * 0.8, 0.2 + math.random() * 0.8
    t.near(fields.at(color, h - 2, s, v), hsv(h, s, v), 1e-5)
    t.near(fields.at(back, h, s, v), { h, s, v }, 1e-5)
  end
  t.equal(value(m.to_hsv(0.5)), { 0, 0, 0.5 })
  t.equal(value(m.to_hsv "#000"), { 0, 0, 0 })
end)

t.case("sRGB and luminance", function()
  local linear, round_trip = m.x:to_linear(), m.x:to_linear():to_srgb()
  for level = 0, 255 do
    local c = level / 255
    t.near(linear:sample(c), c <= 0.04045 and c / 12.92 or ((c + 0.055) / 1.055) ^ 2.4, 2e-6)
    t.near(round_trip:sample(c), c, 2e-6)
  end
  t.near(value(m.luminance { 1, 0.5, 0.25, 0.1 }), { 0.2126 + 0.7152 / 2 + 0.0722 / 4 })
end)

t.case("ramps", function()
  local even = m.x:ramp { "#000", "#f00", "#fff" }
  t.near(fields.at(even, 0.25), { 0.5, 0, 0 })
  t.near(fields.at(even, 0.75), { 1, 0.5, 0.5 })
  t.equal({ fields.at(even, -0.1), fields.at(even, 1.1) }, { { 0, 0, 0 }, { 1, 1, 1 } })
  local placed = m.x:ramp { { 0.25, 0 }, { 0.5, 1 }, { 0.5, "#00f" }, { 1, "#0000ff00" } }
  t.near(fields.at(placed, 0.375), { 0.5, 0.5, 0.5, 1 })
  t.near(fields.at(placed, 0.5), { 0, 0, 1, 1 })
  t.near(fields.at(placed, 0.875), { 0, 0, 1, 0.25 })
  t.near(fields.at(m.x:ramp { { 0, 0 }, { m.y, 1 } }, 0.1, 0.4), { 0.25 })
  t.equal(fields.at(m.x:ramp { 0, 0.25, 1, interpolation = "constant" }, 0.9), { 0.25 })
end)

t.case("Oklab has its published values, and a ramp in it keeps its stops", function()
  t.near(value(require("mottle.spaces").to_oklab(m.color "#f00")), { 0.62796, 0.22486, 0.12585 }, 1e-4)
  local ramp = m.x:ramp { "#3080c0", "#e04010", space = "oklab" }
  t.near(fields.at(ramp, 0), value(m.color "#3080c0"), 1e-4)
  t.near(fields.at(ramp, 1), value(m.color "#e04010"), 1e-4)
  local grey = 1.055 * 0.125 ^ (1 / 2.4) - 0.055
  t.near(fields.at(m.x:ramp { "#000", "#fff", space = "oklab" }, 0.5), { grey, grey, grey }, 1e-4)
end)

t.case("vary shows its whole range and no more, in independent channels", function()
  for seed = 0, 7 do
    local varied = m.vary { base = "#4a6b2a", range = { 30, 60, 0 }, seed = seed }
    local green = fields.summary(varied.g * 255 - 0x6b, { width = 128, height = 128 })
    t.ok(green.min >= -30.001 and green.min < -26 and green.max <= 30.001 and green.max > 26, seed)
    t.equal(fields.draw(varied.b, 8), fields.draw(m.color("#4a6b2a").b, 8))
  end
  local fine = m.vary { frequency = 40 }
  t.near(fields.correlation(fields.draw(fine.r, 96), fields.draw(fine.g, 96)), 0, 0.08)
  local given = m.vary { base = { 0.5, 0.5, 0.5, 0.25 }, range = { 51, 102, 255 }, noise = m.x }
  t.near(fields.at(given, 1), { 0.6, 0.7, 1, 0.25 })
end)
