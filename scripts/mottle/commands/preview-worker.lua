-- The process that `mottle preview` starts for each picture, so that no recipe can harm the server.
local flags = require "mottle.cli.flags"
local output_options = require "mottle.output.options"

local own = table.move(output_options.list, 1, #output_options.list, 1, {})
for _, flag in ipairs {
  { name = "task", type = "choice", value = "TASK", choices = { "show", "play", "file" }, doc = "What to write" },
  { name = "adjust", value = "NAME=VALUE", read = flags.read_setting, doc = "A parameter's value on the page" },
  { name = "slice", type = "integer", value = "N", min = 0, max = output_options.MAX_FRAMES, doc = "The one shown" },
} do
  own[#own + 1] = flag
end

---@type mottle.Command
return {
  hidden = true,
  usage = "RECIPE | -e LUA",
  summary = "Render for the page of mottle preview",
  arguments = { 0, 1 },
  flags = flags.with_recipe(own),
  run = function(options, arguments)
    require("mottle.preview.worker").run(flags.recipe(options, arguments), options)
  end,
}
