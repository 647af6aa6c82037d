-- One frame of a loaded recipe, for the commands that do not animate.
local canvas = require "mottle.output.canvas"
local failure = require "mottle.failure"
local formats = require "mottle.output.formats"

---@param loaded mottle.Recipe
---@return mottle.Map[] maps As --only and --view choose them.
---@return mottle.View view That of --frame, or of the first.
---@return mottle.Field[] tiled The fields that must have no seam.
return function(loaded)
  local given, result = loaded.options, loaded.result
  local frame, last = table.unpack(given.frame or { 0, 0 })
  if frame ~= last then failure.usage("--frame must be a single frame for this command") end
  if given.frame and not given.frames then failure.usage("--frame picks from an animation; give --frames too") end
  if formats.past_last_frame(given) then failure.usage("%s", formats.past_last_frame(given)) end
  for number = 0, type(result) == "function" and frame or -1 do result = loaded.result(number, given.frames or 1) end
  local maps, tiled = require("mottle.output.maps").choose(result, given, formats.by_name.png)
  return maps, canvas.drawing_view(given, frame), tiled
end
