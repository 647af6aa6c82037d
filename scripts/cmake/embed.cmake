# Generates the C that lists the native modules and holds scripts/mottle and scripts/recipes.

set(generated ${PROJECT_BINARY_DIR}/generated)
set(MOTTLE_GENERATED_SOURCES ${generated}/native_modules.c ${generated}/embedded_files.c)

file(GLOB modules CONFIGURE_DEPENDS src/lua/modules/*.c)
list(FILTER modules EXCLUDE REGEX "\\.simd\\.c$")
list(TRANSFORM modules REPLACE ".*/(.+)\\.c$" "\\1")
set(declarations "")
set(entries "")
foreach(name IN LISTS modules)
    string(APPEND declarations "int mottle_open_${name}(lua_State *L);\n")
    string(APPEND entries "    {\"mottle.native.${name}\", mottle_open_${name}},\n")
endforeach()
file(CONFIGURE OUTPUT ${generated}/native_modules.c CONTENT [[
#include "lua/embedded.h"
${declarations}
const luaL_Reg native_modules[] = {
${entries}    {NULL, NULL},
};
]])

file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/scripts
     scripts/mottle/* scripts/recipes/*)
list(FILTER files EXCLUDE REGEX "/\\.|~$") # editors' scratch files
list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/scripts/ OUTPUT_VARIABLE paths)
# Make notices a deleted file only through this list.
file(CONFIGURE OUTPUT ${generated}/embedded_files.txt CONTENT "${files}")
add_custom_command(
    OUTPUT ${generated}/embedded_files.c
    COMMAND ${LUA_PROGRAM} cmake/embed.lua ${generated}/embedded_files.c ${files}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/scripts
    DEPENDS ${paths} scripts/cmake/embed.lua ${generated}/embedded_files.txt
    COMMENT "Embedding the Lua library and the built-in recipes"
    VERBATIM)
