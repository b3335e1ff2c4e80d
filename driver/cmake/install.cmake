# `cmake --install`, and the .deb and the tarball of `cpack`. The installed tree may be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/clopt)
install(TARGETS clopt clopt_shared clopt_static EXPORT clopt-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS clopt_layer DESTINATION ${CMAKE_INSTALL_LIBDIR}/clopt)
install(FILES driver/library/clopt.h TYPE INCLUDE)
install(EXPORT clopt-targets NAMESPACE clopt:: DESTINATION ${package_folder})
write_basic_package_version_file(clopt-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES driver/cmake/clopt-config.cmake driver/cmake/add_kernels.cmake
              driver/cmake/embed.cmake ${PROJECT_BINARY_DIR}/clopt-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(driver/library/clopt.pc.in clopt.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/clopt.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES docs/clopt.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES driver/cli/completion.bash RENAME clopt
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY docs/ TYPE DOC PATTERN clopt.1 EXCLUDE)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The clopt developers")
set(CPACK_PACKAGE_DESCRIPTION "clopt reads OpenCL C and writes faster OpenCL C that a person can
review. It can also verify, time and tune kernels on a device.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "ocl-icd-libopencl1, pocl-opencl-icd | opencl-icd")
set(CPACK_SOURCE_IGNORE_FILES "/\\\\.git/" "/build[^/]*/")
include(CPack)
