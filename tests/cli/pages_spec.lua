-- The written pages: their recipes run, their links lead somewhere, and the tutorial can be followed.
local t = require "spec"

local function lines_of(command)
  local lines = {}
  for line in t.succeeds(t.shell(command, t.root)):gmatch "[^\n]+" do lines[#lines + 1] = line end
  return lines
end

-- The fenced blocks of a page, as { language, code, line }.
local function blocks_of(page)
  local blocks, open, number = {}, nil, 0
  for line in io.lines(t.root .. "/" .. page) do
    number = number + 1
    local fence = line:match "^%s*```(%w*)$"
    if fence and not open then
      open = { language = fence, code = "", line = number }
    elseif fence then
      blocks[#blocks + 1], open = open, nil
    elseif open then
      open.code = open.code .. line .. "\n"
    end
  end
  t.ok(not open, page .. " has an unclosed block")
  return blocks
end

local function prose_of(page) return (t.read(t.root .. "/" .. page):gsub("```.-```", "")) end

-- As GitHub names them.
local function anchors_of(page)
  local anchors = {}
  for heading in ("\n" .. prose_of(page)):gmatch "\n#+ ([^\n]+)" do
    anchors[heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-")] = true
  end
  return anchors
end

local function targets_of(page)
  local targets, prose = {}, prose_of(page):gsub("`[^`\n]*`", "")
  for _, pattern in ipairs { "%]%(([^%s)]+)", ' src="([^"]+)"', ' href="([^"]+)"' } do
    for target in prose:gmatch(pattern) do targets[#targets + 1] = not target:find "^%a+:" and target or nil end
  end
  return targets
end

-- A block that requires mottle is a recipe, or a script if it saves. Any other is an excerpt, and must parse.
local function check_lua(code)
  if not code:find 'require "mottle"' then return t.ok(load("return " .. code) or assert(load(code))) end
  local folder = t.tempdir()
  t.write(folder .. "/block.lua", code)
  local frames = code:find "frames = %d" and " --frame 0..1" or ""
  t.succeeds(t.mottle(code:find "[.:]save%(" and "run block.lua" or "render block.lua --size 64" .. frames, folder))
  t.ok(#t.list(folder) > 1, "it wrote nothing")
end

for _, page in ipairs(lines_of "find . docs -maxdepth 1 -name '*.md'") do
  for _, block in ipairs(blocks_of(page)) do
    if block.language == "lua" then
      t.case(("the Lua at %s:%d runs"):format(page, block.line), function() check_lua(block.code) end)
    end
  end
end

t.case("every relative link, anchor and picture exists", function()
  local anchors, broken, count = {}, {}, 0
  for _, page in ipairs(lines_of "find ./*.md docs examples -name '*.md'") do
    for _, target in ipairs(targets_of(page)) do
      local file, anchor = target:match "^([^#]*)#?(.*)$"
      local path = file == "" and page or page:match "^.*/" .. file
      local found <close> = io.open(t.root .. "/" .. path)
      if found and anchor ~= "" then anchors[path] = anchors[path] or anchors_of(path) end
      if not found or anchor ~= "" and not anchors[path][anchor] then broken[#broken + 1] = page .. ": " .. target end
      count = count + 1
    end
  end
  t.equal(broken, {})
  t.ok(count > 100, "the links were not found")
end)

t.case("the tutorial's commands work in their order", function()
  local folder = t.tempdir()
  for _, block in ipairs(blocks_of "docs/tutorial.md") do
    if block.language == "lua" then t.write(folder .. "/paving.lua", block.code) end
    for verb, rest in (block.language == "sh" and block.code or ""):gmatch "mottle (%a+)([^\n]*)" do
      local small = (verb == "render" or verb == "sheet") and " --size 64" or ""
      if verb ~= "preview" then t.succeeds(t.mottle(verb .. rest .. small, folder)) end
    end
  end
  t.equal(t.list(folder), { ".luarc.json", ".mottle", "paving.lua", "paving_sheet.png", "textures" })
  local maps = { "paving_albedo.png", "paving_height.exr", "paving_normal.png", "paving_orm.png" }
  t.equal(t.list(folder .. "/textures"), maps)
end)

t.case("the tutorial's pictures are those of its code", function()
  local fresh = t.tempdir()
  t.succeeds(t.mottle({ "run", "docs/tutorial/generate.lua", fresh }, t.root))
  local function signatures(folder) return t.succeeds(t.shell([[identify -format '%f %#\n' *.png]], folder)) end
  t.equal(signatures(t.root .. "/docs/tutorial"), signatures(fresh), "run `mottle run docs/tutorial/generate.lua`")
end)
