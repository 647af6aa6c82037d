-- Draws a recipe's result and writes it: every map, frame and slice, as one set of files.
local Batch = require "mottle.output.batch"
local Layout = require "mottle.output.layout"
local Track = require "mottle.output.track"
local canvas = require "mottle.output.canvas"
local core = require "mottle.native.core"
local files = require "mottle.native.files"
local maps = require "mottle.output.maps"

local output = {}

---@class mottle.Job
---@field given mottle.OutputOptions
---@field layout mottle.Layout
---@field open fun(path: string, untrusted: boolean): mottle.Output
---@field tracks mottle.Track[]
---@field written mottle.Written[]
---@field progress? mottle.Progress
local Job = {}
Job.__index = Job

function Job:__close()
  for _, track in ipairs(self.tracks) do track:release() end
end

---The first frame decides the files; the others must have the same outputs.
---@param list mottle.Map[]
---@param frame integer
function Job:match_tracks(list, frame)
  if #self.tracks == 0 then
    self.layout:check(list)
    local view = canvas.view(self.given)
    for i, map in ipairs(list) do self.tracks[i] = Track.new(self.layout, map, view) end
  end
  for i = 1, math.max(#list, #self.tracks) do
    if not (list[i] and self.tracks[i] and list[i].name == self.tracks[i].map.name) then
      error(("frame %d has other outputs than the first frame"):format(frame), 0)
    end
  end
end

---@param view mottle.View
---@param fields mottle.Field[]
local function refuse_seams(view, fields)
  local seam = core.find_seam(view, fields)
  if seam then error(seam .. "; --allow-seams writes it all the same", 0) end
end

---@param list mottle.Map[]
---@param tiled mottle.Field[]
---@param frame integer
---@param slice integer
function Job:draw(list, tiled, frame, slice)
  local given, layout, targets = self.given, self.layout, {}
  local view = canvas.view(given, frame, slice)
  if view.tile and not given.allow_seams then refuse_seams(view, tiled) end
  view = canvas.drawing_view(given, frame, slice)
  for i, track in ipairs(self.tracks) do
    local field, sink = track:fit(list[i].field, frame), track:sink(self.open, frame, slice)
    targets[i] = { field = field, sink = sink, dither = given.dither }
  end
  local done = self.tracks[1].taken
  view.progress = self.progress
    and function(share) self.progress:show((done + share) / (layout.frames * layout.slices)) end
  core.render(view, targets)
  if view.progress then view.progress(1) end
  for _, track in ipairs(self.tracks) do self.written[#self.written + 1] = track:advance() end
  -- Lua's small garbage pins the large blocks that each render frees, and the heap would spread.
  if done > 0 then collectgarbage("step", 128) end
end

---@param result any
function Job:run(result)
  local given, layout, animated = self.given, self.layout, type(result) == "function"
  -- Such a recipe may keep state, so it also runs through the frames that are not wanted.
  for frame = 0, animated and layout.first - 1 or -1 do result(frame, given.frames) end
  local list, tiled
  for frame = layout.first, layout.first + layout.frames - 1 do
    if animated then
      list, tiled = maps.choose(result(frame, given.frames or 1) or nil, given, layout.format)
    elseif not list then
      list, tiled = maps.choose(result, given, layout.format)
    end
    self:match_tracks(list, frame)
    for slice = 0, layout.slices - 1 do self:draw(list, tiled, frame, slice) end
  end
end

---@param given mottle.OutputOptions
---@param open fun(path: string, untrusted: boolean): mottle.Output
---@return mottle.Job
local function new_job(given, open)
  return setmetatable({ given = given, layout = Layout.new(given), open = open, tracks = {}, written = {} }, Job)
end

---Raises a message for users, and then leaves every file as it was.
---@param result any A field, a table of named fields, or a function(frame, frames) that gives either.
---@param given mottle.OutputOptions Checked, and merged with the recipe's canvas.
---@return mottle.Written[]
function output.write(result, given)
  local batch <close> = Batch.new(given.inputs)
  local job <close> = new_job(given, function(path, untrusted) return batch:open(path, untrusted) end)
  local shows_progress = not given.quiet and files.is_terminal(2)
  local progress <close> = shows_progress and require("mottle.output.progress").new() or nil
  job.progress = progress
  job:run(result)
  if given.engine == "gltf" and not given.only then
    require("mottle.output.gltf").add_model(job.layout, job.open, job.written)
  end
  batch:commit()
  return job.written
end

---The bytes of the one file that `write` would make, by default a PNG.
---@param result any
---@param given mottle.OutputOptions
---@param frame? integer Only this one.
---@return string
function output.encode(result, given, frame)
  given = setmetatable({ output = "", frame = frame and given.frames and { frame, frame } }, { __index = given })
  local batch <close> = Batch.new()
  local job <close> = new_job(given, function()
    return #batch.outputs == 0 and batch:open() or error("this result makes more than one file", 0)
  end)
  job:run(result)
  return batch.outputs[1]:bytes()
end

return output
