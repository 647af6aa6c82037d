-- Reads the ways to write a colour.
local color = {}

---@param text string
---@return number[]?
local function parse_hex(text)
  local count = #text - 1
  if count ~= 3 and count ~= 4 and count ~= 6 and count ~= 8 or not text:find "^#%x+$" then
    return nil
  end
  -- This runs for each stroke of a sketch, so it reads all the digits at once.
  local bits, most = count > 4 and 8 or 4, count > 4 and 255 or 15
  local all, alpha = tonumber(text:sub(2), 16), nil
  if count % 4 == 0 then
    all, alpha = all >> bits, (all & most) / most
  end
  return { (all >> 2 * bits) / most, (all >> bits & most) / most, (all & most) / most, alpha }
end

---@param list table
---@return number[]?
local function parse_list(list)
  if #list ~= 3 and #list ~= 4 then
    return nil
  end
  local channels = {}
  for i = 1, #list do
    local channel = list[i]
    if type(channel) ~= "number" or not (channel >= 0 and channel <= 1) then
      return nil
    end
    channels[i] = channel
  end
  return channels
end

---The three or four channels, in 0..1, of "#rgb", "#rgba", "#rrggbb", "#rrggbbaa" or a list.
---@param value any
---@return number[]? channels Nil if it is no colour.
function color.parse(value)
  if type(value) == "string" then
    return parse_hex(value)
  end
  return type(value) == "table" and parse_list(value) or nil
end

return color
