# The OpenCL layer of `capture` and `run`. It is loaded into other programs, so it needs only libc,
# and its hooks, which have the names of the loader's functions, are bound to its own definitions.
# It is never unloaded, since a driver's threads may still call it.
file(GLOB_RECURSE layer_sources CONFIGURE_DEPENDS driver/layer/*.c)
add_library(clopt_layer MODULE ${layer_sources})
target_include_directories(clopt_layer PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(clopt_layer SYSTEM PRIVATE ${CLOPT_JANSSON_HEADERS}
                           ${CLOPT_UTHASH_HEADERS} ${CLOPT_OPENCL_HEADERS})
target_link_libraries(clopt_layer PRIVATE Threads::Threads ${CMAKE_DL_LIBS})
target_link_options(clopt_layer PRIVATE LINKER:-Bsymbolic LINKER:-z,nodelete)
add_dependencies(clopt clopt_layer)

# The command looks beside itself, and then where the layer is installed.
include(GNUInstallDirs)
file(RELATIVE_PATH layer_from_command ${CMAKE_INSTALL_FULL_BINDIR}
     ${CMAKE_INSTALL_FULL_LIBDIR}/clopt)
set_source_files_properties(driver/session/environment.c PROPERTIES COMPILE_DEFINITIONS
                            CLOPT_LAYER_FOLDER="${layer_from_command}")
