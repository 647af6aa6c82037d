-- The example of every function.
local catalog = require "mottle.manual.catalog"

local cases = {}
for _, description in ipairs(catalog.all()) do
  -- `canvas` and `param` belong to a recipe of their own, and cost nothing per pixel.
  if description.example and description.name ~= "canvas" and description.name ~= "param" then
    local only = type(catalog.run_example(description)) == "table" and "normal" or nil
    local options = { format = "r32", only = only }
    cases[#cases + 1] = { catalog.name(description), catalog.example_source(description), options }
  end
end
require "ranking"("Each function's example as raw floats; of a material, the normal map.", cases)
