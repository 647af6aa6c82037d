# One test per cmocka program and per Lua spec.

find_library(CMOCKA_LIBRARY cmocka)
find_library(PNG_LIBRARY png)
if(CMOCKA_LIBRARY AND PNG_LIBRARY)
    file(GLOB units CONFIGURE_DEPENDS unit/*.c)
    foreach(source IN LISTS units)
        get_filename_component(name ${source} NAME_WE)
        add_executable(unit_${name} ${source})
        target_include_directories(unit_${name} PRIVATE .)
        target_link_libraries(unit_${name} PRIVATE mottle_image ${CMOCKA_LIBRARY} ${PNG_LIBRARY})
        add_test(NAME unit/${name} COMMAND unit_${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    endforeach()
else()
    message(STATUS "cmocka or libpng was not found, so the C unit tests are left out")
endif()

file(GLOB specs CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_spec.lua)
foreach(spec IN LISTS specs)
    string(REGEX REPLACE "_spec\\.lua$" "" name ${spec})
    add_test(NAME ${name} COMMAND mottle run tests/run.lua tests/${spec}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT MOTTLE_SANITIZE=${MOTTLE_SANITIZE})
endforeach()

# Debian does not package the language server. .ci/run installs it.
find_program(LUA_LANGUAGE_SERVER lua-language-server)
if(NOT LUA_LANGUAGE_SERVER)
    set_tests_properties(editor/stubs PROPERTIES DISABLED ON)
endif()

add_subdirectory(bench)

# The command again, with allocations that can be made to fail. Only Linux's linkers wrap symbols.
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    add_executable(mottle_failing_memory ../src/cli/main.c faults/failing_memory.c)
    target_link_libraries(mottle_failing_memory PRIVATE mottle_lua ${LUA_LIBRARIES})
    foreach(function malloc calloc realloc aligned_alloc posix_memalign strdup lua_newstate)
        target_link_options(mottle_failing_memory PRIVATE LINKER:--wrap=${function})
    endforeach()
else()
    set_tests_properties(faults/allocation install/packages PROPERTIES DISABLED ON)
endif()

# Without libFuzzer the target is only compiled, so that it cannot rot.
add_library(fuzz_target OBJECT fuzz/target.c)
target_compile_definitions(fuzz_target PRIVATE DRIVER="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/drive.lua")
target_link_libraries(fuzz_target PUBLIC mottle_lua ${LUA_LIBRARIES})
if(CMAKE_C_COMPILER_ID STREQUAL Clang AND MOTTLE_SANITIZE MATCHES address)
    add_executable(mottle_fuzz)
    target_link_libraries(mottle_fuzz PRIVATE fuzz_target)
    target_link_options(mottle_fuzz PRIVATE -fsanitize=fuzzer)
    add_test(NAME fuzz/brief COMMAND mottle_fuzz -seed=1 -runs=3000 -len_control=0 -max_len=100)
endif()
