# One test for each Check suite under unit/, each Python module under cli/, and each folder of cases.
# Any other folder here with a CMakeLists.txt adds its own.
find_package(Python3 3.9 COMPONENTS Interpreter)
find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(CHECK IMPORTED_TARGET check)
endif()
if(NOT CHECK_FOUND OR NOT Python3_FOUND)
  # The program still builds, but the suite must not seem to pass.
  message(WARNING "The tests need Check, pkg-config and Python; ./dev test installs them.")
  add_test(NAME test_tools_are_installed COMMAND ${CMAKE_COMMAND} -E false)
  return()
endif()

set(CLOPT_POCL_CACHE ${PROJECT_BINARY_DIR}/pocl-cache CACHE PATH
    "Where the tests keep compiled kernels, unless POCL_CACHE_DIR is set")
if(DEFINED ENV{POCL_CACHE_DIR})
  set(CLOPT_POCL_CACHE $ENV{POCL_CACHE_DIR})
endif()
set(environment CLOPT=$<TARGET_FILE:clopt> POCL_CACHE_DIR=${CLOPT_POCL_CACHE}
    PYTHONDONTWRITEBYTECODE=1 CK_DEFAULT_TIMEOUT=120)
# Most of the suite's time goes into PoCL's compiler, which makes millions of small allocations.
list(APPEND environment GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.tcache_count=65535)
if(CLOPT_SANITIZE)
  # A finding must not look like one of clopt's own exit statuses. PoCL and LLVM never free their
  # state, and LLVM's alternate signal stack makes AddressSanitizer abort when a thread ends.
  # Oclgrind deletes an image as if it were a buffer. GCC 12's guess at the bounds of a loaded
  # library's thread-local data can crash the search for leaks.
  set(tolerant use_sigaltstack=0:allocator_may_return_null=1:new_delete_type_mismatch=0)
  list(APPEND environment CLOPT_SANITIZED=1
       ASAN_OPTIONS=exitcode=99:intercept_tls_get_addr=0:${tolerant}
       UBSAN_OPTIONS=exitcode=99:print_stacktrace=1
       LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp:print_suppressions=0)
endif()

if(CLOPT_COVERAGE)
  # The example projects link the instrumented library.
  list(APPEND environment LDFLAGS=--coverage)
endif()

# clopt_add_test(<name> <command>...) runs in the project's root, with the program in $CLOPT.
function(clopt_add_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 3000)
endfunction()

file(GLOB suites CONFIGURE_DEPENDS unit/*_test.c)
foreach(suite IN LISTS suites)
  cmake_path(GET suite STEM name)
  add_executable(${name} ${suite})
  target_link_libraries(${name} PRIVATE clopt_core PkgConfig::CHECK)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  clopt_add_test(${name} ${name})
endforeach()
target_link_libraries(library_test PRIVATE clopt::static -Wl,--wrap=calloc)

file(GLOB modules CONFIGURE_DEPENDS cli/test_*.py)
foreach(module IN LISTS modules)
  cmake_path(GET module STEM name)
  clopt_add_test(${name} ${Python3_EXECUTABLE} -m unittest discover -s tests/cli -p ${name}.py)
endforeach()

file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/testdata
     ../testdata/cases/* )
foreach(folder IN LISTS folders)
  # PoCL takes longer to start than to build a kernel, so a trap's other pipelines share its run.
  clopt_add_test(${folder} ${Python3_EXECUTABLE} tests/run_cases.py --jobs 1 --cross --merges
                 --extend-traps --sample 2 ${folder}/)
  # The longest start first, so that no core idles at the end.
  file(GLOB cases ../testdata/${folder}/*.json)
  list(LENGTH cases count)
  set_tests_properties(${folder} PROPERTIES COST ${count})
endforeach()
set_tests_properties(test_crossed_traps test_generator test_layer PROPERTIES COST 100)

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
