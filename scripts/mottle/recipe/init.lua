-- Loads recipes in the sandbox, and answers the library's questions about the one that is running.
local Access = require "mottle.recipe.access"
local Instance = require "mottle.recipe.instance"
local core = require "mottle.native.core"
local failure = require "mottle.failure"
local library = require "mottle.recipe.library"
local system = require "mottle.native.system"

local recipe = {}

---@class mottle.Recipe
---@field name string
---@field path? string Its real path, if it is a file.
---@field result any
---@field canvas table What it gave `m.canvas`.
---@field params mottle.RecipeParam[]
---@field options mottle.OutputOptions The flags over the canvas, for `mottle.output`.

---The limits, unless flags raise them.
local SECONDS, MEBIBYTES = 60, 1024

local locked = false

---From now on this process trusts no script, and ends if a recipe passes its time or memory limit.
function recipe.lock() locked = true end

---Whether the calling code may write files.
---@return boolean
function recipe.trusted() return not locked and not Instance.current end

---@type mottle.Instance?
local script

---The running recipe. Outside any, a stand-in for the trusted script, whose folder is the caller's.
---@return mottle.Instance
function recipe.current()
  if Instance.current then return Instance.current end
  script = script or Instance.new({ options = {}, access = Access.new({ "." }, {}) }, { label = "script" }, {})
  script.is_script = true
  local file = core.site()
  script.folder = file and system.kind(file) == "file" and Access.folder_of(file) or "."
  return script
end

---@return table
function recipe.canvas() return recipe.current().canvas end

---@return string[]
function recipe.inputs() return recipe.current().session.access.inputs end

---Where a file that a script names may be read, if anywhere.
---@param path string
---@return string? real, string? message
function recipe.resolve(path)
  local current = recipe.current()
  local found, refusal = current.session.access:find(current.folder, path)
  if found then return found.path end
  return nil, refusal or ('cannot find "%s" beside the recipe or on --path'):format(path)
end

---A file, then a name in the working folder, on --path or in the built-in library. That comes last, so
---that a new built-in recipe never hides a user's.
---@param name string
---@param access mottle.Access
---@return mottle.Source
local function find(name, access)
  local kind = system.kind(name)
  if kind == "other" then return { label = name } end
  local found = access:open(name) or access:open(name .. ".lua")
  found = found or access:find(nil, name) or access:find_script({}, name .. ".lua")
  if found then return found end
  if kind == "folder" then error(name .. " is a folder, not a recipe", 0) end
  local hint = require("mottle.spelling").hint(name, library.names())
  error(('no file or built-in recipe is called "%s"%s; `mottle list` shows the built-in ones'):format(name, hint), 0)
end

---Where `load` would find a recipe. Raises the same message if there is none.
---@param name string
---@param path? string[]
---@return mottle.Source
function recipe.find(name, path) return find(name, Access.new(path or {}, {})) end

---@param instance mottle.Instance
---@return any result
local function run_once(instance)
  require("mottle.recipe.objects").forget_names()
  instance:set_sample_view(instance.frame)
  local result, complaint = instance:run()
  if complaint then failure.usage("--set: %s", complaint) end
  return result
end

---Numbers that a script has read from a changing field hold for one frame, so each runs it anew.
---@param first mottle.Instance
---@param result any Of the first frame.
---@return function
local function anew_for_each_frame(first, result)
  -- No state carries over, so the frames before those of --frame need no run.
  local first_new = math.max((first.session.options.frame or { 0 })[1], 1)
  return function(frame)
    if frame < first_new then return result end
    local instance = Instance.new(first.session, first.source, first.given)
    instance.canvas, instance.frame = first.canvas, frame
    return run_once(instance)
  end
end

---@param instance mottle.Instance
---@return any result
local function run(instance)
  core.was_time_read()
  local result = run_once(instance)
  if type(result) ~= "function" then
    local is_animated = instance.session.options.frames or instance.canvas.frames
    return is_animated and core.was_time_read() and anew_for_each_frame(instance, result) or result
  end
  for name, exported in next, require "mottle" do
    if result == exported then
      error(("%s returns the function m.%s; call it, as in m.%s {}"):format(instance.source.label, name, name), 0)
    end
  end
  return function(frame, frames)
    instance:set_sample_view(frame)
    return instance:call(result, frame, frames)
  end
end

---@param what string|{ code: string } A path or a name, or Lua text in which `m` is defined.
---@param options table The flags. `inputs`, if given, gets the path of each file that is read;
---`on_look` is called with each that is looked for, and `on_param` with each parameter, which it may change.
---@return mottle.Recipe
function recipe.load(what, options)
  local access = Access.new(options.path or {}, options.inputs or {})
  access.on_look = options.on_look
  local from = type(what) == "table" and { label = "-e", code = what.code } or find(what --[[@as string]], access)
  local session = { options = options, access = access }
  if locked then
    session.limits = { seconds = options.time_limit or SECONDS, mebibytes = options.memory_limit or MEBIBYTES }
  end
  local instance = Instance.new(session, from, options.set or {})
  access:confine(instance.folder)
  local result = run(instance)
  local merged = require("mottle.output.options").merge(options, instance.canvas)
  merged.name, merged.inputs = instance.name, access.inputs
  return {
    name = instance.name,
    path = from.path,
    result = result,
    canvas = instance.canvas,
    params = instance.params,
    options = merged,
  }
end

return recipe
