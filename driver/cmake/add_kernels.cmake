# clopt_add_kernels(<target> SOURCES <file>...
#                   [PASSES <step>... | SCRIPT <file>] [DEFINES <NAME=VALUE>...]
#                   [OPTIONS <option>...] [HEADER] [EMBED])
#
# Rewrites each NAME.cl before <target> is built, into the folder that the target's property
# CLOPT_OUTPUT_DIRECTORY names. HEADER adds NAME_launch.h there, with the launch functions, and EMBED
# adds NAME_source.h, with the text as a C array. Either puts the folder on the include path.

# The functions run with these policies, whatever the host project asks for.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(clopt_add_kernels target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HEADER;EMBED" "SCRIPT" "SOURCES;PASSES;DEFINES;OPTIONS")
  if(NOT TARGET ${target})
    message(FATAL_ERROR "clopt_add_kernels: there is no target '${target}'")
  elseif(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "clopt_add_kernels: unexpected arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT arg_SOURCES)
    message(FATAL_ERROR "clopt_add_kernels: SOURCES is missing")
  elseif(arg_PASSES AND arg_SCRIPT)
    message(FATAL_ERROR "clopt_add_kernels: give PASSES or SCRIPT, not both")
  endif()

  list(TRANSFORM arg_DEFINES PREPEND -D OUTPUT_VARIABLE options)
  list(APPEND options ${arg_OPTIONS})
  if(arg_PASSES)
    list(JOIN arg_PASSES "," pipeline)
    list(APPEND options -p ${pipeline})
  elseif(arg_SCRIPT)
    cmake_path(ABSOLUTE_PATH arg_SCRIPT)
    list(APPEND options --script ${arg_SCRIPT})
  endif()
  if(arg_EMBED)
    list(APPEND options --bundle)
  endif()

  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_kernels)
  file(MAKE_DIRECTORY ${folder})
  set_property(TARGET ${target} PROPERTY CLOPT_OUTPUT_DIRECTORY ${folder})
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    _clopt_add_kernel()
  endforeach()

  get_target_property(type ${target} TYPE)
  if((arg_HEADER OR arg_EMBED) AND type STREQUAL "INTERFACE_LIBRARY")
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${folder}>)
  elseif((arg_HEADER OR arg_EMBED) AND NOT type STREQUAL "UTILITY")
    target_include_directories(${target} PRIVATE ${folder})
  endif()
endfunction()

# Adds the rule for `source`. It reads the variables of clopt_add_kernels().
function(_clopt_add_kernel)
  cmake_path(GET source FILENAME name)
  cmake_path(GET source STEM LAST_ONLY stem)
  string(MAKE_C_IDENTIFIER ${stem} identifier)
  set(step ${target}_clopt_${identifier})
  if(TARGET ${step})
    message(FATAL_ERROR "clopt_add_kernels: '${target}' already has a source named like ${name}")
  endif()

  set(kernel ${folder}/${name})
  set(outputs ${kernel})
  set(embed "")
  if(arg_HEADER)
    list(APPEND outputs ${folder}/${stem}_launch.h)
    list(APPEND options --emit-header ${folder}/${stem}_launch.h)
  endif()
  if(arg_EMBED)
    list(APPEND outputs ${folder}/${stem}_source.h)
    set(embed COMMAND ${CMAKE_COMMAND} -DINPUT=${kernel} -DOUTPUT=${folder}/${stem}_source.h
              -DNAME=${identifier}_source -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.cmake)
  endif()
  add_custom_command(
    OUTPUT ${outputs}
    COMMAND clopt::clopt ${source} ${options} -o ${kernel} -MF ${kernel}.d
    ${embed}
    DEPENDS ${source} ${arg_SCRIPT} clopt::clopt
    DEPFILE ${kernel}.d
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    COMMENT "Optimizing OpenCL source ${name}"
    VERBATIM)
  add_custom_target(${step} DEPENDS ${outputs})
  add_dependencies(${target} ${step})
endfunction()

cmake_policy(POP)
