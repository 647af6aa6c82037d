-- `m.use`: runs one recipe from another.
local Instance = require "mottle.recipe.instance"
local core = require "mottle.native.core"
local define = require "mottle.define"
local library = require "mottle.recipe.library"

---Each level takes several of the 200 nested C calls that Lua allows.
local MAX_DEPTH = 24

---@param a mottle.Source
---@param b mottle.Source
---@return boolean
local function same(a, b) return (a.path or a.builtin) == (b.path or b.builtin) end

---@param caller mottle.Instance
---@param name string
---@return mottle.Source
local function find(caller, name)
  local file = name:lower():find("%.lua$") and name or name .. ".lua"
  local found, refusal = caller.session.access:find_script(caller, file)
  -- A user's own bricks.lua may build on the built-in bricks.
  if found then return same(found, caller.source) and library.find(file) or found end
  local hint = require("mottle.spelling").hint(name, library.names())
  local missing = ('no recipe "%s" beside this one, on --path or built in%s'):format(name, hint)
  return define.fail("use", "%s", refusal or missing) --[[@as mottle.Source]]
end

---@param caller mottle.Instance?
---@param found mottle.Source
local function check_chain(caller, found)
  local chain = { found.label }
  while caller do
    table.insert(chain, 1, caller.source.label)
    if same(caller.source, found) then
      define.fail("use", "recipes use each other in a cycle: %s", table.concat(chain, " -> "))
    end
    caller = caller.caller
  end
  if #chain > MAX_DEPTH then define.fail("use", "recipes nest more than %d deep, the limit", MAX_DEPTH) end
end

---A material is seamless by nature, so it keeps its own tiling where nothing else decides. A field
---given to it is not tiled, as it must match the caller's.
---@param result any
---@param used mottle.Instance
---@return any
local function with_own_tiling(result, used)
  if not used.canvas.tile or type(result) ~= "table" or used.session.options.tile then return result end
  local outermost = used
  while outermost.caller do outermost = outermost.caller --[[@as mottle.Instance]] end
  local material = require "mottle.material"
  if outermost.canvas.tile or not material.is(result) then return result end
  for _, value in next, used.given do
    if core.is_field(value) then return result end
  end
  local canvas = require "mottle.output.canvas"
  local view = canvas.view(used.canvas)
  return material.mapped(result, function(map) return canvas.tiled(map, view) end)
end

---@param caller mottle.Instance
---@param name string
---@param values table
---@return any
return function(caller, name, values)
  local given = {}
  for key, value in next, values do
    if type(key) ~= "string" then define.fail("use", "every value needs a name, as in { name = value }") end
    given[key] = value
  end
  local found = find(caller, name)
  check_chain(caller, found)
  local instance = Instance.new(caller.session, found, given, caller)
  local result, complaint = instance:run()
  if complaint then define.fail("use", "%s", complaint) end
  if type(result) ~= "function" then return with_own_tiling(result, instance) end
  return function(...) return instance:call(result, ...) end
end
