local m = require "mottle"
local p = require "pictures"
local t = require "spec"

local folder = t.tempdir()

local function convert(arguments, name)
  t.succeeds(t.shell(("convert %s%s"):format(arguments, name), folder))
  return folder .. "/" .. name
end

local function drawn(field, width, height) return p.values(field:pixels(width, height):bytes(), "f") end

local function as_rgba(f) return m.rgba(f.r, f.g, f.b, f.a) end

local function saved(field, name, options)
  m.save(field, folder .. "/" .. name, options)
  return folder .. "/" .. name
end

local SOURCE = saved(m.rgba(m.perlin {}, m.x, m.white { frequency = 30 }, m.value {}), "source.png",
  { size = { 23, 17 }, bits = 16 })

t.case("every kind of PNG is exact at its own size", function()
  local grey, opaque = "-colorspace gray ", "-alpha off "
  for i, kind in ipairs {
    { 4, "PNG64:" }, { 4, "PNG32:" }, { 3, opaque .. "PNG48:" }, { 3, opaque .. "-interlace PNG PNG24:" },
    { 3, opaque .. "-depth 8 -colors 9 PNG8:" },
    { 4, "-depth 8 -channel A -threshold 50% +channel -colors 9 PNG8:" },
    { 2, grey }, { 2, grey .. "-depth 8 " },
    { 1, grey .. opaque }, { 1, grey .. opaque .. "-depth 8 " }, { 1, grey .. opaque .. "-depth 4 " },
    { 1, grey .. opaque .. "-depth 2 " }, { 1, opaque .. "-monochrome " },
    { 2, grey .. opaque .. "-depth 2 -transparent 'gray(85)' -define png:color-type=0 " },
  } do
    local path = convert("source.png " .. kind[2], i .. ".png")
    t.equal(#m.image(path), kind[1], kind[2])
    t.near(drawn(as_rgba(m.image(path)), 23, 17), p.read(path, "rgba"), 1e-7, kind[2])
  end
end)

t.case("JPEGs match another decoder, turned as the camera noted", function()
  for _, flags in ipairs { "", "-interlace JPEG ", "-colorspace gray " } do
    local path = convert("source.png -alpha off -sampling-factor 1x1 " .. flags, "a.JPG")
    t.near(drawn(as_rgba(m.image(path)), 23, 17), p.read(path, "rgba"), 3.1 / 255, flags)
  end
  local plain = t.read(folder .. "/a.JPG")
  for orientation = 1, 8 do
    local order = orientation % 2 == 0 and "<" or ">"
    local exif = "Exif\0\0" .. (order == "<" and "II" or "MM")
      .. (order .. "I2I4I2 I2I2I4I2I2 I4"):pack(42, 8, 1, 0x112, 3, 1, orientation, 0, 0)
    local bytes = "\xff\xd8\xff\xe1" .. (">I2"):pack(#exif + 2) .. exif .. plain:sub(3)
    local path = t.write(folder .. "/turned.jpg", bytes)
    local upright = p.read(convert("turned.jpg -auto-orient ", "upright.png"), "gray")
    local width, height = table.unpack(orientation < 5 and { 23, 17 } or { 17, 23 })
    t.near(drawn(m.image(path), width, height), upright, 3.1 / 255, orientation)
  end
end)

t.case("it is averaged when reduced and interpolated when enlarged, without bleeding across edges", function()
  local path = saved(m.white { frequency = 60 }, "white.png", { size = 60, bits = 16 })
  for _, side in ipairs { 30, 20, 7, 1 } do
    local averaged = convert(("white.png -scale %dx%d "):format(side, side), "scaled.png")
    t.near(drawn(m.image(path), side, side), p.read(averaged, "gray"), 2e-5, side)
  end
  local two = m.image(saved(m.x:step(0.5), "two.png", { size = { 2, 1 } }))
  t.near(drawn(two, 4, 1), { 0, 0.25, 0.75, 1 })
  t.near({ two:sample(-7, 3), two:sample(9.2, -4) }, { 0, 1 })
  t.near(drawn(m.image(folder .. "/two.png", { edges = "repeat" }):translate(-3, 5), 4, 1), { 0.25, 0.25, 0.75, 0.75 })
end)

t.case("a tileable image passes the seam check, and another does not", function()
  local options = { size = 40, tile = "xy" }
  local tileable = m.image(saved(m.perlin {}:fbm {}, "tile.png", options))
  saved(tileable:scale(0.5):blur(0.05), "out.png", options)
  t.raises(function() saved(m.image(saved(m.x, "ramp.png", { size = 40 })), "out.png", options) end, "seam")
  t.raises(function() saved(tileable, "out.png", { size = { 40, 30 }, tile = "xy" }) end, "seam")
end)

t.case("damaged and oversized files are named", function()
  local png, jpeg = t.read(SOURCE), t.read(convert("source.png ", "whole.jpg"))
  for cause, bytes in pairs {
    ["neither a PNG nor a JPEG"] = "",
    ["neither a PNG"] = "GIF89a and so on",
    ["ends too soon"] = png:sub(1, -200),
    ["too soon"] = jpeg:sub(1, -20),
    ["checksum"] = png:sub(1, 999) .. string.char(png:byte(1000) ~ 1) .. png:sub(1001),
    ["20000 x 17 pixels, and the limit is 16384"] = png:sub(1, 16) .. (">I4"):pack(20000) .. png:sub(21),
    ["23 x 20000"] = jpeg:gsub("(\xff[\xc0\xc2]...)..", "%1" .. (">I2"):pack(20000), 1),
  } do
    local path = t.write(folder .. "/bad.png", bytes)
    t.raises(function() m.image(path) end, "image_spec.lua:", "bad.png", cause)
  end
  t.raises(function() m.image "nowhere.png" end, "nowhere.png")
end)

t.case("a recipe finds its image beside itself", function()
  local recipe = t.write(folder .. "/r.lua", 'return require("mottle").image "source.png"')
  t.ok(t.succeeds(t.mottle({ "render", recipe, "--size", "23x17", "--bits", "16", "-o", "-" }, "/")) == t.read(SOURCE))
end)
