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

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/bench/CMakeLists.txt)
    add_subdirectory(bench)
endif()
