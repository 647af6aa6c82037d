-- Turns a fuzzer's bytes into calls of the module, or into text for a parser. An error meant for a
-- user is fine; one that Lua raises inside the library is a finding. FUZZ_SHOW=1 prints each call.
local core = require "mottle.native.core"
local flags = require "mottle.cli.flags"
local m = require "mottle"
local params = require "mottle.recipe.params"

require("mottle.recipe").lock()

local input, position, made

local function byte()
  position = position + 1
  return input:byte(position) or 0
end

local function pick(list) return list[byte() % #list + 1] end

local function text()
  local start = position + 2
  position = position + byte() % 24 + 1
  return input:sub(start, position)
end

-- Values are Lua text, so that a finding can be pasted into a recipe.
local NUMBERS = {
  "1", "0", "0.5", "2", "0.05", "3", "-1", "0.25", "4", "7", "32", "33", "90", "1000", "1e-3", "-0.3", "1e-30",
  "1e9", "-1e9", "1e30", "3e38", "1e300", "1e-300", "2 ^ 31", "math.maxinteger", "math.mininteger", "0 / 0", "1 / 0",
}
local ODD = { "nil", "true", "false", "{}", '"#f80"', '"xy"', '"z"', "function() return 1 end", "m" }
local FIELDS = { "m.x", "m.y", "m.z", "m.t", "m.perlin {}", "m.vec(m.x, m.y)", "m.rgba(m.x, m.y, 0, m.x)" }

local function field() return made > 0 and byte() < 192 and "v" .. made - byte() % made or pick(FIELDS) end

local function anything(depth)
  local kind = byte() % 8
  if kind < 3 then return pick(NUMBERS) end
  if kind == 3 then return field() end
  if kind == 4 then return pick(ODD) end
  if kind == 5 or depth > 2 then return ("%q"):format(text()) end
  local items = {}
  for i = 1, byte() % 5 do items[i] = anything(depth + 1) end
  return "{ " .. table.concat(items, ", ") .. " }"
end

local FIELD_TYPES = { field = true, grey = true, value = true, color = true }

local function value_for(param)
  if byte() >= 192 then return anything(0) end
  if param.choices then return ("%q"):format(pick(param.choices)) end
  if FIELD_TYPES[param[2]] then return field() end
  return param[2] == "boolean" and "true" or pick(NUMBERS)
end

local functions, methods = {}, {}
for _, description in ipairs(require("mottle.registry").all()) do
  if description.build then table.insert(description.class and methods or functions, description) end
end

local function arguments(description)
  local inputs, options = {}, {}
  for i, param in ipairs(description.inputs or {}) do inputs[i] = value_for(param) end
  for i = 1, description.items and byte() % 4 + 1 or 0 do options[i] = value_for(description.items) end
  for _, param in ipairs(description.options or {}) do
    if param.required or byte() >= 160 then options[#options + 1] = ("[%q] = %s"):format(param[1], value_for(param)) end
  end
  if options[1] then inputs[#inputs + 1] = "{ " .. table.concat(options, ", ") .. " }" end
  return "(" .. table.concat(inputs, ", ") .. ")"
end

local function expression()
  local kind = byte() % 16
  if kind == 0 then return ("%s %s (%s)"):format(field(), pick { "+", "-", "*", "/", "%", "^", "//" }, anything(0)) end
  if kind == 1 then return field() .. "." .. pick { "r", "a", "y", "w", "f2", "edge", "hash", "center", "normal" } end
  if kind == 2 then
    local method = pick(methods)
    local call = "(function(s) s:%s%s return s:field() end)(m.sketch {})"
    return call:format(method.name, arguments(method))
  end
  local description = pick(functions)
  return "m." .. description.name .. arguments(description)
end

local function attempt(body, ...)
  local ok, result = pcall(body, ...)
  local message = not ok and tostring(result) or ""
  if message:find("^mottle/[%w/_]+%.lua:%d+:") and not os.getenv("FUZZ_CRASHES_ONLY") then error(message, 0) end
  return ok and result
end

local function draw(result)
  local view = { width = byte() % 20 + 1, height = byte() % 20 + 1, buffer_budget = 32 << 20, threads = 1 }
  view.tile, view.isa, view.samples = pick { false, "x", "xy", "xyz" } or nil, pick(core.isas), byte() // 200 + 1
  view.region = byte() > 200 and { pick { -3, 1e6, 1e18 }, 0, pick { 0.5, 1e-9, 1e6 }, 1 } or nil
  if os.getenv("FUZZ_SHOW") then print(require("mottle.native.json").encode(view)) end
  attempt(core.find_seam, view, { result })
  attempt(core.render, view, { { field = result, sink = core.summary(view.width, view.height, #result) } })
  attempt(core.sample, result, 0.3, 0.6)
end

local function call_module()
  local env, last = { m = m, math = math }, nil
  made = 0
  require("mottle.recipe").current().canvas = {}
  for _ = 1, 8 do
    core.set_sample_view { width = 16, height = 16, buffer_budget = 32 << 20 }
    local code = expression()
    if os.getenv("FUZZ_SHOW") then print(("v%d = %s"):format(made + 1, code)) end
    local result = attempt(assert(load("return " .. code, "=fuzz", "t", env)))
    if core.is_field(result) then
      made = made + 1
      env["v" .. made], last = result, result
    end
    if position >= #input then break end
  end
  core.set_sample_view { width = 16, height = 16, buffer_budget = 32 << 20 }
  if last then draw(last) end
end

local function parse_flags()
  local command = require("mottle.cli.commands").find(pick { "render", "sheet" })
  local words = { "--" .. pick(flags.of(command)).long }
  for word in input:sub(position + 1):gmatch("[^\0]+") do words[#words + 1] = word end
  local options = attempt(flags.parse, command, words)
  if options then attempt(flags.check_output, options) end
end

local function parse_values()
  local param = params.declare("p", pick { 1.5, true, "#123", "text" }, {})
  local rest = input:sub(position + 1)
  attempt(params.assign, param, rest, true)
  attempt(m.color, rest)
  assert(utf8.len(require("mottle.native.json").encode { [rest] = { rest } }))
end

return function(bytes)
  input, position = bytes, 0
  pick { parse_flags, parse_values, call_module, call_module, call_module, call_module }()
end
