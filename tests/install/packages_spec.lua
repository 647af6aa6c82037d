-- Installs from a fresh clone in each supported way, deletes the clone, and uses what was installed.
local t = require "spec"

local function sh(line, folder) return t.succeeds(t.shell(line, folder)) end

-- The tree as it stands, committed or not, cloned from a git URL.
local function clone()
  local top = t.tempdir()
  local list = "find . \\( -path ./.git -o -path './build*' -o -name node_modules \\) -prune -o -type f -print"
  sh(("mkdir %s/origin && %s | tar -cf - -T - | tar -xf - -C %s/origin"):format(top, list, top), t.root)
  sh("git init -q && git add . && git -c user.name=test -c user.email=test@localhost commit -qm test", top .. "/origin")
  sh(("git clone -q file://%s/origin clone"):format(top), top)
  return top
end

local function check_use(program, module_folder)
  local folder = t.tempdir()
  sh(t.quote(program) .. " render bricks --size 32", folder)
  t.equal(t.read(folder .. "/bricks_albedo.png"):sub(2, 4), "PNG")
  local script = t.quote 'local m = require "mottle" m.save(m.use "bricks", "lua.png", { size = 32, tile = "xy" })'
  sh(("LUA_CPATH=%s/?.so lua5.4 -e %s"):format(module_folder, script), folder)
  t.ok(t.read(folder .. "/lua_albedo.png") == t.read(folder .. "/bricks_albedo.png"))
end

t.case("a rock, cmake --install and the Debian package work with source and build gone", function()
  local top = clone()
  local jobs = "CMAKE_BUILD_PARALLEL_LEVEL=$(getconf _NPROCESSORS_ONLN) "
  sh(jobs .. "luarocks --lua-version 5.4 --tree ../rocks make scripts/mottle-dev-1.rockspec", top .. "/clone")
  -- The other two reuse the rock's objects, with the folders of a plain build.
  sh("cmake -B build.luarocks -U CMAKE_INSTALL_BINDIR -U MOTTLE_MODULE_DIR .", top .. "/clone")
  sh("cmake --install build.luarocks --prefix ../prefix", top .. "/clone")
  sh("cpack --config build.luarocks/CPackConfig.cmake && mv mottle_*.deb ../mottle.deb", top .. "/clone")
  sh("rm -rf origin clone && dpkg-deb --extract mottle.deb root", top)

  check_use(top .. "/rocks/bin/mottle", top .. "/rocks/lib/lua/5.4")
  for _, prefix in ipairs { top .. "/prefix", top .. "/root/usr" } do
    check_use(prefix .. "/bin/mottle", prefix .. "/lib/lua/5.4")
    t.contains(t.read(prefix .. "/share/man/man1/mottle.1"), ".TH MOTTLE")
    t.contains(t.read(prefix .. "/share/bash-completion/completions/mottle"), "--engine")
    t.contains(t.read(prefix .. "/share/doc/mottle/copyright"), "MIT License")
  end

  local depends = " " .. sh("dpkg-deb --field mottle.deb Depends", top)
  for library in sh("objdump -p root/usr/bin/mottle", top):gmatch("NEEDED%s+(%S+)") do
    local package = sh("dpkg-query --search '*-linux-gnu/" .. library .. "'"):match("^[^:]+")
    t.ok(depends:find("[ ,]" .. package:gsub("%p", "%%%0") .. "[%s,]"), package .. " in" .. depends)
  end
end)
