-- A stroke font for labels: printable ASCII, and a box for anything else.
local font = {}

-- A glyph is strokes separated by spaces, and a stroke is points of two characters, x then y.
-- y runs up: descenders end at 0, the baseline is 2, small letters reach 7 and capitals 9; "m" is
-- 5.5 and "n" is 4.5. An x written as a letter (a = 0) makes the point the control point of a
-- quadratic curve, and a curve passes halfway between two control points in a row.
-- stylua: ignore
local GLYPHS = {
  A = "023962 1454", B = "0209 0939f9fm3m0m 3mfmf23202", C = "58e939a9a232e253", D = "0209 0929f9f22202",
  E = "49090242 0m3m", F = "490902 0m3m", G = "58e939a9a232f25535", H = "0902 5952 0m5m", I = "0902",
  J = "3934d2a203", K = "0902 5904 2652", L = "090242", M = "0209346962", N = "02095259",
  O = "39g9g2a2a939", P = "020939f9f53505", Q = "39g9g2a2a939 4461", R = "020939f9f53505 3552",
  S = "58f939a9a6f5f222a203", T = "0969 3932", U = "0905a2f25559", V = "093269", W = "0922486289",
  X = "0952 5902", Y = "093569 3532", Z = "09590252",
  a = "1727e74542 4525a5a222d243", b = "0902 06b727e7e222b203", c = "46d727a7a222d243",
  d = "4942 46d727a7a222d243", e = "0n4ne727a7a22232", f = "1217b939 0737",
  g = "4742e02010 46d727a7a222d243", h = "0902 06b727e74542", i = "0207 09", j = "1711b000 19",
  k = "0902 4704 1542", l = "0903a212", m = "0702 06b7d73532 35d7g76562", n = "0702 06b727e74542",
  o = "27e7e2a2a727", p = "0700 06b727e7e222b203", q = "4740 46d727a7a222d243", r = "0702 05a72737",
  s = "46e727a7a5e4e222a203", t = "1913b22232 0737", u = "0704a222d243 4742", v = "072247",
  w = "0712365267", x = "0742 4702", y = "0722 4722b000", z = "07470242",
  ["0"] = "29e94me222a20ma929", ["1"] = "072922 0242", ["2"] = "08b929e9e60242",
  ["3"] = "08b929e9em2m1m 2meme222b203", ["4"] = "32390444", ["5"] = "49090626e6e222b203",
  ["6"] = "39a905a222e2e626b605", ["7"] = "094912", ["8"] = "2mama929e9em2mama222e2em2m",
  ["9"] = "12e246e929a9a525d546",
  ["!"] = "0904 02", ['"'] = "0907 2927", ["#"] = "1229 3249 0757 0454", ["$"] = "47e828a8a6e5e323a304 2921",
  ["%"] = "0259 19c9c7a7a919 44f4f2d2d444", ["&"] = "52b6a9d9d7a5a2d255", ["'"] = "0907",
  ["("] = "29a7a321", [")"] = "09c7c301", ["*"] = "2824 0745 4705", ["+"] = "2723 0545", [","] = "1301",
  ["-"] = "0535", ["."] = "02", ["/"] = "0139", [":"] = "02 06", [";"] = "1301 16", ["<"] = "470543",
  ["="] = "0646 0444", [">"] = "074503", ["?"] = "08b929e9e7c624 22", ["@"] = "46b7b3d346e3g3g9a9a141",
  ["["] = "29090121", ["\\"] = "0931", ["]"] = "09292101", ["^"] = "062946", ["_"] = "0141",
  ["`"] = "0918", ["{"] = "29b9b505b5b121", ["|"] = "0900", ["}"] = "09b9b525b5b101", ["~"] = "05b7d446",
  [" "] = "", ["×"] = "0743 4703", ["°"] = "19c9c7a7a919",
}
local MISSING = "0209494202"

local BASELINE, CAP_HEIGHT, GAP, SPACE, LINE_HEIGHT = 2, 7, 1.7, 2, 11.5
local CURVE_STEPS = 6
local HALF_STEPS = { m = 5.5, n = 4.5 }

---@param text string
---@return { x: number, y: number, control: boolean }[]
local function read_points(text)
  local points = {}
  for x, y in text:gmatch "(.)(.)" do
    local control = not tonumber(x)
    local column = control and x:byte() - ("a"):byte() or tonumber(x)
    points[#points + 1] = { x = column, y = HALF_STEPS[y] or tonumber(y), control = control }
  end
  return points
end

---@param text string
---@return number[] `{ x, y, x, y, ... }`
local function flatten(text)
  local points, line = read_points(text), {}
  for i, point in ipairs(points) do
    if point.control then
      local after, x0, y0 = points[i + 1], line[#line - 1], line[#line]
      local x1 = after.control and (point.x + after.x) / 2 or after.x
      local y1 = after.control and (point.y + after.y) / 2 or after.y
      for step = 1, CURVE_STEPS do
        local t = step / CURVE_STEPS
        local a, b, c = (1 - t) * (1 - t), 2 * t * (1 - t), t * t
        line[#line + 1] = a * x0 + b * point.x + c * x1
        line[#line + 1] = a * y0 + b * point.y + c * y1
      end
    else
      line[#line + 1] = point.x
      line[#line + 1] = point.y
    end
  end
  return line
end

---@class mottle.Glyph
---@field left number
---@field width number
---@field [integer] number[]

---@type table<string, mottle.Glyph>
local outlines = {}

---The letters from U+00C0 to U+00FF without their accents.
local PLAIN = "AAAAAA CEEEEIIIIDNOOOOO OUUUUY  aaaaaa ceeeeiiii nooooo ouuuuy y"

---@param character string
---@return mottle.Glyph
local function glyph_of(character)
  local at = character:find "^\xc3[\x80-\xbf]$" and character:byte(2) - 0x7f
  local source = GLYPHS[character] or at and GLYPHS[PLAIN:sub(at, at):match "%a"] or MISSING
  if not outlines[source] then
    local glyph, left, right = {}, math.huge, 0
    for stroke in source:gmatch "%S+" do
      local line = flatten(stroke)
      for i = 1, #line, 2 do
        left, right = math.min(left, line[i]), math.max(right, line[i])
      end
      glyph[#glyph + 1] = line
    end
    glyph.left, glyph.width = left, glyph[1] and right - left or SPACE
    outlines[source] = glyph
  end
  return outlines[source]
end

local CHARACTER = "[^\x80-\xbf][\x80-\xbf]*"

---The width of one line of text whose capitals are `size` high.
---@param line string
---@param size number
---@return number
function font.width(line, size)
  local width = -GAP
  for character in line:gmatch(CHARACTER) do
    width = width + glyph_of(character).width + GAP
  end
  return math.max(width, 0) * size / CAP_HEIGHT
end

---Calls `draw` with each polyline of a text that starts at (0, 0) on its first baseline, y down.
---@param text string
---@param size number The height of capitals.
---@param anchor number The share of each line's width that lies left of 0.
---@param draw fun(points: number[], is_dot: boolean)
function font.trace(text, size, anchor, draw)
  local unit, baseline = size / CAP_HEIGHT, BASELINE
  for line in (text .. "\n"):gmatch "(.-)\r?\n" do
    local pen = -anchor * font.width(line, CAP_HEIGHT)
    for character in line:gmatch(CHARACTER) do
      local glyph = glyph_of(character)
      for _, stroke in ipairs(glyph) do
        local points = {}
        for i = 1, #stroke, 2 do
          points[i], points[i + 1] = (pen + stroke[i] - glyph.left) * unit, (baseline - stroke[i + 1]) * unit
        end
        draw(points, #points == 2)
      end
      pen = pen + glyph.width + GAP
    end
    baseline = baseline + LINE_HEIGHT
  end
end

return font
