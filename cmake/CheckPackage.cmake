# Run by `cpack`, which would otherwise make an incomplete package without a word.

find_program(dependency_finder dpkg-shlibdeps)
if(NOT dependency_finder)
  message(FATAL_ERROR "The package would lack its dependencies. Install dpkg-dev and file.")
endif()
if(CPACK_ORRERY_MISSING_NOTICES)
  message(FATAL_ERROR "The package would lack these notices: ${CPACK_ORRERY_MISSING_NOTICES}")
endif()
