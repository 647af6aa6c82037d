-- Rewrites gallery.md, its pictures and the README's banner: mottle run docs/gallery.lua [NAME...]
-- With names, it redraws only those materials and examples, or the `banner`.
local library = require "mottle.recipe.library"
local m = require "mottle"
local output = require "mottle.output"
local recipe = require "mottle.recipe"

local docs = arg[0]:match "^(.*)/" or "."

local SQUARE, WIDE = 264, 800
local BANNER = { "cobblestone", "wood_planks", "lava", "marble", "rusted_metal" }

-- Each example's flags. `width` keeps the recipe's shape.
local GROUPS = {
  {
    title = "Textures",
    { "marble" }, { "wood" }, { "clouds" }, { "cracked_mud" }, { "grass" }, { "rock" }, { "water" },
    { "domain_warp" }, { "flow_field", samples = 4 },
  },
  {
    title = "Animation",
    { "fire", format = "gif", width = 160, frames = 24, fps = 16 },
    { "caustics", format = "gif", width = 128, frames = 20, fps = 12.5 },
    { "bugs", format = "gif", width = 296, frames = 32 },
  },
  {
    title = "Terrain and volumes",
    { "terrain", width = 376 }, { "island", only = { "chart" }, bits = 8 }, { "planet" },
    { "cloud_volume", width = 128, slices = 12, atlas = 6, wide = true },
  },
  {
    title = "How noise works",
    wide = true,
    { "random_vs_noise", format = "png", width = 640 }, { "simplex_plot", format = "png", width = 640 },
    { "how_perlin_works" }, { "octaves" }, { "lacunarity_persistence" }, { "decay" }, { "seams" }, { "sine_fbm" },
    { "slices" }, { "noise_atlas", width = 1400, quality = 70 },
  },
}

local function is_wanted(name)
  for _, given in ipairs(arg) do
    if given == name then return true end
  end
  return #arg == 0
end

local function draw(source, path, flags)
  local options = { output = path, samples = 3, quality = 82, compress = "small", quiet = true }
  for key, value in pairs(flags) do options[key] = value end
  local loaded = recipe.load(source, options)
  output.write(loaded.result, loaded.options)
end

local function material_row(name, summary)
  local ball, tiled = ("images/materials/%s.jpg"):format(name), ("images/materials/%s_tiled.jpg"):format(name)
  if is_wanted(name) then
    draw(name, docs .. "/" .. ball, { size = SQUARE, view = "ball" })
    draw(name, docs .. "/" .. tiled, { size = SQUARE, view = "plane", region = { 0, 0, 2, 2 }, samples = 4 })
  end
  local params = {}
  for i, param in ipairs(recipe.load(name, {}).params) do params[i] = "`" .. param.name .. "`" end
  return ("| ![%s on a ball](%s) | ![%s, tiled](%s) | **[%s](../scripts/recipes/%s.lua)**<br>%s<br><br>%s |"):format(
    name, ball, name, tiled, name, name, summary, table.concat(params, ", "))
end

-- Returns the Markdown of the picture and of its caption, which is the recipe's first line.
local function example(entry, wide)
  local name = entry[1]
  local source = ("%s/../examples/%s.lua"):format(docs, name)
  local picture = ("images/examples/%s.%s"):format(name, entry.format or "jpg")
  if is_wanted(name) then
    local size, width = recipe.load(source, {}).canvas.size, entry.width or wide and WIDE or SQUARE
    entry.size = { width, type(size) == "table" and width * size[2] // size[1] or width }
    local drawn = docs .. "/" .. picture
    draw(source, drawn, entry)
    if entry.only then os.rename((drawn:gsub("%.%a+$", "_" .. entry.only[1] .. "%0")), drawn) end
  end
  local file <close> = assert(io.open(source))
  local caption = ("**[%s](../examples/%s.lua)**<br>%s"):format(name, name, file:read "l":match "^%-%- (.*)")
  return ("![%s](%s)"):format(name, picture), caption
end

-- Small pictures stand three abreast, and wide ones alone beneath them.
local function group_text(group)
  local pictures, captions, blocks = {}, {}, { "## " .. group.title }
  for _, entry in ipairs(group) do
    local wide = entry.wide or group.wide
    local picture, caption = example(entry, wide)
    if wide then
      table.insert(blocks, caption .. "\n\n" .. picture)
    else
      table.insert(pictures, picture)
      table.insert(captions, caption)
    end
  end
  local rows = { "| | | |", "|---|---|---|" }
  for first = 1, #pictures, 3 do
    for _, cells in ipairs { pictures, captions } do
      table.insert(rows, "| " .. table.concat(cells, " | ", first, math.min(first + 2, #cells)) .. " |")
    end
  end
  if #pictures > 0 then table.insert(blocks, 2, table.concat(rows, "\n")) end
  return table.concat(blocks, "\n\n")
end

-- A ball needs a canvas of its own to tile on, so each goes through a file.
local function draw_banner()
  local spacing, middle = 0.96 / #BANNER, 0.12
  local banner = m.hypot(m.x - 0.5, m.y * 2.5 - 0.15):ramp { { 0, "#41454d" }, { 0.75, "#17191d" } }
  for i, name in ipairs(BANNER) do
    local path, loaded = os.tmpname(), recipe.load(name, {})
    local ball = require("mottle.view").cut_out_ball(loaded.result)
    m.save(ball, path, { format = "png", size = 960, tile = "xy", allow_seams = true, quiet = true })
    local x, side = 0.02 + (i - 0.5) * spacing, spacing * 1.06
    local shadow = m.hypot((m.x - x - 0.01) / 0.1, (m.y - middle - side * 0.44) / 0.02):smoothstep(1.1, 0)
    banner = m.blend(banner * (1 - shadow * 0.75), m.image(path):scale(side):translate(x - side / 2, middle - side / 2))
    os.remove(path)
  end
  m.save(banner, docs .. "/images/banner.jpg", { size = { 1200, 300 }, samples = 2, quality = 92, quiet = true })
end

local rows = { "| Lit | Tiled 2 x 2 | Recipe and parameters |", "|---|---|---|" }
for _, material in ipairs(library.list()) do table.insert(rows, material_row(material.name, material.summary)) end

local blocks = {
  "<!-- Generated by `mottle run docs/gallery.lua`. -->",
  "# Gallery",
  "Each name links to the recipe that drew the picture. Render a built-in material by its name, as in\n"
    .. "`mottle render bricks`, and an example by its path, as in `mottle render examples/marble.lua`.",
  "## Materials",
  "[Materials](materials.md) shows how to tune, reuse and write them.",
  table.concat(rows, "\n"),
}
for _, group in ipairs(GROUPS) do table.insert(blocks, group_text(group)) end
if is_wanted "banner" then draw_banner() end

local page = assert(io.open(docs .. "/gallery.md", "wb"))
assert(page:write(table.concat(blocks, "\n\n"), "\n"))
assert(page:close())
