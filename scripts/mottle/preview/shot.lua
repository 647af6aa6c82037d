-- Fits what the page asked for to the recipe as it now is. An edit may have taken away a parameter,
-- an output or a frame, and the page must go on showing something.
local canvas = require "mottle.output.canvas"
local command = require "mottle.preview.command"
local formats = require "mottle.output.formats"
local merge = require("mottle.output.options").merge
local params = require "mottle.recipe.params"
local results = require "mottle.output.result"

---@class mottle.Shot
---@field name? string The recipe, unless it is typed.
---@field flags table Those of the `mottle render` that draws the same.
---@field loaded mottle.Recipe
---@field adjusted table<string, string> The page's values that the recipe took.
---@field initial table<string, any> Each parameter's value without the page.
---@field frame integer
---@field slice integer
---@field next_frame integer For a recipe that is a function of the frame.
---@field value any The result at `frame`.
---@field outputs string[] Their names; none for a lone field.
---@field is_material boolean
local Shot = {}
Shot.__index = Shot

---Larger canvases are scaled down: the page holds every pixel as floats.
local MAX_SIDE = 2048

---@param view mottle.View
---@param side integer
---@return integer[]? size Nil if it fits already.
function Shot.fitted(view, side)
  local scale = side / math.max(view.width, view.height)
  if scale >= 1 then return nil end
  return { math.max(math.floor(view.width * scale + 0.5), 1), math.max(math.floor(view.height * scale + 0.5), 1) }
end

---Unlike --set, a value from the page never lets the recipe read the file that it names.
---@param what string|{ code: string }
function Shot:load(what)
  self.adjusted, self.initial = {}, {}
  self.flags.on_param = function(param)
    local text, before = (self.flags.adjust or {})[param.name], param.value
    self.initial[param.name] = before
    if not text then return end
    if params.assign(param, text, true) then
      param.value = before
    else
      self.adjusted[param.name] = text
    end
  end
  self.loaded = require("mottle.recipe").load(what, self.flags)
end

---The flags over the recipe's canvas.
---@return mottle.OutputOptions
function Shot:given()
  local given = merge(self.flags, self.loaded.canvas)
  given.name = self.loaded.name
  return given
end

---Settles which output is shown, and how.
function Shot:choose_output()
  local flags, has = self.flags, {}
  self.outputs = {}
  for i, map in ipairs(results.named(self.value)) do self.outputs[i], has[map.name or ""] = map.name, true end
  self.is_material = results.material(self.value) ~= nil or has.albedo == true
  if flags.view ~= "relief" then
    flags.view, flags.turn, flags.tilt, flags.depth = self.is_material and flags.view or nil, nil, nil, nil
  end
  local wanted = flags.only and flags.only[1]
  if not has[wanted] then wanted = has.albedo and "albedo" or self.outputs[1] end
  local shows_all = flags.view and (flags.view ~= "relief" or has.height)
  flags.only = wanted and not shows_all and { wanted } or nil
end

---Frames only go forwards, since such a recipe may keep state.
---@param frame integer
function Shot:seek(frame)
  local result, given = self.loaded.result, self:given()
  if type(result) ~= "function" then self.value = result end
  for number = self.next_frame, type(result) == "function" and frame or -1 do
    self.value, self.next_frame = result(number, given.frames or 1), number + 1
  end
  local format = formats.by_name[self.flags.format or "png"]
  if format.animated and not (given.frames or given.slices) then self.flags.format = nil end
  self.frame, self.flags.frame = frame, given.frames and not format.animated and { frame, frame } or nil
  -- One file cannot hold a single slice, so it gets them all.
  local needs_atlas = given.slices and (given.frames or not format.animated)
  self.flags.atlas = needs_atlas and math.ceil(math.sqrt(given.slices)) or nil
  self:choose_output()
end

---@return string
function Shot:command()
  local set = {}
  for _, values in ipairs { self.flags.set or {}, self.adjusted } do
    for name, text in pairs(values) do set[name] = text end
  end
  return command.line(self.name, setmetatable({ set = set }, { __index = self.flags }))
end

---@param what string|{ code: string }
---@param flags table
---@return mottle.Shot
function Shot.new(what, flags)
  local self = setmetatable({ name = type(what) == "string" and what or nil, flags = flags, next_frame = 0 }, Shot)
  local frame = flags.frame and flags.frame[1] or 0
  flags.frame, flags.seed = nil, flags.seed ~= 0 and flags.seed or nil
  self:load(what)
  local smaller = Shot.fitted(canvas.view(self:given()), MAX_SIDE)
  if smaller then
    -- The size can reach the script through `sample`, so it runs again.
    flags.size = smaller
    self:load(what)
  end
  local given = self:given()
  self.slice = math.min(flags.slice or 0, (given.slices or 1) - 1)
  self:seek(math.min(frame, (given.frames or 1) - 1))
  return self
end

return Shot
