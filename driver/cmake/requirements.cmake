# Finds what the build needs. Whatever is missing is named in one message, by its Debian package,
# since `pip install` shows little else of a failed build.
include(CheckLanguage)
set(missing_packages)

macro(clopt_require found package)
  if(NOT ${found})
    list(APPEND missing_packages ${package})
  endif()
endmacro()

check_language(C)
clopt_require(CMAKE_C_COMPILER gcc)
if(CMAKE_C_COMPILER)
  enable_language(C)
  find_package(Threads REQUIRED)
endif()

find_package(FLEX)
clopt_require(FLEX_FOUND flex)
find_package(BISON 3.6)
clopt_require(BISON_FOUND bison)

# A wheel must not depend on the machine that built it.
if(SKBUILD AND PROJECT_IS_TOP_LEVEL)
  find_library(CLOPT_JANSSON_LIBRARY libjansson.a)
else()
  find_library(CLOPT_JANSSON_LIBRARY jansson)
endif()
clopt_require(CLOPT_JANSSON_LIBRARY libjansson-dev)
find_path(CLOPT_JANSSON_HEADERS jansson.h)
clopt_require(CLOPT_JANSSON_HEADERS libjansson-dev)
find_path(CLOPT_UTHASH_HEADERS uthash.h)
clopt_require(CLOPT_UTHASH_HEADERS uthash-dev)
find_library(CLOPT_ISL_ARCHIVE libisl.a)
clopt_require(CLOPT_ISL_ARCHIVE libisl-dev)
find_path(CLOPT_ISL_HEADERS isl/set.h)
clopt_require(CLOPT_ISL_HEADERS libisl-dev)
find_library(CLOPT_GMP_ARCHIVE libgmp.a)
clopt_require(CLOPT_GMP_ARCHIVE libgmp-dev)
# Only the headers: the loader is opened at run time.
find_path(CLOPT_OPENCL_HEADERS CL/cl_layer.h)
clopt_require(CLOPT_OPENCL_HEADERS opencl-c-headers)

if(missing_packages)
  list(REMOVE_DUPLICATES missing_packages)
  list(JOIN missing_packages " " missing_packages)
  message(FATAL_ERROR "Building clopt needs these packages, or your system's equivalents:\n"
                      "  apt-get install ${missing_packages}\n")
endif()
