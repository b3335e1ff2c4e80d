# What scikit-build-core puts into the Python package, beside the modules of driver/python. A wheel
# holds no symbolic links, so the library goes by its plain name.
install(TARGETS clopt clopt_layer DESTINATION clopt/native)
install(FILES $<TARGET_FILE:clopt_shared> DESTINATION clopt/native RENAME libclopt.so)
