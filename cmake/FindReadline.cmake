include("${CMAKE_CURRENT_LIST_DIR}/PlainLibrary.cmake")
orrery_find_plain_library(Readline readline/readline.h readline)
