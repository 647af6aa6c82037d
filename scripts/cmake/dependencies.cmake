# The packaged libraries. scripts/packages.txt names the packages that hold them.

# Linked in, Lua starts and runs faster.
find_library(LUA_LIBRARY NAMES liblua5.4.a)
find_package(Lua 5.4 EXACT REQUIRED)
find_program(LUA_PROGRAM NAMES lua5.4 lua54 lua REQUIRED)

add_library(mottle_libraries INTERFACE)
target_link_options(mottle_libraries INTERFACE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)

# Finds a library by its name and one of its headers, which may lie in a `folder` of its own.
function(mottle_library name header)
    find_library(${name}_LIBRARY NAMES ${name} REQUIRED)
    find_path(${name}_INCLUDE_DIR ${header} PATH_SUFFIXES ${ARGN} REQUIRED)
    target_link_libraries(mottle_libraries INTERFACE ${${name}_LIBRARY})
    target_include_directories(mottle_libraries SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
endfunction()

mottle_library(popt popt.h)
mottle_library(cjson cjson/cJSON.h)
mottle_library(stb stb_image_write.h stb)
mottle_library(isal isa-l/igzip_lib.h)
mottle_library(z zlib.h)
mottle_library(cgif cgif.h)
mottle_library(civetweb civetweb.h)

# Only OpenEXR's C core. Its file name may carry a version, which pkg-config knows.
find_package(PkgConfig REQUIRED)
pkg_check_modules(openexr REQUIRED OpenEXR>=3.1)
target_include_directories(mottle_libraries SYSTEM INTERFACE ${openexr_INCLUDE_DIRS})
pkg_get_variable(openexr_suffix OpenEXR libsuffix)
mottle_library(OpenEXRCore${openexr_suffix} openexr.h OpenEXR)
