# A target and not a test, because it fetches Debian packages and takes minutes.
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
add_custom_target(real-kernels
  COMMAND ${CMAKE_COMMAND} -E env PYTHONDONTWRITEBYTECODE=1
          ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/run.py --clopt $<TARGET_FILE:clopt>
          --folder ${PROJECT_BINARY_DIR}/corpus --jobs ${cores}
  DEPENDS clopt
  USES_TERMINAL)
