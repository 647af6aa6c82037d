-- Redraws the tutorial's pictures: mottle run docs/tutorial/generate.lua [FOLDER]
-- Each shows the last Lua block above it. A comment on the line before it gives another command than `render`.
local here = arg[0]:match "^(.*)/" or "."
local folder = arg[1] or here
local mottle = require("mottle.native.system").executable()
local quoted = require("mottle.text").for_shell

---@param code string
---@param command string
---@param name string
local function draw(code, command, name)
  local verb, flags = command:match "^(%S+)(.*)$"
  local line = "%s %s -e %s -q --size 320 --compress small %s -o %s"
  assert(os.execute(line:format(quoted(mottle), verb, quoted(code), flags, quoted(folder .. "/" .. name))))
end

local block, code, command
for line in io.lines(here .. "/../tutorial.md") do
  local name = line:match "^!%[.*%]%(tutorial/(.*)%)$"
  if name then draw(code, command or "render", name) end
  command = line:match "^<!%-%- (.*) %-%->$"
  if line == "```lua" then
    block = {}
  elseif block and line == "```" then
    code, block = table.concat(block, "\n"), nil
  elseif block then
    block[#block + 1] = line
  end
end
