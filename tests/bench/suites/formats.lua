-- Every format at each of its depths and efforts.
local formats = require "mottle.output.formats"
local workloads = require "workloads"

local cases = {}
for _, name in ipairs(require("mottle.output.options").by_name.format.choices) do
  local format = formats.by_name[name]
  local source = "return " .. (format.channels:find "3" and workloads.three_fbms or workloads.fbm)
  cases[#cases + 1] = { name, source, { format = name } }
  if format.bits[2] and not format.animated then
    local bits = format.bits[2]
    cases[#cases + 1] = { ("%s, %d bits"):format(name, bits), source, { format = name, bits = bits } }
  end
  if format.compress and not format.animated then
    cases[#cases + 1] = { name .. ", small", source, { format = name, compress = "small" } }
  end
end
require "ranking"("Three fBMs in each format; one for a mesh.", cases)
