-- The one description of what can be asked of a render. The command line's flags, their help and
-- the options of `m.save` all come from it.

local options = {}

---A render's options. Each is the flag of the same name, with `_` for `-`.
---@class mottle.OutputOptions
---@field output? string
---@field format? string
---@field bits? 8|16
---@field size? integer|integer[]
---@field seed? integer
---@field tile? string
---@field only? string[]
---@field region? number[]
---@field corners? boolean
---@field samples? integer
---@field dither? boolean
---@field flip_y? boolean
---@field frames? integer
---@field frame? integer[] First and last.
---@field fps? number
---@field slices? integer
---@field atlas? integer
---@field engine? string
---@field view? "ball"|"plane"|"relief"
---@field turn? number
---@field tilt? number
---@field compress? "fast"|"small"
---@field quality? integer
---@field depth? number
---@field allow_seams? boolean
---@field threads? integer
---@field isa? string
---@field buffer_budget? integer MiB.
---@field quiet? boolean
---@field name? string Not a flag: the recipe's name, for the default output.
---@field canvas_size? integer|integer[] Not a flag: the recipe's own size, which shapes a region's canvas.
---@field fps_asked? boolean Not a flag: whether `fps` is the user's and not the recipe's.
---@field inputs? string[] Not a flag: files that no output may replace.

---@class mottle.Option
---@field name string
---@field type "boolean"|"integer"|"number"|"choice"|"path"|"size"|"axes"|"names"|"region"|"range"
---@field doc string
---@field value? string What help calls the flag's value; booleans take none.
---@field short? string
---@field min? number
---@field max? number
---@field choices? (string|integer)[]
---@field aliases? table<string, string> Other spellings of choices.
---@field canvas? boolean Whether `m.canvas` can give its default.

options.MAX_SIDE = 65536
options.MAX_FRAMES = 100000
options.DEFAULT_SIZE = 1024
options.DEFAULT_FPS = 25

local FORMATS = { "png", "jpg", "tga", "bmp", "hdr", "exr", "gif", "apng", "obj", "r16", "r32", "rgba" }

-- stylua: ignore
---@type mottle.Option[]
options.list = {
  { name = "output", type = "path", short = "o", value = "PATH",
    doc = "Where to write (default RECIPE.png); - is standard output" },
  { name = "format", type = "choice", value = "FORMAT", choices = FORMATS, aliases = { jpeg = "jpg", raw = "r16" },
    doc = "File format, if not the extension's" },
  { name = "bits", type = "choice", value = "8|16", choices = { 8, 16 }, canvas = true,
    doc = "Bits per channel (default 8, and 16 for height)" },
  { name = "size", type = "size", value = "N|WxH", min = 1, max = options.MAX_SIDE, canvas = true,
    doc = "Pixels (default 1024)" },
  { name = "seed", type = "integer", value = "N", doc = "Picks another variation (default 0)" },
  { name = "tile", type = "axes", value = "AXES|none", canvas = true,
    doc = "Make the canvas repeat along these axes, such as xy" },
  { name = "only", type = "names", value = "NAME[,NAME]", doc = "Write only these named outputs" },
  { name = "region", type = "region", value = "X,Y,W,H",
    doc = "Render this window of the endless plane, in canvas widths" },
  { name = "corners", type = "boolean", doc = "Sample edge to edge, so that chunks share their borders" },
  { name = "samples", type = "integer", value = "N", min = 1, max = 16, doc = "Average N x N samples per pixel" },
  { name = "dither", type = "boolean", doc = "Dither before rounding, against banding" },
  { name = "flip_y", type = "boolean", doc = "Write the bottom row first" },
  { name = "frames", type = "integer", value = "N", min = 1, max = options.MAX_FRAMES, canvas = true,
    doc = "Animate over N frames; t = frame/N" },
  { name = "frame", type = "range", value = "A[..B]", min = 0, max = options.MAX_FRAMES - 1,
    doc = "Write only these frames, counted from 0" },
  { name = "fps", type = "number", value = "N", min = 0.01, max = 1000, canvas = true,
    doc = "Frames per second of a GIF or APNG (default 25)" },
  { name = "slices", type = "integer", value = "N", min = 1, max = options.MAX_FRAMES, canvas = true,
    doc = "Render a volume as N slices; z = (k + 0.5)/N" },
  { name = "atlas", type = "integer", value = "COLUMNS", min = 1, max = options.MAX_SIDE,
    doc = "Pack the frames or slices row by row into one image" },
  { name = "engine", type = "choice", value = "ENGINE", choices = { "gltf", "godot", "unity", "unreal", "blender" },
    doc = "Pack and name a material's maps for this importer" },
  { name = "view", type = "choice", value = "VIEW", choices = { "ball", "plane", "relief" },
    doc = "Write a lit picture instead: a material on a ball or plane, or any height in relief" },
  { name = "turn", type = "number", value = "DEGREES", doc = "Turn a relief anticlockwise (default 35)" },
  { name = "tilt", type = "number", value = "DEGREES", min = 1, max = 90,
    doc = "The camera's angle above a relief (default 35)" },
  { name = "compress", type = "choice", value = "fast|small", choices = { "fast", "small" },
    doc = "Effort spent on PNG and EXR (default fast)" },
  { name = "quality", type = "integer", value = "1..100", min = 1, max = 100, doc = "JPEG quality (default 92)" },
  { name = "depth", type = "number", value = "D", min = 0, max = 1e6,
    doc = "Height of an OBJ mesh or a relief, in canvas widths (default: the material's)" },
  { name = "allow_seams", type = "boolean", doc = "Write a tiled picture even if it has a seam" },
  { name = "threads", type = "integer", value = "N", min = 1, max = 256, doc = "Threads (default: all cores)" },
  { name = "isa", type = "choice", value = "ISA", choices = { "baseline", "avx2", "avx512", "neon" },
    doc = "Instruction set (default: the best available)" },
  { name = "buffer_budget", type = "integer", value = "MIB", min = 1, max = 1 << 24,
    doc = "Memory that filters may hold at once, in MiB" },
  { name = "quiet", type = "boolean", short = "q", doc = "Print nothing but errors" },
}

---@type table<string, mottle.Option>
options.by_name = {}
for _, option in ipairs(options.list) do options.by_name[option.name] = option end

---Checks a Lua value, and gives it in its usual form: a size as `{ w, h }`, a frame as
---`{ first, last }`, names as a list, axes in order ("none" stays). The complaint reads on from the
---option's name: "must be ...".
---@param name string
---@param value any
---@return any value, string? complaint
function options.check(name, value)
  return require("mottle.output.values").check(options.by_name[name], value)
end

---The same for the text of a flag's value.
---@param name string
---@param text string
---@return any value, string? complaint
function options.parse(name, text)
  return require("mottle.output.values").parse(options.by_name[name], text)
end

---Why checked options contradict each other whatever the recipe, or nil. Give it what the user
---asked for, before the canvas's defaults are merged in.
---@param given mottle.OutputOptions
---@return string?
function options.conflict(given)
  return require("mottle.output.formats").conflict(given)
end

---The size that keeps a region's pixels square, with the canvas's longer side.
---@param region number[]
---@param size? integer[]
---@return integer[]
local function shaped_like(region, size)
  local density = (size and math.max(size[1], size[2]) or options.DEFAULT_SIZE) / math.max(region[3], region[4])
  local function pixels(length) return math.max(math.floor(length * density + 0.5), 1) end
  return { pixels(region[3]), pixels(region[4]) }
end

---A copy of `given`, with the recipe's canvas filling the gaps.
---@param given mottle.OutputOptions
---@param canvas? table
---@return mottle.OutputOptions
function options.merge(given, canvas)
  local merged = {}
  for name, value in pairs(given) do merged[name] = value end
  for _, option in ipairs(options.list) do
    if option.canvas and canvas and merged[option.name] == nil then merged[option.name] = canvas[option.name] end
  end
  if given.region and not given.size then merged.size = shaped_like(given.region, merged.size) end
  merged.fps_asked = given.fps ~= nil
  merged.canvas_size = canvas and canvas.size
  return merged
end

return options
