cmake_minimum_required(VERSION 3.20)
project(clopt VERSION 0.1.0 LANGUAGES C)

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
                    -Wmissing-prototypes -Wwrite-strings -Wformat=2 -Wvla -Werror)

find_package(FLEX REQUIRED)
find_package(BISON 3.6 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS frontend/*.c passes/*.c backend/*.c driver/*.c)
list(FILTER sources EXCLUDE REGEX "/main\\.c$")
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
if(EXISTS ${PROJECT_SOURCE_DIR}/frontend/preprocess/scanner.l)
  flex_target(scanner frontend/preprocess/scanner.l ${PROJECT_BINARY_DIR}/generated/scanner.c)
endif()
if(EXISTS ${PROJECT_SOURCE_DIR}/frontend/syntax/grammar.y)
  bison_target(grammar frontend/syntax/grammar.y ${PROJECT_BINARY_DIR}/generated/grammar.c
               DEFINES_FILE ${PROJECT_BINARY_DIR}/generated/grammar.h)
endif()
set_source_files_properties(${FLEX_scanner_OUTPUTS} ${BISON_grammar_OUTPUT_SOURCE}
                            PROPERTIES COMPILE_OPTIONS -w)
add_library(clopt_core STATIC ${sources} ${FLEX_scanner_OUTPUTS} ${BISON_grammar_OUTPUTS})
target_include_directories(clopt_core PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
target_link_libraries(clopt_core PUBLIC jansson m ${CMAKE_DL_LIBS})

enable_testing()
file(GLOB suites CONFIGURE_DEPENDS tests/unit/*_test.c)
foreach(suite ${suites})
  get_filename_component(name ${suite} NAME_WE)
  add_executable(${name} ${suite})
  target_link_libraries(${name} clopt_core PkgConfig::CHECK)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
