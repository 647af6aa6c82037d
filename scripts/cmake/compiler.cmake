# Compiler settings, and how a folder of src/ becomes a library.

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Threads REQUIRED)
include_directories(src)
add_compile_definitions(_GNU_SOURCE)
add_compile_options(-Wall -Wextra -Wshadow -Wvla -Wstrict-prototypes)
# Pixels are the same on every machine only if the compiler fuses and reorders nothing.
add_compile_options(-ffp-contract=off -fno-math-errno)
# Kernels view one buffer as vectors of floats and of integers.
add_compile_options(-fno-strict-aliasing)

if(MOTTLE_WERROR)
    add_compile_options(-Werror)
endif()
if(MOTTLE_SANITIZE)
    add_compile_options(-g -fno-omit-frame-pointer -fno-sanitize-recover=all
                        -fsanitize=${MOTTLE_SANITIZE})
    add_compile_definitions(MOTTLE_SANITIZED)
    add_link_options(-fsanitize=${MOTTLE_SANITIZE})
endif()

set(MOTTLE_ISAS baseline)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    list(APPEND MOTTLE_ISAS avx2 avx512)
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
    list(APPEND MOTTLE_ISAS neon)
endif()
set(MOTTLE_FLAGS_avx2 -DSIMD_AVX2 -mavx2 -mfma)
set(MOTTLE_FLAGS_avx512 -DSIMD_AVX512 -mavx512f -mavx512dq -mavx512bw -mavx512vl -mfma)
set(MOTTLE_FLAGS_neon -DSIMD_NEON)

# Makes a static library of the named folders of src/. Each *.simd.c is compiled once per
# instruction set.
function(mottle_objects name)
    list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/src/\\1/*.c" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE plain CONFIGURE_DEPENDS ${patterns})
    set(kernels ${plain})
    list(FILTER plain EXCLUDE REGEX "\\.simd\\.c$")
    list(FILTER plain EXCLUDE REGEX "/src/lua/module\\.c$") # mottle.so's own
    list(FILTER kernels INCLUDE REGEX "\\.simd\\.c$")
    add_library(${name} STATIC ${plain})
    if(NOT kernels)
        return()
    endif()
    foreach(isa IN LISTS MOTTLE_ISAS)
        add_library(${name}_${isa} OBJECT ${kernels})
        target_compile_options(${name}_${isa} PRIVATE ${MOTTLE_FLAGS_${isa}})
        target_sources(${name} PRIVATE $<TARGET_OBJECTS:${name}_${isa}>)
    endforeach()
endfunction()
