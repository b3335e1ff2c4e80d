# find_package(clopt): the program clopt::clopt, the libraries clopt::shared and clopt::static, and
# the function clopt_add_kernels().
include("${CMAKE_CURRENT_LIST_DIR}/clopt-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/add_kernels.cmake")
