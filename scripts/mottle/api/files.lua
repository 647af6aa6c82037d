-- Pictures from files, to files and into memory.
local core = require "mottle.native.core"
local define = require "mottle.define"

---Bitmaps that some field still uses, by their file's version.
---@type table<string, mottle.Bitmap>
local loaded = setmetatable({}, { __mode = "v" })

---@param name string
---@return mottle.Bitmap
local function load_bitmap(name)
  local path, refusal = require("mottle.recipe").resolve(name)
  if not path then define.fail("image", "%s", refusal) end
  ---@cast path string
  local version = select(2, require("mottle.native.files").identity(path)) or path
  if loaded[version] then return loaded[version] end
  local bitmap, cause = require("mottle.native.bitmap").load(path)
  if not bitmap then define.fail("image", 'cannot read "%s": %s', name, cause) end
  loaded[version] = bitmap
  return bitmap --[[@as mottle.Bitmap]]
end

define {
  name = "image",
  group = "Generators",
  help = "A PNG or JPEG file as a field, its width spanning 0..1.",
  details = "The file is found beside the recipe, then on `--path`. Its values and channels are kept as they "
    .. "are, with all 16 bits. It is exact at its own size, interpolated when enlarged and averaged when reduced.",
  inputs = { { "path", "string", "The file, of at most 16384 x 16384 pixels." } },
  options = {
    {
      "edges",
      "choice",
      "What lies past the image. On a tiled axis it always repeats.",
      default = "extend",
      choices = { "extend", "repeat" },
    },
  },
  picture = false,
  build = function(path, options)
    local bitmap, filter = load_bitmap(path), require("mottle.native.bitmap").filter
    local repeats = options.edges == "repeat" and 1 or 0
    -- Negative ids keep images apart from other kinds of data.
    return core.filter(filter, nil, { repeats }, bitmap.channels, bitmap.data, -bitmap.id)
  end,
}

---@param option mottle.Option
---@return mottle.Param
local function as_param(option)
  local values = require "mottle.output.values"
  ---@type mottle.Type
  local kind = {
    lua = values.lua_type(option),
    expects = values.wanted(option),
    check = function(value) return (values.check(option, value)) end,
  }
  return { option.name, kind, option.doc .. "." }
end

---@type mottle.Param[]
local SAVE_OPTIONS = {}
for _, option in ipairs(require("mottle.output.options").list) do
  if option.name ~= "output" then table.insert(SAVE_OPTIONS, as_param(option)) end
end

core.methods.save = define {
  name = "save",
  group = "Recipes",
  help = "Draws a result and writes it at once, as `mottle render` would. For trusted scripts only.",
  details = "Options are named as the flags, and `m.canvas` gives their defaults. It returns a list with the "
    .. "`path`, `format`, `width`, `height` and `bytes` of each file.",
  inputs = {
    { "result", "any", "A field, a table of named fields, or a function of the frame." },
    { "path", as_param(require("mottle.output.options").by_name.output)[2], "As `-o`." },
  },
  options = SAVE_OPTIONS,
  returns = "table[]",
  picture = false,
  build = function(result, path, given)
    local recipe, options = require "mottle.recipe", require "mottle.output.options"
    if not recipe.trusted() then
      define.fail("save", "the sandbox lets no recipe write files; return the field, or use `mottle run`")
    end
    given.output = path
    local conflict = options.conflict(given)
    if conflict then define.fail("save", "%s", conflict) end
    given = options.merge(given, recipe.canvas())
    given.inputs = recipe.inputs()
    local script = core.site()
    if script then recipe.current().session.access:open(script) end -- which makes it an input
    local saved, written = pcall(require("mottle.output").write, result, given)
    if saved then return written end
    local message = tostring(written)
    if message:find("^[^\n]-:%d+: ") then error(message, 0) end
    define.fail("save", "%s", message)
  end,
}

local SIDE = { min = 1, max = require("mottle.output.options").MAX_SIDE }

define {
  name = "pixels",
  group = "Recipes",
  help = "The field drawn into a buffer of floats, which `buffer:get(i, j)` reads, counting from 0.",
  details = "The buffer has `width`, `height` and `channels`, and takes 4 bytes a value of the script's memory. "
    .. "It is drawn with the render's seed and tiling, and the current frame's time.",
  inputs = {
    { "f", "field", "The field to draw." },
    { "width", "integer", "In pixels.", min = SIDE.min, max = SIDE.max },
    { "height", "integer", "In pixels; by default the width.", optional = true, min = SIDE.min, max = SIDE.max },
  },
  returns = "mottle.Buffer",
  example = "m.vec(m.perlin {}:pixels(8, 8):get(3, 4))",
  picture = false,
  build = function(f, width, height)
    height = height or width
    local view = require("mottle.recipe").current().session.view or {}
    local buffer = core.buffer(width, height, #f)
    core.render({
      width = width,
      height = height,
      tile = view.tile,
      seed = view.seed,
      t = view.t,
      z = view.z,
      isa = view.isa,
      threads = view.threads,
      buffer_budget = view.buffer_budget,
    }, { { field = f, sink = buffer } })
    return buffer
  end,
}
