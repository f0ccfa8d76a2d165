# The Debian package that `cpack` makes. Its library goes in the multiarch folder whatever prefix
# `cmake --install` has, so it has install rules of its own: the component Deb.

set(deb_only COMPONENT Deb EXCLUDE_FROM_ALL)
orrery_install(OrreryDeb "lib/${CMAKE_LIBRARY_ARCHITECTURE}" ${deb_only})

# The notices are those of the very packages that were built against.
set(notices "${PROJECT_BINARY_DIR}/generated/copyright")
file(WRITE "${notices}" "Orrery contains or links the works below. Each notice applies to its own \
work,\nand none states a licence for Orrery.\n")
set(CPACK_ORRERY_MISSING_NOTICES "")

# orrery_add_notice(work use package [pattern of the part to keep])
function(orrery_add_notice work use package)
  set(source "/usr/share/doc/${package}/copyright")
  if(NOT EXISTS "${source}")
    set(CPACK_ORRERY_MISSING_NOTICES ${CPACK_ORRERY_MISSING_NOTICES} "${source}" PARENT_SCOPE)
    return()
  endif()
  file(READ "${source}" text)
  if(ARGN AND text MATCHES "${ARGN}")
    set(text "${CMAKE_MATCH_0}")
  endif()
  file(APPEND "${notices}" "\n==== ${work} (${use}) ====\n\n${text}")
endfunction()

orrery_add_notice(GMP "linked dynamically" libgmp-dev)
orrery_add_notice(utf8proc "linked dynamically" libutf8proc-dev)
orrery_add_notice(fmt "compiled in" libfmt-dev)
orrery_add_notice(robin-map "compiled in" robin-map-dev)
# Boost's file lists every source, in two megabytes, and its licence asks for no notice in a binary.
orrery_add_notice(Boost "compiled in, and Boost.Context linked statically"
  libboost${Boost_VERSION_MAJOR}.${Boost_VERSION_MINOR}-dev
  "License: BSL-1.0\n( [^\n]*\n)+")
if(ORRERY_HAS_NATIVE)
  orrery_add_notice(asmjit "linked statically" libasmjit-dev)
endif()
if(ORRERY_HAS_FORMATS)
  orrery_add_notice(PCRE2 "linked dynamically to the library, and statically to the executable"
    libpcre2-dev)
  orrery_add_notice(nlohmann-json "compiled in" nlohmann-json3-dev)
elseif(TARGET orrery)
  orrery_add_notice(nlohmann-json "compiled into the executable" nlohmann-json3-dev)
endif()
if(TARGET orrery)
  orrery_add_notice(CLI11 "compiled into the executable" libcli11-dev)
  orrery_add_notice("GNU Readline" "linked dynamically to the executable" libreadline-dev)
  orrery_add_notice("libstdc++ and libgcc" "linked statically to the executable" libstdc++6)
endif()
install(FILES "${notices}" DESTINATION "${orrery_documents}" ${deb_only})

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};${PROJECT_NAME};Deb;/")
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/CheckPackage.cmake")
set(CPACK_PACKAGE_NAME orrery)
set(CPACK_PACKAGE_CONTACT "The Orrery project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION interpreters)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
  "The top level, a library for C and C++ with its headers, and example programs.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# So that the package of a host can depend on this one.
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
