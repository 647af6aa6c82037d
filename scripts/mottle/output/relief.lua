-- `--view relief`: any result as a block of terrain.
local canvas = require "mottle.output.canvas"
local channels = require "mottle.channels"
local failure = require "mottle.failure"
local m = require "mottle"

---@param list mottle.Map[] The outputs to choose from.
---@param given mottle.OutputOptions
---@param material? { depth: number }
---@return mottle.Field picture To be drawn in a view that is not tiled.
return function(list, given, material)
  local view, fields = canvas.view(given), {}
  for _, map in ipairs(list) do fields[map.name or ""] = canvas.tiled(map.field, view) end
  local ground = fields[#list == 1 and (list[1].name or "") or "height"]
  if not ground then failure.usage("--view relief needs an output called height, or one picked with --only") end
  local color = fields.albedo or fields.color or #ground > 2 and ground or nil
  return m.relief(#ground > 2 and m.luminance(ground) or (channels.split(ground)), {
    color = color,
    depth = given.depth or material and material.depth,
    turn = given.turn,
    tilt = given.tilt,
    aspect = view.aspect,
  })
end
