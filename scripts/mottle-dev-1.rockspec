-- From the top of a clone: luarocks --lua-version 5.4 make scripts/mottle-dev-1.rockspec
rockspec_format = "3.0"
package = "mottle"
version = "dev-1"

source = { url = "git+file://." }

description = {
  summary = "Lua-scriptable noise compositing",
  detailed = "Composes noise, patterns and filters, and writes seamless textures, PBR maps and animations.",
  license = "MIT",
}

dependencies = { "lua == 5.4" }

build = {
  type = "cmake",
  variables = {
    CMAKE_INSTALL_PREFIX = "$(PREFIX)",
    CMAKE_INSTALL_BINDIR = "$(BINDIR)",
    MOTTLE_MODULE_DIR = "$(LIBDIR)",
    MOTTLE_TESTS = "OFF",
  },
}
