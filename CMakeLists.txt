cmake_minimum_required(VERSION 3.21)
project(clopt VERSION 0.2.0 LANGUAGES NONE DESCRIPTION "Source-to-source optimizer for OpenCL C")

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "The kind of build" FORCE)
  endif()
endif()

option(CLOPT_WERROR "Treat warnings as errors" OFF)
option(CLOPT_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CLOPT_COVERAGE "Build for gcov" OFF)
option(CLOPT_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CLOPT_INSTALL "Generate the install and packaging rules" ${PROJECT_IS_TOP_LEVEL})

include(driver/cmake/requirements.cmake)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_definitions(_XOPEN_SOURCE=700)
# Constants are folded with the host's arithmetic, which must round after every operation.
add_compile_options(-ffp-contract=off -fno-fast-math)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wvla)
if(CLOPT_WERROR)
  add_compile_options(-Werror)
endif()
if(CLOPT_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(CLOPT_COVERAGE)
  add_compile_options(--coverage)
  add_link_options(--coverage LINKER:--exclude-libs,libgcov.a)
endif()

set(generated ${PROJECT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
flex_target(scanner frontend/preprocess/scanner.l ${generated}/scanner.c)
bison_target(grammar frontend/syntax/grammar.y ${generated}/grammar.c
             DEFINES_FILE ${generated}/grammar.h)
set_source_files_properties(${BISON_grammar_OUTPUT_SOURCE} PROPERTIES COMPILE_OPTIONS -w)
# Unoptimized, the scanner would keep flex's unused error handler, and the library its exit().
set_source_files_properties(${FLEX_scanner_OUTPUTS} PROPERTIES COMPILE_OPTIONS "-w;-O2")

# The program, the library and the unit tests each take what they need from this archive.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS frontend/*.c passes/*.c backend/*.c driver/*.c)
list(FILTER sources EXCLUDE REGEX "/driver/(cli/main|library/library|layer/[^/]*)\\.c$")
list(FILTER sources EXCLUDE REGEX "/passes/analysis/dependence/solver\\.c$")
add_library(clopt_core STATIC ${sources} ${FLEX_scanner_OUTPUTS} ${BISON_grammar_OUTPUTS})
target_include_directories(clopt_core PUBLIC ${PROJECT_SOURCE_DIR} ${generated})
target_include_directories(clopt_core SYSTEM PUBLIC ${CLOPT_JANSSON_HEADERS}
                           ${CLOPT_UTHASH_HEADERS} ${CLOPT_OPENCL_HEADERS})
target_compile_definitions(clopt_core INTERFACE CLOPT_VERSION="${PROJECT_VERSION}")
target_link_libraries(clopt_core PUBLIC ${CLOPT_JANSSON_LIBRARY} m Threads::Threads
                      ${CMAKE_DL_LIBS})

add_executable(clopt driver/cli/main.c)
target_link_libraries(clopt PRIVATE clopt_core)
add_executable(clopt::clopt ALIAS clopt)

include(driver/cmake/solver.cmake)
include(driver/cmake/library.cmake)
include(driver/cmake/layer.cmake)
include(driver/cmake/add_kernels.cmake)
if(CLOPT_INSTALL)
  include(driver/cmake/install.cmake)
endif()
if(SKBUILD AND PROJECT_IS_TOP_LEVEL)
  include(driver/cmake/wheel.cmake)
endif()
if(CLOPT_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
