# The headers that clopt writes for hosts hold the very text that it evaluates launch rules with.
set(launch_range ${PROJECT_SOURCE_DIR}/passes/framework/launch_range.h)
add_custom_command(
  OUTPUT ${generated}/launch_range_text.h
  COMMAND ${CMAKE_COMMAND} -DINPUT=${launch_range} -DOUTPUT=${generated}/launch_range_text.h
          -DNAME=launch_range_text -P ${PROJECT_SOURCE_DIR}/driver/cmake/embed.cmake
  DEPENDS ${launch_range}
  VERBATIM)
target_sources(clopt_core PRIVATE ${generated}/launch_range_text.h)

# libclopt, shared and static. Both are made from one object that holds just what the API reaches
# and in which every other name is local, so that none can clash with a host's.
add_library(clopt_api OBJECT driver/library/library.c)
target_link_libraries(clopt_api PRIVATE clopt_core)

set(whole ${PROJECT_BINARY_DIR}/clopt${CMAKE_C_OUTPUT_EXTENSION})
add_custom_command(
  OUTPUT ${whole}
  COMMAND ${CMAKE_LINKER} -r -o ${whole} $<TARGET_OBJECTS:clopt_api> $<TARGET_FILE:clopt_core>
  COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${whole}
  DEPENDS clopt_api $<TARGET_OBJECTS:clopt_api> clopt_core
  VERBATIM)
# Under make, two targets that share a generated file would race to build it.
add_custom_target(clopt_whole DEPENDS ${whole})
# A host's link-time optimization would leave no machine code for the steps above.
set_target_properties(clopt_api clopt_core PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
target_compile_options(clopt_core PUBLIC -fno-lto)

foreach(kind SHARED STATIC)
  string(TOLOWER ${kind} name)
  add_library(clopt_${name} ${kind} ${whole})
  add_library(clopt::${name} ALIAS clopt_${name})
  add_dependencies(clopt_${name} clopt_whole)
  set_target_properties(clopt_${name} PROPERTIES OUTPUT_NAME clopt EXPORT_NAME ${name}
                        LINKER_LANGUAGE C)
  target_include_directories(clopt_${name} INTERFACE
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/driver/library>)
  target_link_libraries(clopt_${name} PRIVATE ${CMAKE_DL_LIBS} m -pthread)
endforeach()
set_target_properties(clopt_shared PROPERTIES VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR})
