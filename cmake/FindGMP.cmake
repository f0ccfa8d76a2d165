include("${CMAKE_CURRENT_LIST_DIR}/PlainLibrary.cmake")
orrery_find_plain_library(GMP gmp.h gmp)
