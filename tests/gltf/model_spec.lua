local t = require "spec"

local function validate(folder, model)
  return t.succeeds(t.shell({ "node", t.root .. "/tests/gltf/validate.js", model }, folder))
end

t.case("a model with every map passes the Khronos validator, whatever its name", function()
  local folder, stem = t.tempdir(), 'caf\u{e9} "50%" #1'
  local material = "m.pbr { albedo = '#a84', height = m.perlin {}, roughness = 0.3, metallic = m.value {},"
    .. " emissive = '#100', opacity = m.simplex {} }"
  local path = "out/" .. stem .. ".png"
  t.succeeds(t.mottle({ "render", "-e", material, "--engine", "gltf", "--size", "48x32", "-o", path }, folder))
  local images = validate(folder, "out/" .. stem .. ".gltf")
  for _, map in ipairs { "albedo", "orm", "normal", "emissive" } do
    t.contains(images, stem .. "_" .. map .. ".png 48 32")
  end
  t.contains(t.read(folder .. "/out/" .. stem .. ".gltf"), '"alphaMode":"BLEND"')
end)

t.case("so does the plainest, in JPEG", function()
  local folder = t.tempdir()
  t.succeeds(t.mottle("render -e 'm.pbr {}' --engine gltf --size 16 -o a.jpg", folder))
  t.contains(validate(folder, "a.gltf"), "a_albedo.jpg 16 16")
end)
