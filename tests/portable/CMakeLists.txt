add_executable(digest digest.c)
target_link_libraries(digest PRIVATE mottle_engine)
add_test(NAME portable/digest COMMAND digest)
