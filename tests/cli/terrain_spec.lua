local p = require "pictures"
local t = require "spec"

local function read_mesh(text)
  local mesh = { v = {}, vt = {}, f = {} }
  for kind, rest in text:gmatch("(%l+) ([^\n]*)\n") do
    local numbers = {}
    for number in rest:gmatch("([-%d.]+)[/%d]*") do numbers[#numbers + 1] = tonumber(number) end
    if mesh[kind] then table.insert(mesh[kind], numbers) end
  end
  return mesh
end

t.case("chunks spread over GNU parallel share their borders and stitch into the large map", function()
  local folder = t.tempdir()
  t.write(folder .. "/land.lua", 'local m = require "mottle" return m.simplex {}:fbm {}:blur(0.02):normalize()')
  local job = t.quote(t.binary) .. " render land.lua --corners --size 33 --region {1},{2},1,1 -o chunks/{1}_{2}.r16"
  t.succeeds(t.shell("HOME=. parallel " .. t.quote(job) .. " ::: 0 1 ::: 0 1", folder))
  local whole = t.succeeds(t.mottle("render land.lua --corners --size 65 --region 0,0,2,2 --format r16 -o -", folder))
  for chunk = 0, 3 do
    local x, y = chunk % 2, chunk // 2
    local bytes = t.read(("%s/chunks/%d_%d.r16"):format(folder, x, y))
    for row = 0, 32 do
      local start = ((y * 32 + row) * 65 + x * 32) * 2
      t.ok(bytes:sub(row * 66 + 1, row * 66 + 66) == whole:sub(start + 1, start + 66), chunk .. " " .. row)
    end
  end
end)

t.case("a mesh's vertices lie on the field, its faces look up, and its UVs match the picture", function()
  for _, flags in ipairs { "--corners", "--corners --flip-y", "" } do
    local text = p.render(".", "m.x - m.y * m.y",
      "--size 5x41 --region -1,2,2,4 --depth 0.5 --format obj -o - " .. flags)
    local mesh, area = read_mesh(text), 0
    t.equal({ #mesh.v, #mesh.vt, #mesh.f }, { 205, 205, 2 * 4 * 40 })
    for i, v in ipairs(mesh.v) do
      t.near(v[2], (v[1] - v[3] * v[3]) / 2, 2e-5)
      t.near(mesh.vt[i], { (v[1] + 1) / 2, 1 - (v[3] - 2) / 4 }, 2e-6)
    end
    for _, face in ipairs(mesh.f) do
      local a, b, c = mesh.v[face[1]], mesh.v[face[2]], mesh.v[face[3]]
      local up = (b[3] - a[3]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[3] - a[3])
      t.ok(up > 0, flags)
      area = area + up / 2
    end
    t.near(area, flags == "" and 8 * 4 / 5 * 40 / 41 or 8, 1e-4)
  end
end)

t.case("Assimp imports a material's mesh at the material's depth", function()
  local folder = t.tempdir()
  p.render(folder, "m.pbr { height = m.x, depth = 0.25 }", "--size 9 --corners -o a.obj")
  local info = t.succeeds(t.shell("assimp info a.obj", folder)):gsub(" +", " ")
  t.contains(info, "Vertices: 81")
  t.contains(info, "Faces: 128")
  t.contains(info, "Maximum point (1.000000 0.250000 1.000000)")
end)
