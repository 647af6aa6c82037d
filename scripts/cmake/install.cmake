# What `cmake --install` copies, and the Debian package that `cpack` makes of it.

include(GNUInstallDirs)
set(MOTTLE_MODULE_DIR lib/lua/5.4 CACHE STRING "Where mottle.so goes")

install(TARGETS mottle)
install(TARGETS mottle_module DESTINATION ${MOTTLE_MODULE_DIR})
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs examples TYPE DOC)

# Installs what the program prints about itself, which therefore cannot drift from it.
function(mottle_install_output command folder name)
    set(file ${PROJECT_BINARY_DIR}/generated/${name})
    # An earlier installation may have left it owned by root.
    install(CODE "file(REMOVE \"${file}\")
                  execute_process(COMMAND \"$<TARGET_FILE:mottle>\" ${command}
                                  OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${file} DESTINATION ${folder})
endfunction()

mottle_install_output(man ${CMAKE_INSTALL_MANDIR}/man1 mottle.1)
mottle_install_output("completion bash" ${CMAKE_INSTALL_DATADIR}/bash-completion/completions mottle)
mottle_install_output("completion zsh" ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _mottle)
mottle_install_output("completion fish" ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d mottle.fish)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "the mottle authors")
set(CPACK_PACKAGE_DESCRIPTION
    "Composes noise, patterns and filters in short Lua recipes, and writes seamless textures,
PBR maps, height fields, volumes and animations.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "lua5.4, xdg-utils")
include(CPack)
