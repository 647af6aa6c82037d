-- Runs recipes through the command, in a folder of their own.
local t = require "spec"

local recipes = {}

-- A new folder that holds these files.
function recipes.folder(files)
  local folder = t.tempdir()
  for name, text in pairs(files) do t.write(folder .. "/" .. name, text) end
  return folder
end

-- Renders one pixel as floats to standard output. `words` is for the shell.
function recipes.render(words, folder) return t.mottle("render --size 1 --format r32 -o - " .. words, folder) end

-- The same for a recipe's text, which follows a line that defines `m`.
function recipes.run(text, flags)
  local folder = recipes.folder { ["r.lua"] = 'local m = require "mottle"\n' .. text }
  return recipes.render("r.lua " .. (flags or ""), folder)
end

-- The floats that a render wrote.
function recipes.values(result)
  local bytes, values = t.succeeds(result), {}
  for i = 1, #bytes // 4 do values[i] = string.unpack("<f", bytes, 4 * i - 3) end
  return values
end

-- What some statements print.
function recipes.printed(text, flags)
  local result = recipes.run(text .. "\nreturn m.x", flags)
  t.succeeds(result)
  return (result.stderr:gsub("\n$", ""))
end

return recipes
