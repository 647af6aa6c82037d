-- mottle sheet
local failure = require "mottle.failure"
local flags = require "mottle.cli.flags"

---@param text string
---@param sweeps table[]?
---@return table[]
local function read_sweep(text, sweeps)
  sweeps = sweeps or {}
  sweeps[#sweeps + 1] = { name = text:match("^[^=]*"), text = text:match("=(.*)") }
  return sweeps
end

---@param text string
---@return integer[][]?, string?
local function read_seeds(text)
  local ranges = {}
  for item in (text .. ","):gmatch("([^,]*),") do
    local first, last = item:match("^(%-?%d+)%.%.(%-?%d+)$")
    local low, high = math.tointeger(tonumber(first or item)), math.tointeger(tonumber(last or item))
    if not (low and high and low <= high) then
      return nil, ('must be a rising range of whole numbers such as 1..9, or a list, not "%s"'):format(text)
    end
    ranges[#ranges + 1] = { low, high }
  end
  return ranges
end

---@param options table
local function check(options)
  local sweeps, fixed = options.sweep or {}, options.set or {}
  if #sweeps + (options.seeds and 1 or 0) > 2 then failure.usage("a sheet varies at most two things") end
  if options.seed and (options.seeds or not options.sweep) then
    failure.usage("--seed fixes the seed of a --sweep; to vary it, give --seeds")
  end
  if options.steps and not options.sweep then failure.usage("--steps divides a --sweep; give one") end
  if options.only and #options.only > 1 then failure.usage("a sheet shows one output; give --only one name") end
  for i, sweep in ipairs(sweeps) do
    if fixed[sweep.name] or i == 2 and sweeps[1].name == sweep.name then
      failure.usage("--sweep: %s is given twice", sweep.name)
    end
  end
  flags.check_output(options)
end

---@type mottle.Command
return {
  usage = "RECIPE | -e LUA",
  summary = "Write a labelled grid over seeds, parameters or both",
  details = "--size is that of each cell (default 256), and the default output is RECIPE_sheet.png. Of several "
    .. "outputs it shows the albedo or else the first, unless --only or --view chooses.",
  arguments = { 0, 1 },
  flags = flags.with_recipe {
    { name = "seeds", value = "A..B", read = read_seeds, doc = "Vary the seed over a range or a list (default 0..8)" },
    {
      name = "sweep", value = "NAME=A..B", read = read_sweep,
      doc = "Vary a parameter over A..B, over a list A,B,C, or as NAME alone over its whole range",
    },
    { name = "steps", type = "integer", value = "N", min = 2, max = 1024, doc = "Values in a sweep (default 5)" },
    { name = "columns", type = "integer", value = "N", min = 1, max = 1024, doc = "Cells in each row" },
    "output", "format", "bits", "size", "seed", "tile", "only", "view", "samples", "frames", "frame", "compress",
    "quality", "threads", "isa", "buffer_budget", "quiet", "json",
  },
  run = function(options, arguments)
    check(options)
    local written = require("mottle.sheet").write(flags.recipe(options, arguments), options)
    require("mottle.cli.console").report(written, options)
  end,
}
