# The programs that run.lua starts.

add_executable(bench_measure measure.c)

add_executable(bench_stb stb_peer.c)
target_link_libraries(bench_stb PRIVATE mottle_libraries)

if(PNG_LIBRARY)
    add_executable(bench_libpng libpng_peer.c)
    target_link_libraries(bench_libpng PRIVATE ${PNG_LIBRARY})
endif()
