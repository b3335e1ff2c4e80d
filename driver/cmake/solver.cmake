# One object that holds the solver with private copies of isl and GMP. Nothing that links it needs
# either library, or can clash with a host's copy. Their calls that allocate, print or end the
# process go to the solver instead: see passes/analysis/dependence/solver.c.
add_library(clopt_solver OBJECT passes/analysis/dependence/solver.c)
target_include_directories(clopt_solver PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(clopt_solver SYSTEM PRIVATE ${CLOPT_ISL_HEADERS})
set_target_properties(clopt_solver PROPERTIES INTERPROCEDURAL_OPTIMIZATION OFF)
target_compile_options(clopt_solver PRIVATE -fno-lto)

set(redirections)
foreach(name malloc calloc realloc strdup free)
  list(APPEND redirections --wrap=${name} --defsym=__wrap_${name}=solver_${name})
endforeach()
foreach(name abort exit raise __assert_fail stderr stdout printf __printf_chk fprintf __fprintf_chk
             puts fputs putchar fputc fwrite fflush)
  list(APPEND redirections --wrap=${name} --defsym=__wrap_${name}=solver_give_up)
endforeach()

set(solver_object ${PROJECT_BINARY_DIR}/solver${CMAKE_C_OUTPUT_EXTENSION})
add_custom_command(
  OUTPUT ${solver_object}
  COMMAND ${CMAKE_LINKER} -r ${redirections} -o ${solver_object} $<TARGET_OBJECTS:clopt_solver>
          ${CLOPT_ISL_ARCHIVE} ${CLOPT_GMP_ARCHIVE}
  COMMAND ${CMAKE_OBJCOPY} --keep-global-symbol=solver_refutes ${solver_object}
  DEPENDS clopt_solver $<TARGET_OBJECTS:clopt_solver> ${CLOPT_ISL_ARCHIVE} ${CLOPT_GMP_ARCHIVE}
  VERBATIM)
target_sources(clopt_core PRIVATE ${solver_object})
