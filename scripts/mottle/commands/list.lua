-- mottle list
local console = require "mottle.cli.console"

---@type mottle.Command
return {
  summary = "List the built-in recipes",
  flags = { "json" },
  run = function(options)
    local recipes, rows = require("mottle.recipe.library").list(), {}
    if options.json then return console.json(recipes) end
    for i, recipe in ipairs(recipes) do rows[i] = { recipe.name, recipe.summary } end
    console.print(console.columns(rows))
  end,
}
