---@meta mottle.native.filters
-- The neighbourhood filters, for `core.filter`. src/ops/filters/filters.h lists their parameters.

---@class mottle.Filters
---@field blur lightuserdata
---@field directional_blur lightuserdata
---@field dilate lightuserdata
---@field erode lightuserdata
---@field distance lightuserdata
---@field lift lightuserdata
local filters = {}

return filters
