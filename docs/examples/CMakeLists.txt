cmake_minimum_required(VERSION 3.21)
project(clopt_examples LANGUAGES C)

set(CLOPT_GIT_URL "" CACHE STRING "Fetch clopt from here, instead of finding an installed one")
set(CLOPT_GIT_TAG main CACHE STRING "The revision to fetch")
if(CLOPT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(clopt GIT_REPOSITORY ${CLOPT_GIT_URL} GIT_TAG ${CLOPT_GIT_TAG})
  FetchContent_MakeAvailable(clopt)
else()
  find_package(clopt 0.1 REQUIRED)
endif()
find_package(OpenCL REQUIRED)

add_library(run STATIC run.c)
target_link_libraries(run PRIVATE OpenCL::OpenCL)

add_executable(prebuilt prebuilt.c)
target_link_libraries(prebuilt PRIVATE run)
clopt_add_kernels(prebuilt SOURCES brighten.cl SCRIPT brighten.clopt HEADER EMBED)

add_executable(runtime runtime.c)
target_link_libraries(runtime PRIVATE run clopt::static)

add_executable(filter filter.c)
target_link_libraries(filter PRIVATE OpenCL::OpenCL)
