-- Writes the Markdown pages of docs/reference, and builds the fields of their thumbnails.
local catalog = require "mottle.manual.catalog"
local core = require "mottle.native.core"

local reference = {}

local NOTICE = "<!-- Generated from scripts/mottle/api by `mottle run docs/reference/generate.lua`. -->"

---@param description mottle.Description
---@return string
local function slug(description)
  return (catalog.name(description):gsub(":", ""))
end

---@param description mottle.Description
---@return string? path Relative to the pages; nil if it has no thumbnail.
function reference.picture_path(description)
  local has_picture = description.example and description.picture ~= false
  return has_picture and "pictures/" .. slug(description) .. ".png" or nil
end

---@param description mottle.Description
---@return mottle.Field
function reference.picture(description)
  local result = catalog.run_example(description)
  if require("mottle.material").is(result) then
    return require("mottle.view").ball(result)
  end
  assert(core.is_field(result), "the example of " .. description.name .. " gives no field")
  return result
end

---@param heading string[]
---@param rows string[][]
---@return string?
local function markdown_table(heading, rows)
  local lines = {}
  for i, cells in ipairs { heading, table.unpack(rows) } do
    lines[i] = "| " .. table.concat(cells, "\0"):gsub("|", "\\|"):gsub("\0", " | ") .. " |"
  end
  table.insert(lines, 2, ("|---"):rep(#heading) .. "|")
  return #rows > 0 and table.concat(lines, "\n") or nil
end

---@param title string
---@param rows mottle.ParamRow[]
---@return string?
local function param_table(title, rows)
  local cells = {}
  for i, row in ipairs(rows) do
    local name = row.name:find " " and row.name or "`" .. row.name .. "`"
    cells[i] = { name, row.takes, row.default and "`" .. row.default .. "`" or "", row.help }
  end
  return markdown_table({ title, "Takes", "Default", "Meaning" }, cells)
end

---@param description mottle.Description
---@return string
local function entry(description)
  local picture, members = reference.picture_path(description), {}
  for i, member in ipairs(description.members or {}) do
    members[i] = { "`" .. member[1] .. "`", member[2] }
  end
  local parts = {
    "## " .. catalog.name(description),
    "`" .. table.concat({ catalog.signature(description) }, "` or `") .. "`",
    description.help .. (description.details and " " .. description.details or ""),
  }
  parts[#parts + 1] = param_table("Input", catalog.rows(description.inputs))
  parts[#parts + 1] = param_table("Option", catalog.option_rows(description))
  parts[#parts + 1] = markdown_table({ "Member", "Meaning" }, members)
  parts[#parts + 1] = description.example and "```lua\n" .. description.example .. "\n```"
  parts[#parts + 1] = picture and ("![The example of %s](%s)"):format(description.name, picture)
  return table.concat(parts, "\n\n")
end

local INTRODUCTION = [[
Every function of the module, by group. `mottle help NAME` prints the same text.

- `m` is `require "mottle"`. An example runs as it stands with `mottle render -e 'EXAMPLE'`.
- A function whose first input is a field is also a method: `m.fbm(f, {})` is `f:fbm {}`.
- Inputs in square brackets may be left out, as may a table of options.
- A colour is `"#rgb"`, `"#rrggbb"`, `"#rrggbbaa"`, `{ r, g, b [, a] }` in 0..1, a grey number or a field.
- [Fields](../fields.md) explains coordinates, channels, seeds and tiling.]]

---@return table<string, string> pages By file name.
function reference.pages()
  local pages, rows = {}, {}
  for i, group in ipairs(catalog.groups()) do
    local file, links = group.name:lower() .. ".md", {}
    local parts = { NOTICE, "# " .. group.name, group.help .. " Back to the [index](README.md)." }
    for j, description in ipairs(group) do
      parts[#parts + 1] = entry(description)
      links[j] = ("[%s](%s#%s)"):format(catalog.name(description), file, slug(description))
    end
    pages[file] = table.concat(parts, "\n\n") .. "\n"
    rows[i] = { ("[%s](%s)"):format(group.name, file), table.concat(links, ", ") }
  end
  local index = { NOTICE, "# Reference", INTRODUCTION, markdown_table({ "Group", "Functions" }, rows) }
  pages["README.md"] = table.concat(index, "\n\n") .. "\n"
  return pages
end

return reference
