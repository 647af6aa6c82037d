-- Each filter, narrow and wide, and blur beside libvips.
local bench = require "bench"
local t = require "spec"

local SOURCE = "m.perlin { frequency = 32 }"
local side = bench.scaled(2048)

local function evaluate(call)
  return bench.evaluate(bench.field(SOURCE .. call), side, { tile = "xy" }, 0.3)
end

bench.table(
  "Filters of one tiled channel at %d x %d, on all cores, with nothing encoded. The source alone takes %.1f ms.",
  { "Filter", "Reach 2 px, ms", "8 px, ms", "128 px, ms" },
  side, side, evaluate "" * 1e3
)
for _, case in bench.cases {
  { "blur", ":blur(%f)" },
  { "directional_blur", ":directional_blur(%f, 30)" },
  { "slope_blur", ":slope_blur(m.perlin {}, %f)" },
  { "sharpen", ":sharpen(%f)" },
  { "edges", ":edges(%f)" },
  { "dilate", ":dilate(%f)" },
  { "erode", ":erode(%f)" },
  { "distance", ":step(0.7):distance(%f)" },
  { "ao", ":ao { radius = %f }" },
  { "curvature", ":curvature { radius = %f }" },
} do
  local function at(pixels) return evaluate(case[2]:format(pixels / 2048)) * 1e3 end
  bench.row(case[1], at(2), at(8), at(128))
end

-- libvips reads its own uncompressed format; mottle has to make its input.
local folder = t.tempdir()
t.succeeds(t.shell({ "vips", "perlin", "in.v", side, side }, folder))
local vips = bench.process({ "vips", "gaussblur", folder .. "/in.v", "out.v", 8, "--precision", "float" }, 2)
local mottle = bench.render({ "-e", ("%s:blur(8 / 2048)"):format(SOURCE), "--size", side, "-o", "out.r32" }, 2)

bench.table("A float blur of sigma 8 px to an uncompressed file, whole process.", { "Program", "ms", "libvips / this" })
bench.row("vips gaussblur", vips.seconds * 1e3, 1.0)
bench.row("mottle", mottle.seconds * 1e3, vips.seconds / mottle.seconds)
