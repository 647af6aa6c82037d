-- A failed render loses nothing and leaves nothing.
local p = require "pictures"
local t = require "spec"

local MOTTLE = t.quote(t.binary)
local SET = "{ a = m.color '#fff', b = m.white { frequency = 4096 } }"
local SLOW = "render -e '{ a = m.perlin {}:fbm { octaves = 12 }, b = m.x }' --size 2048 --frames 5000 -o old.apng"

local function folder_with(...)
  local folder = t.tempdir()
  for _, name in ipairs { ... } do t.write(folder .. "/" .. name, "precious") end
  return folder
end

local function assert_untouched(folder, ...)
  t.equal(t.list(folder), { ... })
  for _, name in ipairs { ... } do t.equal(t.read(folder .. "/" .. name), "precious", name) end
end

t.case("a script error in a late frame keeps the old frames, and removes new folders", function()
  local folder = folder_with("old_0000.png")
  local recipe = "function(frame) assert(frame < 2, 'late') return m.x end"
  t.fails(p.try(folder, recipe, "--size 8 --frames 3 -o old.png"), 1, "late")
  t.fails(p.try(folder, recipe, "--size 8 --frames 3 -o new/deeper/a.png"), 1, "late")
  assert_untouched(folder, "old_0000.png")
end)

t.case("so does a script that is stopped by the time limit", function()
  local folder = folder_with("old.gif")
  local recipe = "function(frame) while frame > 0 do ('a'):rep(40):find(('a*'):rep(40) .. 'b') end return m.x end"
  t.fails(p.try(folder, recipe, "--size 8 --frames 2 --time-limit 0.2 -o old.gif"), 1, "limit")
  assert_untouched(folder, "old.gif")
end)

t.case("a file-size limit that only one map passes keeps the whole set, in every format", function()
  for _, format in ipairs { "png", "apng", "gif", "jpg", "tga", "bmp", "hdr", "exr", "r16" } do
    local a, b = "old_a." .. format, "old_b." .. format
    local folder = folder_with(a, b)
    local command = ("ulimit -f 40; %s render -e %s --size 300 -o old.%s"):format(MOTTLE, t.quote(SET), format)
    t.fails(t.shell(command, folder), 1, "File too large")
    assert_untouched(folder, a, b)
  end
end)

t.case("a full disk is reported, however small the file", function()
  if not t.exists("/dev/full") then return end
  for _, format in ipairs { "png", "apng", "gif", "jpg", "tga", "bmp", "hdr", "exr", "obj", "r32" } do
    for _, size in ipairs { 2, 300 } do
      t.fails(p.try(".", "m.white { frequency = 300 }", ("--size %d --format %s -o /dev/full"):format(size, format)),
        1, "/dev/full: No space left")
    end
  end
end)

t.case("a closed pipe is a failure", function()
  local result = t.shell(("{ %s render -e m.x --format r32 -o -; echo status $? >&2; } | head -c 1"):format(MOTTLE))
  t.contains(result.stderr, "standard output: Broken pipe\nstatus 1")
end)

t.case("signals keep the old files, and only SIGKILL leaves temporary ones", function()
  for signal, number in pairs { INT = 2, TERM = 15, HUP = 1, KILL = 9 } do
    local folder = folder_with("old_a.apng", "old_b.apng")
    -- The shell becomes mottle, as a job in the background would ignore SIGINT.
    local script = "(until [ $(ls -A | wc -l) = 4 ]; do sleep 0.01; done; kill -%s $$) & exec %s %s"
    local result = t.shell({ "env", "--default-signal", "sh", "-c", script:format(signal, MOTTLE, SLOW) }, folder)
    t.equal(result.status, 128 + number, signal)
    if signal == "KILL" then t.shell("rm .mottle-*.tmp", folder) end
    assert_untouched(folder, "old_a.apng", "old_b.apng")
  end
end)

t.case("a folder in the way of one map keeps the others", function()
  local folder = folder_with("old_a.png", "old_b.png/inside")
  t.fails(p.try(folder, SET, "--size 8 -o old.png"), 1, "old_b.png: Is a directory")
  t.equal(t.list(folder), { "old_a.png", "old_b.png" })
  t.equal(t.read(folder .. "/old_a.png"), "precious")
end)

t.case("no output replaces the recipe, a module or an image, under any name", function()
  local folder = t.tempdir()
  p.render(folder, "m.x", "--size 4 -o in_a.png")
  t.write(folder .. "/helper.lua", "return 1")
  t.write(folder .. "/r.lua", 'local m = require "mottle" return m.image "in_a.png" * require "helper"')
  t.succeeds(t.shell("ln -s r.lua link.png && ln in_a.png hard.png && cp -a . ../before", folder))
  for _, path in ipairs { "r.lua", "./helper.lua", "in_a.png", "link.png", "hard.png", "new/../in_a.png" } do
    local result = t.mottle("render r.lua --size 8 --format png -o " .. path, folder)
    t.fails(result, 1, "would overwrite the input")
  end
  t.fails(p.try(folder, "{ a = m.image 'in_a.png' }", "-o in.png"), 1, "would overwrite the input")
  t.succeeds(t.shell("diff -r . ../before", folder))
end)

t.case("links, pipes and /dev/null are written through, and permissions stay", function()
  local folder = folder_with("real/a.png")
  local expected = p.render(folder, "m.x", "--size 8 -o -")
  t.succeeds(t.shell("chmod 640 real/a.png && ln -s real/a.png a.png && ln -s real/b.png b.png && mkfifo pipe", folder))
  p.render(folder, "m.x", "--size 8 -o a.png")
  p.render(folder, "m.x", "--size 8 -o b.png")
  t.equal(p.render(folder, "m.x", "--size 8 -o pipe & cat pipe"), expected)
  t.equal(p.render(folder, "m.x", "--size 8 -o /dev/stdout"), expected)
  p.render(folder, SET, "--size 8 --frames 2 -o /dev/null")
  t.succeeds(t.shell("test -L a.png -a -L b.png -a -p pipe -a -c /dev/null -a ! -e /dev/null_a_0000.png", folder))
  t.equal({ t.read(folder .. "/real/a.png"), t.read(folder .. "/real/b.png") }, { expected, expected })
  t.contains(t.shell("ls -l real/a.png", folder).stdout, "-rw-r-----")
  p.render(folder, "m.x", "--size 8 -o c.png; touch d")
  t.equal(t.shell("ls -l c.png", folder).stdout:sub(1, 10), t.shell("ls -l d", folder).stdout:sub(1, 10))
end)

t.case("a recipe's names cannot lead out of the output's folder", function()
  local folder = folder_with("outside")
  t.succeeds(t.shell("mkdir -p out/a_x && ln -s ../outside out/a_link.png && ln -s ../outside out/mottle.png", folder))
  for _, name in ipairs { "x/../../outside", "/tmp/x", "..", "x\\\\y", "", "x\\0", "x\\n" } do
    t.fails(p.try(folder, ('{ ["%s"] = m.x }'):format(name), "--size 2 -o out/a.png"), 1, "cannot name an output")
  end
  t.fails(p.try(folder, "{ link = m.x }", "--size 2 -o out/a.png"), 1, "leads out of its folder")
  t.fails(p.try(folder .. "/out", "m.x", "--size 2"), 1, "leads out of its folder")
  t.fails(p.try(folder, "{ x = m.x, X = m.y }", "--size 2 -o out/a.png"), 1, "would be one file")
  t.equal(t.read(folder .. "/outside"), "precious")
  t.equal(t.list(folder .. "/out"), { "a_link.png", "a_x", "mottle.png" })
end)
