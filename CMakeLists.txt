cmake_minimum_required(VERSION 3.20)
project(mottle VERSION 0.1.0 DESCRIPTION "Lua-scriptable noise compositing" LANGUAGES C)

option(MOTTLE_TESTS "Build the tests and the benchmark" ON)
option(MOTTLE_WERROR "Treat warnings as errors" OFF)
option(MOTTLE_ENGINE_ONLY "Build only the engine, which needs no library (to cross-compile)" OFF)
set(MOTTLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(scripts/cmake/compiler.cmake)

mottle_objects(mottle_engine base simd ops graph compile render)
target_link_libraries(mottle_engine PUBLIC m Threads::Threads)
if(MOTTLE_TESTS)
    enable_testing()
    add_subdirectory(tests/portable)
endif()
if(MOTTLE_ENGINE_ONLY)
    return()
endif()

include(scripts/cmake/dependencies.cmake)

mottle_objects(mottle_image image)
target_link_libraries(mottle_image PUBLIC mottle_engine mottle_libraries)

include(scripts/cmake/embed.cmake)
mottle_objects(mottle_lua lua)
target_sources(mottle_lua PRIVATE ${MOTTLE_GENERATED_SOURCES})
target_include_directories(mottle_lua SYSTEM PUBLIC ${LUA_INCLUDE_DIR})
target_compile_definitions(mottle_lua PRIVATE MOTTLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(mottle_lua PUBLIC mottle_image)

add_executable(mottle src/cli/main.c)
target_link_libraries(mottle PRIVATE mottle_lua ${LUA_LIBRARIES} ${CMAKE_DL_LIBS})
# So that a script under `mottle run` can require C modules.
set_target_properties(mottle PROPERTIES ENABLE_EXPORTS ON)

# The module takes Lua's functions from the interpreter that loads it.
add_library(mottle_module MODULE src/lua/module.c)
set_target_properties(mottle_module PROPERTIES OUTPUT_NAME mottle PREFIX "")
target_link_libraries(mottle_module PRIVATE mottle_lua)
target_link_options(mottle_module PRIVATE $<$<PLATFORM_ID:Darwin>:LINKER:-undefined,dynamic_lookup>)

include(scripts/cmake/install.cmake)

if(MOTTLE_TESTS)
    add_subdirectory(tests)
endif()
