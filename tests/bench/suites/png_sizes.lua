-- How large PNG files come out, beside libpng's defaults on the same pixels.
local bench = require "bench"
local workloads = require "workloads"

local side = bench.scaled(1024)

bench.table(
  "PNG at %d x %d. The bound is 1.2 times libpng's size plus 1%% of the raw size. mottle's times are the whole "
    .. "process on one thread, and libpng's are its encoding alone.",
  { "Picture", "libpng, kB", "Fast / libpng", "Fast / bound", "Small / libpng", "Fast, ms", "Small, ms", "libpng, ms" },
  side, side
)
for _, case in bench.cases {
  { "flat", "-e", 'm.color "#4080c0"' },
  { "gradient", "-e", "m.rgb(m.x, m.y, m.x * m.y)" },
  { "checker", "-e", "m.checker {}" },
  { "waves", "-e", 'm.wave { frequency = 12 }:rotate(20):ramp { "#203060", "#f0d090" }' },
  { "cells", "-e", 'm.voronoi { frequency = 24 }.hash:ramp { "#203060", "#f0d090" }' },
  { "smooth noise", "-e", "m.perlin {}" },
  { "three fBMs", "-e", workloads.three_fbms },
  { "16-bit fBM", "-e", workloads.fbm, "--bits", 16 },
  { "white noise", "-e", "m.white { frequency = 4096 }" },
  { "marble", bench.example "marble" },
  { "wood", bench.example "wood" },
  { "bricks, albedo", "bricks", "--only", "albedo" },
  { "bricks, normal", "bricks", "--only", "normal" },
  { "fabric, height", "fabric", "--only", "height" },
} do
  local function render(effort, inspect)
    local words = { "--size", side, "--threads", 1, "--compress", effort, "-o", "out.png", table.unpack(case, 2) }
    return bench.render(words, 0.3, inspect)
  end
  local fast, peer = render("fast", function(folder)
    return { bench.numbers(require("spec").quote(bench.program "libpng") .. " *.png", folder) }
  end)
  local small, bytes, seconds, raw = render "small", table.unpack(peer)
  bench.row(case[1], bytes / 1e3, fast.bytes / bytes, fast.bytes / (1.2 * bytes + 0.01 * raw), small.bytes / bytes,
    fast.seconds * 1e3, small.seconds * 1e3, seconds * 1e3)
end
