local p = require "pictures"
local t = require "spec"

-- The ground rises towards the bottom of the picture, so it faces the top: green is above half.
local MATERIAL = "m.pbr { albedo = '#336699', height = m.y, depth = 0.75, ao = 0.8, roughness = 0.4, metallic = 0.2,"
  .. " emissive = '#ff0000' }"
local UP, DOWN, ORM = { 0.5, 0.8, 0.9 }, { 0.5, 0.2, 0.9 }, { 0.8, 0.4, 0.2 }

local function check(engine, height_file, maps)
  local folder = t.tempdir()
  p.render(folder, MATERIAL, "--size 4 -o a.png --engine " .. engine)
  maps.albedo, maps.emissive = { 0.2, 0.4, 0.6 }, { 1, 0, 0 }
  local expected = engine == "gltf" and { height_file, "a.bin", "a.gltf" } or { height_file }
  for name, pixel in pairs(maps) do
    local file = "a_" .. name .. ".png"
    local values = p.read(folder .. "/" .. file, ({ "gray", nil, "rgb", "rgba" })[#pixel])
    t.near({ table.unpack(values, 1, #pixel) }, pixel, 0.0021, engine .. " " .. name)
    local bytes = t.read(folder .. "/" .. file)
    t.equal(bytes:find("sRGB") ~= nil, name == "albedo" or name == "emissive", name)
    t.ok(not bytes:find("gAMA"))
    expected[#expected + 1] = file
  end
  table.sort(expected)
  t.equal(t.list(folder), expected)
  return folder .. "/" .. height_file
end

t.case("glTF and Unreal take ORM and a 16-bit height, and only Unreal's green points down", function()
  t.equal(p.identify(check("gltf", "a_height.png", { orm = ORM, normal = UP }), "%z %[channels]"), "16 gray")
  t.equal(p.identify(check("unreal", "a_height.png", { orm = ORM, normal = DOWN }), "%z %[channels]"), "16 gray")
end)

t.case("Godot and Blender take a float height", function()
  for engine, maps in pairs {
    godot = { orm = ORM, normal = UP },
    blender = { ao = { 0.8 }, roughness = { 0.4 }, metallic = { 0.2 }, normal = UP },
  } do
    t.equal(p.values(p.frames(check(engine, "a_height.exr", maps), "grayf32le"), "<f")[16], 0.875)
  end
end)

t.case("Unity takes a mask map and a raw height", function()
  local heights = p.values(t.read(check("unity", "a_height.raw", { mask = { 0.2, 0.8, 0, 0.6 }, normal = UP })), "<I2")
  t.equal({ #heights, heights[1] }, { 16, 8192 })
end)

t.case("opacity becomes the albedo's alpha, and missing maps take their defaults", function()
  local material = "m.pbr { albedo = '#ff0000', opacity = 0.25 }"
  t.near(p.floats(material, "--size 1 --engine godot --only albedo"), { 1, 0, 0, 0.25 })
  t.near(p.floats(material, "--size 1 --engine godot --only orm"), { 1, 0.5, 0 })
end)

t.case("a material in an 8-bit format keeps its height in a 16-bit PNG", function()
  local folder = t.tempdir()
  p.render(folder, "m.pbr { height = m.x }", "--size 4 -o a.tga")
  t.equal(t.list(folder), { "a_albedo.tga", "a_ao.tga", "a_height.png", "a_normal.tga" })
  t.equal(p.identify(folder .. "/a_height.png", "%z"), "16")
end)

t.case("--view writes one lit picture, and judges the seams of the maps", function()
  local folder = t.tempdir()
  p.render(folder, "m.pbr { height = m.perlin {} }", "--size 32 --tile xy --view ball -o a.png")
  t.equal(t.list(folder), { "a.png" })
  t.fails(p.try(folder, "m.pbr { height = m.x }", "--size 32 --tile xy --view plane"), 1, "--allow-seams")
end)
