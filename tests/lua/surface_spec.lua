local fields = require "fields"
local m = require "mottle"
local t = require "spec"
local view = require "mottle.view"

local dome = 1 - ((m.x - 0.5) ^ 2 + (m.y - 0.5) ^ 2) * 2

-- The pixel that holds (x, y) in a picture of the given side, drawn alone.
local function pixel(field, x, y, side)
  side = side or 256
  local region = { x * side // 1 / side, y * side // 1 / side, 1 / side, 1 / side }
  return fields.draw(field, { width = 1, height = 1, aspect = 1, region = region })
end

t.case("green is up for OpenGL and down for DirectX, and red is right", function()
  local opengl, directx = pixel(dome:normal {}, 0.8, 0.2), pixel(dome:normal { convention = "directx" }, 0.8, 0.2)
  t.ok(opengl[1] > 0.52 and opengl[2] > 0.52)
  t.near(directx, { opengl[1], 1 - opengl[2], opengl[3] })
  t.equal(pixel(m.normal(0.3), 0.5, 0.5), { 0.5, 0.5, 1 })
end)

t.case("a normal is the true one at any resolution", function()
  local length = math.sqrt(0.2 ^ 2 + 0.4 ^ 2 + 1)
  local expected = { 0.5 + 0.1 / length, 0.5 - 0.2 / length, 0.5 + 0.5 / length }
  for _, side in ipairs { 256, 2048 } do
    t.near(pixel(dome:normal { depth = 0.4 }, 0.625, 0.75, side), expected, 2e-3)
  end
  t.near(pixel((m.x * 2):normal { depth = 0.5 }:scale(3), 0.4, 0.4), { 0.1464, 0.5, 0.8536 }, 1e-3)
end)

t.case("a shallow slope has one normal, out to the borders", function()
  local found = fields.summary((m.x * 0.02 + 0.5):normal {}, { width = 4096, height = 2 })
  t.near({ found.min, found.max }, { 0.4995, 0.4995 }, 1e-5)
end)

t.case("slope and shade follow the angles", function()
  t.near(pixel(m.y:slope { depth = 1 }, 0.5, 0.5), { 0.5 }, 1e-4)
  t.near(pixel(m.shade(0, { elevation = 30 }), 0.5, 0.5), { 0.5 }, 1e-6)
  t.near(pixel(m.x:shade { depth = 1, azimuth = 180 }, 0.5, 0.5), { 1 }, 1e-4)
  t.near(pixel(m.y:shade { depth = 2, azimuth = 270, ambient = 0.2 }, 0.5, 0.5), { 0.2 }, 1e-4)
end)

t.case("ao and curvature ignore plain slopes, find grooves, and keep their strength", function()
  t.near(pixel(m.x:ao {}, 0.5, 0.5), { 1 }, 1e-3)
  t.near(pixel(m.x:curvature {}, 0.5, 0.5), { 0.5 }, 1e-2)
  local groove = (m.x - 0.5):abs():smoothstep(0, 0.02)
  t.ok(pixel(groove:ao {}, 0.5, 0.5)[1] < 0.5 and pixel(groove:ao {}, 0.7, 0.5)[1] > 0.99)
  t.ok(pixel(groove:curvature {}, 0.5, 0.5)[1] < 0.3 and pixel(groove:curvature {}, 0.52, 0.5)[1] > 0.6)
  t.ok(pixel(groove:ao { depth = 0.01 }, 0.5, 0.5)[1] > pixel(groove:ao {}, 0.5, 0.5)[1] + 0.1)
  for _, map in ipairs { groove:ao {}, groove:curvature {} } do
    t.near(pixel(map, 0.5, 0.5, 512), pixel(map, 0.5, 0.5, 2048), 0.03)
  end
end)

t.case("curl runs along the contours", function()
  t.near(fields.at(dome:curl(), 0.75, 0.6), { -0.4, 1 }, 1e-3)
end)

t.case("derived maps tile", function()
  local maps = m.pbr { height = m.perlin { frequency = 3.5 }:fbm {} }
  local both = m.vec(maps.normal, maps.ao)
  local function tile(x)
    return fields.draw(both, { width = 64, height = 36, tile = "xy", region = { x, 0, 1, 36 / 64 } })
  end
  t.near(tile(1), tile(0), 1e-4)
end)

t.case("pbr returns the maps given and the derived ones", function()
  local maps = m.pbr { albedo = "#ff000080", height = dome, roughness = 0.3, depth = 0.1 }
  t.equal(require("mottle.spelling").keys(maps), { "albedo", "ao", "height", "normal", "opacity", "roughness" })
  t.equal(getmetatable(maps).pbr.depth, 0.1)
  t.near(pixel(m.vec(maps.albedo, maps.opacity), 0, 0), { 1, 0, 0, 128 / 255 })
  t.equal(pixel(maps.normal, 0.2, 0.2), pixel(dome:normal { depth = 0.1 }, 0.2, 0.2))
  local plain = m.pbr { albedo = 0.5 }
  t.equal({ #plain.albedo, pixel(m.vec(plain.normal, plain.ao), 0, 0) }, { 3, { 0.5, 0.5, 1, 1 } })
end)

t.case("lit views show each map", function()
  local bumps = m.perlin { frequency = 12 }
  for name, show in pairs(view) do
    local plain = fields.draw(show(m.pbr { albedo = "#a06030" }), 48)
    for map, value in pairs { height = bumps, roughness = 0.1, metallic = 1, emissive = "#44f", opacity = 0.5,
      ao = 0.4 } do
      local changed = fields.draw(show(m.pbr { albedo = "#a06030", [map] = value }), 48)
      t.ok(fields.mean_difference(plain, changed) > 0.002, name .. " " .. map)
      t.ok(math.min(table.unpack(changed)) >= 0 and math.max(table.unpack(changed)) <= 1, name .. " " .. map)
    end
  end
end)

t.case("a matte plane keeps its colour, and bumps are lit from the upper left", function()
  t.near(pixel(view.plane(m.pbr { albedo = "#a07850", roughness = 1 }), 0.5, 0.5), { 0.63, 0.47, 0.31 }, 0.05)
  for _, show in pairs(view) do
    local lit = show(m.pbr { height = m.circle { radius = 0.1, bevel = 0.1 }, depth = 0.04 }).g
    t.ok(pixel(lit, 0.465, 0.465)[1] > pixel(lit, 0.535, 0.535)[1] + 0.1)
  end
end)

t.case("a material turns, scales and mirrors with true normals", function()
  local hill = m.pbr { albedo = m.x, height = dome, depth = 0.1 }
  hill.moss = m.x
  local middle = { center = { 0.5, 0.5 } }
  local expected = pixel(hill.normal, 0.3, 0.4)
  for name, moved in pairs { turned = hill:rotate(180, middle), flipped = hill:scale(-1, 1, middle) } do
    t.near(pixel(moved.normal, 0.3, 0.4), expected, 2e-3, name)
    t.near(pixel(moved.albedo, 0.3, 0.4)[1], 0.7, 0.01, name)
    t.near(moved:with { roughness = 1 }.moss:sample(0.3), 0.7, 1e-6, name)
  end
  local large = hill:scale(2)
  t.equal(large.depth, 0.2)
  t.near(pixel(large.normal, 0.6, 0.8), expected, 5e-3)
  t.near(pixel(large:with { roughness = 1 }.normal, 0.6, 0.8), expected, 5e-3)
  t.raises(function() return hill:with { normal = hill.normal * 1 }:rotate(90) end, "own normal map")
end)

t.case("materials mix map by map, each at its own depth", function()
  local deep, shallow = m.pbr { height = dome, depth = 0.1, metallic = 1 }, m.pbr { height = dome, depth = 0.02 }
  local both = deep:mix(shallow, m.x:step(0.5))
  t.near(pixel(both.normal, 0.3, 0.4), pixel(deep.normal, 0.3, 0.4), 1e-4)
  t.near(pixel(both.normal, 0.7, 0.4), pixel(shallow.normal, 0.7, 0.4), 1e-4)
  t.equal({ both.metallic:sample(0.3), both.metallic:sample(0.7), both.depth }, { 1, 0, 0.1 })
  t.equal(both.roughness, nil)
  t.raises(function() return both.hieght end, "did you mean height?")
  t.raises(function() return m.mix(deep, shallow, 0.5) end, "not a material")
  t.raises(function() return deep:mix(dome, 0.5) end, "only with another")
end)

t.case("a lit plane adds no seam of its own", function()
  local lit = view.plane(m.pbr { height = m.perlin {}, metallic = 1, roughness = 0.3 })
  t.equal(require("mottle.native.core").find_seam({ width = 64, height = 64, tile = "xy" }, { lit }), nil)
end)
