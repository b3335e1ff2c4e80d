# The package as a wheel has it, made of links: the modules, and this build as their native folder.
set(package ${PROJECT_BINARY_DIR}/python/clopt)
file(REMOVE_RECURSE ${package})
file(MAKE_DIRECTORY ${package})
file(GLOB package_modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/driver/python/clopt/*.py)
foreach(module IN LISTS package_modules)
  cmake_path(GET module FILENAME name)
  file(CREATE_LINK ${module} ${package}/${name} SYMBOLIC)
endforeach()
file(MAKE_DIRECTORY ${package}/native)
foreach(name clopt libclopt.so)
  file(CREATE_LINK ${PROJECT_BINARY_DIR}/${name} ${package}/native/${name} SYMBOLIC)
endforeach()

# Python cannot load a sanitized library. Debian's pyopencl belongs to Debian's interpreter.
if(NOT CLOPT_SANITIZE)
  foreach(name module huge_buffers)
    clopt_add_test(python_${name} ${CMAKE_COMMAND} -E env PYTHONPATH=${PROJECT_BINARY_DIR}/python
                   PYOPENCL_NO_CACHE=1 /usr/bin/python3 tests/python/test_${name}.py)
  endforeach()
endif()
