-- What each cell of a contact sheet varies: the seed, a parameter, or two of those.
local failure = require "mottle.failure"
local params = require "mottle.recipe.params"

local variations = {}

variations.MAX_CELLS = 1024

---Whole-number sweeps up to this long show every value.
local MAX_WHOLE_STEPS, DEFAULT_STEPS = 12, 5

---@class mottle.Variation
---@field label string
---@field seed? integer
---@field set table<string, string>

---@param low number
---@param high number
---@param steps integer?
---@param whole boolean
---@return string[]
local function spread(low, high, steps, whole)
  local texts, count = {}, math.abs(high - low) + 1.0
  steps = steps or whole and count <= MAX_WHOLE_STEPS and count or DEFAULT_STEPS
  -- Two more than tell the steps apart: short enough to read in a label and type into --set.
  local digits, step = 0, math.abs(high - low) / steps
  while digits < 30 and step * 10 ^ digits < 100 do digits = digits + 1 end
  for i = 0, steps - 1 do
    local value = low + (high - low) * (i / math.max(steps - 1, 1))
    local text = params.show(whole and math.floor(value + 0.5) or tonumber(("%." .. digits .. "f"):format(value)))
    if not whole and (i == 0 or i == steps - 1) then text = params.show(i == 0 and low or high) end
    if text ~= texts[#texts] then texts[#texts + 1] = text end
  end
  return texts
end

---@param param mottle.RecipeParam
---@param text string? What follows "NAME=".
---@return number? low, number? high
local function range_of(param, text)
  if not text then return not param.choices and param.min or nil, param.max end
  local first, last = text:match("^(.-)%.%.(.*)$")
  if not first or type(param.default) ~= "number" then return nil, nil end
  local low, high = tonumber(first), tonumber(last)
  if not (low and high and math.abs(high - low) < math.huge) then
    failure.usage('--sweep: "%s" must be two numbers, as in 0..1', text)
  end
  return low, high
end

---@param param mottle.RecipeParam
---@param text string?
---@param steps integer?
---@return string[]
local function values_of(param, text, steps)
  local low, high = range_of(param, text)
  if low and high then
    local counts = math.type(param.default) == "integer" and low % 1 == 0 and high % 1 == 0
    return spread(low, high, steps, param.type == "integer" or counts and math.abs(high - low) > 1 and not steps)
  end
  local texts = {}
  for item in (text and text .. "," or ""):gmatch("([^,]*),") do texts[#texts + 1] = item end
  for i, choice in ipairs(not text and (param.choices or param.type == "boolean" and { false, true }) or {}) do
    texts[i] = params.show(choice)
  end
  if not texts[1] then failure.usage("--sweep %s needs values: NAME=A..B or NAME=A,B,C", param.name) end
  return texts
end

---@param sweep { name: string, text: string? }
---@param loaded mottle.Recipe
---@param steps integer?
---@return mottle.Variation[]
local function sweep_axis(sweep, loaded, steps)
  local unknown, axis = params.unknown({ [sweep.name] = true }, loaded.params, loaded.name), {}
  if unknown then failure.usage("--sweep: %s", unknown) end
  for _, param in ipairs(loaded.params) do
    for i, text in ipairs(param.name == sweep.name and values_of(param, sweep.text, steps) or {}) do
      local complaint = params.assign(param, text, true)
      if complaint then failure.usage("--sweep: %s", complaint) end
      axis[i] = { label = sweep.name .. "=" .. text, set = { [sweep.name] = text } }
    end
  end
  return axis
end

---@param ranges integer[][]
---@return mottle.Variation[]
local function seed_axis(ranges)
  local axis = {}
  for _, range in ipairs(ranges) do
    for seed = range[1], range[2] do
      axis[#axis + 1] = { label = "seed " .. seed, seed = seed, set = {} }
      if #axis > variations.MAX_CELLS then return axis end
    end
  end
  return axis
end

---@param row mottle.Variation
---@param column mottle.Variation
---@return mottle.Variation
local function cross(row, column)
  local cell = { label = row.label .. "  " .. column.label, seed = row.seed, set = {} }
  for _, part in ipairs { row, column } do
    for name, text in pairs(part.set) do cell.set[name] = text end
  end
  return cell
end

---With two things to vary, the first goes down the sheet and the second across it.
---@param options table The flags.
---@param loaded mottle.Recipe The recipe as it is without them.
---@return mottle.Variation[] cells Row by row.
---@return integer columns
function variations.list(options, loaded)
  local axes = {}
  if options.seeds or not options.sweep then axes[1] = seed_axis(options.seeds or { { 0, 8 } }) end
  for _, sweep in ipairs(options.sweep or {}) do axes[#axes + 1] = sweep_axis(sweep, loaded, options.steps) end
  local down, across = axes[1], axes[2]
  if #down * (across and #across or 1) > variations.MAX_CELLS then
    failure.usage("a sheet has at most %d cells, the limit", variations.MAX_CELLS)
  end
  if not across then return down, #down <= 6 and #down or math.ceil(math.sqrt(#down)) end
  local cells = {}
  for _, row in ipairs(down) do
    for _, column in ipairs(across) do cells[#cells + 1] = cross(row, column) end
  end
  return cells, #across
end

return variations
