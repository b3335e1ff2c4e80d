# run.py compiles this file itself. It is built here only so that warnings and the linter see it.
add_library(generator_runtime OBJECT native_runtime.c)
