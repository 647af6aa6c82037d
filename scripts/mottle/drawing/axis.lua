-- Round numbers along the axis of a graph.
local axis = {}

---@param span number
---@param most number The most steps that there is room for.
---@return number step 1, 2 or 5 times a power of ten.
---@return integer exponent That power.
local function round_step(span, most)
  local least = span / math.max(most, 2)
  local exponent = tonumber(("%e"):format(least):match "e(.*)") --[[@as integer]]
  for _, digit in ipairs { 1, 2, 5 } do
    local step = tonumber(digit .. "e" .. exponent) --[[@as number]]
    if step >= least * (1 - 1e-9) then
      return step, exponent
    end
  end
  return tonumber("1e" .. exponent + 1) --[[@as number]], exponent + 1
end

---The range widened to round numbers.
---@param low number
---@param high number
---@return number[]
function axis.rounded(low, high)
  if high - low <= 1e-9 * math.max(math.abs(low), 1e-20) then
    local pad = low == 0 and 1 or math.abs(low) / 2
    low, high = low - pad, high + pad
  end
  local step = round_step(high - low, 8)
  return { math.floor(low / step + 1e-9) * step, math.ceil(high / step - 1e-9) * step }
end

---@param range number[]
---@param most number
---@return { value: number, text: string }[]
function axis.ticks(range, most)
  local step, exponent = round_step(range[2] - range[1], most)
  local format = math.abs(exponent) > 5 and "%.10g" or ("%%.%df"):format(math.max(-exponent, 0))
  local first, ticks = math.ceil(range[1] / step - 1e-9), {}
  for i = 0, math.floor(range[2] / step + 1e-9) - first do
    local value = (first + i) * step
    ticks[i + 1] = { value = value, text = value == 0 and "0" or format:format(value):gsub(",", ".") }
  end
  return ticks
end

return axis
