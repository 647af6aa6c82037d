-- Six octaves whose weights decay exponentially, linearly or not at all, each over its profile.
local m = require "mottle"
m.canvas { size = { 1200, 860 } }

local noise = m.perlin { frequency = 3 }
local panels = { columns = 3 }
for i, rule in ipairs { { "exponential" }, { "linear", weights = "linear" }, { "no decay", weights = "flat" } } do
  local layered = noise:fbm({ octaves = 6, weights = rule.weights }):remap(0.25, 0.75, 0, 1)
  panels[i] = { layered, label = rule[1] }
  panels[i + 3] = m.plot { { layered:at { y = 0.5 }, width = 0.005 }, aspect = 1, text_size = 0.035 }
end
return m.panels(panels)
