-- Reads the ways to write a colour.
local color = {}

---@param text string
---@return number[]?
local function parse_hex(text)
  local digits = text:match "^#(%x+)$" or ""
  if #digits == 3 or #digits == 4 then
    digits = digits:gsub(".", "%0%0")
  end
  if #digits ~= 6 and #digits ~= 8 then
    return nil
  end
  local channels = {}
  for pair in digits:gmatch ".." do
    channels[#channels + 1] = tonumber(pair, 16) / 255
  end
  return channels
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
