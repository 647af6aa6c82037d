-- What makes a script a reusable recipe: its canvas, its parameters, and the recipes that it uses.
local define = require "mottle.define"
local options = require "mottle.output.options"

---@return mottle.Instance
local function current() return require("mottle.recipe").current() end

---An option of the canvas, which takes what the flag of the same name does.
---@param name string
---@param lua_type string
---@param help string
---@return mottle.Param
local function canvas_option(name, lua_type, help)
  local function check(value)
    local checked, complaint = options.check(name, value)
    if complaint then define.fail("canvas", "%s %s", name, complaint) end
    return checked
  end
  return { name, { lua = lua_type, expects = "as for --" .. name, check = check }, help }
end

define {
  name = "canvas",
  group = "Recipes",
  help = "Sets the recipe's defaults, which the flags of the same names override.",
  details = "Call it before `sample` or `pixels`, which follow it. In a recipe that another uses, it has no effect.",
  options = {
    canvas_option("size", "integer|integer[]", "Pixels: one number, or { width, height }. 1024 if not given."),
    canvas_option("tile", "string", 'The axes along which the canvas repeats, such as "xy".'),
    canvas_option("frames", "integer", "The length of an animation."),
    canvas_option("fps", "number", "Frames per second."),
    canvas_option("slices", "integer", "The depth of a volume."),
    canvas_option("bits", "8|16", "Bits per channel."),
  },
  returns = "nil",
  example = 'm.canvas { size = 512, tile = "xy" }\nreturn m.perlin {}',
  picture = false,
  build = function(given)
    local instance = current()
    for name, value in next, given do instance.canvas[name] = value end
    if not instance.caller then instance:set_sample_view(instance.frame) end
  end,
}

---@param instance mottle.Instance
---@param param mottle.RecipeParam
local function apply_given(instance, param)
  local given, from_user = instance.given[param.name], not instance.caller
  if given == nil then return end
  local complaint = require("mottle.recipe.params").assign(param, given, from_user)
  if complaint then
    instance.refusal = complaint
    define.fail("param", "%s", complaint)
  end
  -- The recipe wrote its choices, so picking one is not naming a file.
  if from_user and param.type == "string" and not param.choices then instance.session.access:name(given) end
end

define {
  name = "param",
  group = "Recipes",
  help = "Declares a parameter, and returns its value: the default, unless `--set` or `m.use` gives another.",
  details = "The default decides the type: a number, a boolean, a colour or a string.",
  inputs = {
    { "name", "string", "What `--set` and `m.use` call it." },
    { "default", "any", "The value when none is given." },
  },
  options = {
    { "min", "number", "The lowest value allowed." },
    { "max", "number", "The highest value allowed." },
    { "integer", "boolean", "Allows only whole numbers." },
    { "step", "number", "The step of the preview's slider: 1 for a count such as 1 to 8.", above = 0 },
    { "choices", "table", "The only values allowed." },
    { "doc", "string", "One line for `mottle info` and the preview." },
  },
  returns = "any",
  example = 'local cover = m.param("cover", 0.3, { min = 0, max = 1 })\nreturn m.perlin {}:step(1 - cover)',
  picture = false,
  build = function(name, default, given)
    local instance = current()
    local param, complaint = require("mottle.recipe.params").declare(name, default, given)
    if not param then return define.fail("param", "%s", complaint) end
    if instance.is_script then return param.value end
    if instance.declared[name] then define.fail("param", "%s is declared twice", name) end
    apply_given(instance, param)
    local on_param = not instance.caller and instance.session.options.on_param
    if on_param then on_param(param) end
    instance.declared[name] = true
    table.insert(instance.params, param)
    return type(param.value) == "table" and { table.unpack(param.value) } or param.value
  end,
}

define {
  name = "use",
  group = "Recipes",
  help = "Runs another recipe, and returns its result.",
  details = "The recipe is looked for beside the caller, on `--path`, then in the built-in library. "
    .. "A field may be given for a number or a colour. A seamless material stays seamless, unless the caller's "
    .. "canvas has a `tile` of its own or a field is given.",
  inputs = {
    { "name", "string", 'A name such as "bricks", or a path such as "parts/moss.lua"' },
    { "values", "table", "Values for its parameters, by name.", optional = true },
  },
  returns = "any",
  example = 'm.use("bricks", { wear = 0.6 }).albedo',
  build = function(name, values) return require("mottle.recipe.use")(current(), name, values or {}) end,
}
