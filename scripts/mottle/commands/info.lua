-- mottle info
local console = require "mottle.cli.console"
local flags = require "mottle.cli.flags"

---@class mottle.OutputSummary: mottle.ChannelSummary
---@field name string
---@field channels integer
---@field per_channel mottle.ChannelSummary[]

---@param name string
---@param channels mottle.ChannelSummary[]
---@return mottle.OutputSummary
local function combine(name, channels)
  local all = { name = name, channels = #channels, per_channel = channels }
  all.min, all.max, all.mean, all.clipped = math.huge, -math.huge, 0, 0
  for _, channel in ipairs(channels) do
    all.min, all.max = math.min(all.min, channel.min), math.max(all.max, channel.max)
    all.mean, all.clipped = all.mean + channel.mean / #channels, all.clipped + channel.clipped / #channels
  end
  return all
end

---@param loaded mottle.Recipe
---@return table
local function measure(loaded)
  local core, given = require "mottle.native.core", loaded.options
  local maps, view, tiled = require("mottle.recipe.still")(loaded)
  local targets, outputs = {}, {}
  for i, map in ipairs(maps) do
    targets[i] = { field = map.field, sink = core.summary(view.width, view.height, #map.field) }
  end
  core.render(view, targets)
  for i, target in ipairs(targets) do outputs[i] = combine(maps[i].name or loaded.name, target.sink:result()) end
  local canvas = { width = view.width, height = view.height, tile = view.tile or "none" }
  canvas.frames, canvas.fps, canvas.slices, canvas.bits = given.frames, given.fps, given.slices, given.bits
  local seam = view.tile and core.find_seam(view, tiled) or nil
  return {
    name = loaded.name, path = loaded.path, canvas = canvas, params = loaded.params, outputs = outputs, seam = seam,
  }
end

---@param canvas table
---@return string
local function canvas_line(canvas)
  local parts = { ("%d x %d"):format(canvas.width, canvas.height), "tile " .. canvas.tile }
  for _, name in ipairs { "frames", "fps", "slices", "bits" } do
    parts[#parts + 1] = canvas[name] and canvas[name] .. " " .. name
  end
  return "Canvas: " .. table.concat(parts, ", ")
end

---@param list mottle.RecipeParam[]
---@return string
local function params_table(list)
  local params, rows = require "mottle.recipe.params", {}
  for i, param in ipairs(list) do
    local value, default = params.show(param.value), params.show(param.default)
    if value ~= default then value = ("%s (default %s)"):format(value, default) end
    rows[i] = { param.name, value, params.wanted(param), param.doc or "" }
  end
  return rows[1] and "Parameters:\n" .. console.columns(rows, "  ") or "Parameters: none"
end

---@param outputs mottle.OutputSummary[]
---@return string
local function outputs_table(outputs)
  local rows = { { "name", "channels", "min", "max", "mean", "clipped" } }
  for i, output in ipairs(outputs) do
    local row = { output.name, tostring(output.channels) }
    for _, key in ipairs { "min", "max", "mean" } do row[#row + 1] = ("%.4f"):format(output[key]) end
    row[#row + 1] = ("%.3g%%"):format(100 * output.clipped)
    rows[i + 1] = row
  end
  return "Outputs:\n" .. console.columns(rows, "  ")
end

---@type mottle.Command
return {
  usage = "RECIPE | -e LUA",
  summary = "Show a recipe's parameters, canvas and outputs",
  details = "Each output is rendered and measured, but not written. The clipped share is that of the values "
    .. "outside 0..1. Of an animation or a volume, one picture is measured: the first, or that of --frame.",
  arguments = { 0, 1 },
  flags = flags.with_recipe {
    "size", "seed", "tile", "only", "region", "corners", "samples", "frames", "frame", "slices", "engine",
    "threads", "isa", "buffer_budget", "json",
  },
  run = function(options, arguments)
    flags.check_output(options)
    local info = measure(require("mottle.recipe").load(flags.recipe(options, arguments), options))
    if options.json then return console.json(info) end
    local parts = { info.name, canvas_line(info.canvas), params_table(info.params), outputs_table(info.outputs) }
    parts[#parts + 1] = info.seam and "Seam, which fails a render: " .. info.seam
    console.print(table.concat(parts, "\n\n"))
  end,
}
