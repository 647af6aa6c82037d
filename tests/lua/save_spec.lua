local m = require "mottle"
local p = require "pictures"
local t = require "spec"

t.case("save writes what the command does, and says so", function()
  local path = t.tempdir() .. "/new/a.png"
  local written = m.perlin {}:save(path, { size = { 9, 5 }, seed = 3, bits = 16, flip_y = true, tile = "x" })
  t.ok(t.read(path) == p.render(".", "m.perlin {}", "--size 9x5 --seed 3 --bits 16 --flip-y --tile x -o -"))
  t.equal(written, {
    { path = path, format = "png", width = 9, height = 5, channels = 1, bits = 16, frames = 1, bytes = #t.read(path) },
  })
end)

t.case("its mistakes are reported at the caller's line", function()
  local folder = t.tempdir()
  local path = folder .. "/a.jpg"
  t.raises(function() m.save(m.x, path, { sise = 4 }) end, "save_spec.lua:", "did you mean size")
  t.raises(function() m.save(m.x, path, { size = 0 / 0 }) end, "save_spec.lua:", "65536")
  t.raises(function() m.save(m.x, path, { bits = 16 }) end, "save_spec.lua:", "JPG holds 8 bits")
  t.raises(function() m.save(m.vec(m.x, 1), path) end, "save_spec.lua:", "alpha")
  t.raises(function() m.save(m.x, path .. "\0.png") end, "save_spec.lua:", "file name")
  t.equal(t.list(folder), {})
end)

t.case("a recipe cannot save, and a script cannot save over itself", function()
  local folder = t.tempdir()
  t.fails(p.try(folder, "m.x:save 'a.png' return m.x", ""), 1, "mottle run")
  t.write(folder .. "/s.lua", 'require("mottle").x:save("s.lua", { format = "png" })')
  t.fails(t.mottle("run s.lua", folder), 1, "would overwrite")
  t.equal(t.list(folder), { "s.lua" })
end)

t.case("pixels are sampled at their centres and counted from 0", function()
  local buffer = m.vec(m.x, m.y):pixels(4, 2)
  t.equal({ buffer.width, buffer.height, buffer.channels }, { 4, 2, 2 })
  t.equal({ buffer:get(0, 0) }, { 0.125, 0.125 })
  t.equal({ buffer:get(3, 1) }, { 0.875, 0.375 })
end)

t.case("pixels in a recipe follow the render's seed and tiling", function()
  local flags = "--size 4 --seed 7 --tile xy"
  local third = p.floats("m.perlin { frequency = 2.5 }", flags)[3]
  t.equal(p.floats("m.vec(m.perlin { frequency = 2.5 }:pixels(4, 4):get(2, 0))", flags)[1], third)
end)

t.case("encode gives a file's bytes", function()
  local bytes = require("mottle.output").encode(m.x * m.t, { size = 8, frames = 4 }, 2)
  t.ok(bytes == p.render(".", "m.x / 2", "--size 8 -o -"))
end)
