-- The gallery shows every material and example, and the materials page's recipes run.
local recipes = require "recipes"
local t = require "spec"

local page = t.read(t.root .. "/docs/gallery.md")
local ADVICE = " is missing or stale in the gallery: run `mottle run docs/gallery.lua`"

local function check_shown(folder, pictures)
  for _, file in ipairs(t.list(t.root .. "/" .. folder)) do
    local name, source = file:match "(.*)%.lua$", t.read(("%s/%s/%s"):format(t.root, folder, file))
    local caption = ("[%s](../%s/%s)**<br>%s"):format(name, folder, file, source:match "^%-%- ([^\n]*)")
    t.ok(page:find(caption, 1, true), name .. ADVICE)
    for _, picture in ipairs(pictures) do t.ok(page:find(picture:format(name), 1, true), name .. ADVICE) end
  end
end

t.case("every material is shown lit and tiled", function()
  check_shown("scripts/recipes", { "(images/materials/%s.jpg)", "(images/materials/%s_tiled.jpg)" })
end)

t.case("every example is shown", function() check_shown("examples", { "(images/examples/%s." }) end)

t.case("every link leads to a file, and every picture is on the page", function()
  for path in page:gmatch "%]%((.-)%)" do t.ok(t.exists(t.root .. "/docs/" .. path), path .. ADVICE) end
  for _, folder in ipairs { "images/materials/", "images/examples/" } do
    for _, file in ipairs(t.list(t.root .. "/docs/" .. folder)) do t.contains(page, folder .. file) end
  end
end)

t.case("the recipes on the materials page render without a seam", function()
  local count = 0
  for code in t.read(t.root .. "/docs/materials.md"):gmatch "```lua\n(.-)```" do
    t.succeeds(t.mottle("render r.lua --size 32 --engine godot", recipes.folder { ["r.lua"] = code }))
    count = count + 1
  end
  t.ok(count > 0)
end)
