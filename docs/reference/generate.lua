-- Rewrites the pages and thumbnails in this folder: mottle run docs/reference/generate.lua
local catalog = require "mottle.manual.catalog"
local m = require "mottle"
local reference = require "mottle.manual.reference"

local folder = arg[1] or arg[0]:match "^(.*)/" or "."

for _, description in ipairs(catalog.all()) do
  local path = reference.picture_path(description)
  if path then
    local options = { size = 128, samples = 2, compress = "small", quiet = true }
    m.save(reference.picture(description), folder .. "/" .. path, options)
  end
end

for name, text in pairs(reference.pages()) do
  local file = assert(io.open(folder .. "/" .. name, "wb"))
  assert(file:write(text))
  assert(file:close())
end
