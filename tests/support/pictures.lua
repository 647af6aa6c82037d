-- Rendering with the command, and reading pictures back with other programs.
local t = require "spec"

local pictures = {}

-- Renders Lua text in `folder`; `flags` is a line for the shell.
function pictures.try(folder, code, flags) return t.mottle("render -q -e " .. t.quote(code) .. " " .. flags, folder) end

function pictures.render(folder, code, flags) return t.succeeds(pictures.try(folder, code, flags)) end

-- `kind` is an option of string.unpack, such as "B", "<I2" or "<f".
function pictures.values(bytes, kind)
  local values, at = {}, 1
  while at <= #bytes do values[#values + 1], at = kind:unpack(bytes, at) end
  return values
end

-- The floats of a render, to compare other formats with.
function pictures.floats(code, flags)
  return pictures.values(pictures.render(".", code, flags .. " --format r32 -o -"), "<f")
end

-- ImageMagick's reading of every frame, in 0..1. `layout` is "gray", "graya", "rgb" or "rgba".
function pictures.read(path, layout)
  local command = ("convert %s -auto-orient -depth 16 -endian LSB %s:-"):format(t.quote(path), layout)
  local bytes = t.succeeds(t.shell(command))
  local values = pictures.values(bytes, "<I2")
  for i, value in ipairs(values) do values[i] = value / 65535 end
  return values
end

-- ffmpeg's reading of every frame, as bytes in one of its pixel formats.
function pictures.frames(path, pixel_format)
  return t.succeeds(t.shell { "ffmpeg", "-v", "error", "-i", path, "-fps_mode", "passthrough", "-f", "rawvideo",
    "-pix_fmt", pixel_format, "-" })
end

function pictures.identify(path, format) return t.succeeds(t.shell { "identify", "-format", format, path }) end

return pictures
