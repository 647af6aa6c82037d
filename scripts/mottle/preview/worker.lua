-- Renders for the page. Standard output is a series of messages, each a line of JSON:
--
--   recipe   its canvas, parameters and outputs
--   picture  followed by its pixels, as floats
--   caption  the command that makes the last picture, and whether it has a seam
--   file     followed by the bytes that the command would write
--
-- Descriptor 3 tells the server which files to watch, also if the recipe then hangs.
local Shot = require "mottle.preview.shot"
local Watch = require "mottle.preview.watch"
local canvas = require "mottle.output.canvas"
local core = require "mottle.native.core"
local formats = require "mottle.output.formats"
local json = require "mottle.native.json"
local maps = require "mottle.output.maps"
local output_options = require "mottle.output.options"
local results = require "mottle.output.result"

local worker = {}

---A larger picture is preceded by a draft with this longest side.
local DRAFT_SIDE = 512

---@param message table
---@param bytes? string
local function send(message, bytes)
  message.bytes = bytes and #bytes
  assert(assert(io.stdout:write(json.encode(message), "\n", bytes or "")):flush())
end

---@param shot mottle.Shot
local function describe(shot)
  local given, params = shot:given(), {}
  local view = canvas.view(given)
  for i, param in ipairs(shot.loaded.params) do
    params[i] = output_options.merge(param --[[@as table]])
    params[i].initial, params[i].adjusted = shot.initial[param.name], shot.adjusted[param.name] ~= nil
  end
  send {
    kind = "recipe", params = params, outputs = shot.outputs, material = shot.is_material,
    aspect = canvas.view({ size = given.canvas_size }).aspect,
    tile = given.tile or "none", frames = given.frames, slices = given.slices,
    side = math.max(view.width, view.height), fps = given.fps or output_options.DEFAULT_FPS,
    output = given.only and given.only[1], depth = (results.material(shot.value) or {}).depth,
  }
end

---@param shot mottle.Shot
---@param field mottle.Field
---@param draft? integer[] Its size.
local function draw(shot, field, draft)
  local view = canvas.drawing_view(shot:given(), shot.frame, shot.slice)
  if draft then view.width, view.height = draft[1], draft[2] end
  local buffer = core.buffer(view.width, view.height, #field)
  core.render(view, { { field = field, sink = buffer } })
  send({
    kind = "picture", width = view.width, height = view.height, channels = #field, draft = draft ~= nil,
    region = view.region or { 0, 0, 1, view.aspect }, frame = shot.frame, slice = shot.slice,
  }, buffer:bytes())
end

---A seam is worth looking at, so here it is a warning and not an error.
---@param shot mottle.Shot
---@param tiled mottle.Field[]
local function caption(shot, tiled)
  local view = canvas.view(shot:given(), shot.frame, shot.slice)
  local seam = view.tile and core.find_seam(view, tiled) or nil
  shot.flags.allow_seams = shot.flags.allow_seams or seam ~= nil
  send { kind = "caption", command = shot:command(), seam = seam }
end

---@param shot mottle.Shot
---@param with_draft? boolean
local function show(shot, with_draft)
  local given = shot:given()
  local list, tiled = maps.choose(shot.value, given, formats.by_name.png)
  local draft = with_draft and Shot.fitted(canvas.view(given), DRAFT_SIDE) or nil
  draw(shot, list[1].field, draft)
  caption(shot, tiled)
  if draft then draw(shot, list[1].field) end
end

---@type table<string, fun(shot: mottle.Shot)>
local TASKS = {}

function TASKS.show(shot) show(shot, true) end

---From the chosen frame to the last; or the slices, if there are no frames.
function TASKS.play(shot)
  local given = shot:given()
  for step = given.frames and shot.frame or shot.slice, (given.frames or given.slices or 1) - 1 do
    if given.frames then shot:seek(step) else shot.slice = step end
    show(shot)
    collectgarbage("step")
  end
end

function TASKS.file(shot)
  local given = shot:given()
  given.allow_seams = true
  -- `encode` calls a function of the frame from 0, and the shot has been through some frames already.
  local function result(frame)
    if frame >= shot.frame then shot:seek(frame) end
    return shot.value
  end
  local map = { name = not given.view and given.only and given.only[1] or nil }
  local name = require("mottle.output.layout").new(given):path_of(map, shot.frame, 0)
  local is_function = type(shot.loaded.result) == "function"
  send({ kind = "file", name = name }, require("mottle.output").encode(is_function and result or shot.value, given))
end

---@param what string|{ code: string }
---@param flags table
function worker.run(what, flags)
  local reports <close> = assert(io.open("/dev/fd/3", "a"))
  reports:setvbuf("no")
  flags.on_look = function(path) reports:write(Watch.report(path)) end
  if flags.task == "file" and formats.by_name[flags.format or "png"].animated then flags.frame = nil end
  local shot = Shot.new(what, flags)
  describe(shot)
  TASKS[flags.task or "show"](shot)
end

return worker
