-- mottle render
local flags = require "mottle.cli.flags"
local output_options = require "mottle.output.options"

local own = table.move(output_options.list, 1, #output_options.list, 1, {})
own[#own + 1] = "json"

---@type mottle.Command
return {
  usage = "RECIPE | -e LUA",
  summary = "Evaluate a recipe and write its pictures",
  details = "RECIPE is a Lua file or a name from `mottle list`, and runs in the sandbox. Named outputs become "
    .. "STEM_name.EXT, and frames STEM_0000.EXT.",
  arguments = { 0, 1 },
  flags = flags.with_recipe(own),
  run = function(options, arguments)
    flags.check_output(options)
    local loaded = require("mottle.recipe").load(flags.recipe(options, arguments), options)
    require("mottle.cli.console").report(require("mottle.output").write(loaded.result, loaded.options), options)
  end,
}
