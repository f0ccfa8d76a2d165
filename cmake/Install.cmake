# What a host needs: the shared library, `cmake --install`, find_package, pkg-config and a .deb.
#
# Orrery::orrery is the static library inside a build, and the shared one once installed. That way
# a host of the installed package needs none of Orrery's dependencies to compile or link.

option(ORRERY_INSTALL "Build the shared library, and add install rules" ${PROJECT_IS_TOP_LEVEL})

# A host writes <orrery.hpp> however it got the library.
target_include_directories(orrery_api INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/api>")

# orrery_link_shared(target exports): for a shared object that has the engine inside it, and shows
# only what the linker's version script `exports` names.
function(orrery_link_shared target exports)
  target_link_options(${target} PRIVATE "LINKER:--version-script=${exports}")
  set_target_properties(${target} PROPERTIES LINK_DEPENDS "${exports}")
  if(ORRERY_HAS_NATIVE)
    target_sources(${target} PRIVATE "${Orrery_SOURCE_DIR}/cmake/local_stderr.cpp")
    target_link_options(${target} PRIVATE LINKER:--wrap=stderr)
  endif()
endfunction()

if(NOT ORRERY_INSTALL)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_library(orrery_shared SHARED $<TARGET_OBJECTS:orrery_api>)
target_compile_features(orrery_shared INTERFACE cxx_std_20)
target_include_directories(orrery_shared INTERFACE
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/api>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
target_link_libraries(orrery_shared PRIVATE orrery_builtins Boost::context fmt::fmt
  $<TARGET_NAME_IF_EXISTS:orrery_cluster>)
orrery_link_shared(orrery_shared "${PROJECT_SOURCE_DIR}/api/exports.map")
set_target_properties(orrery_shared PROPERTIES
  OUTPUT_NAME orrery EXPORT_NAME orrery LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

write_basic_package_version_file(generated/OrreryConfigVersion.cmake COMPATIBILITY SameMinorVersion)
set(orrery_documents "${CMAKE_INSTALL_DATAROOTDIR}/doc/orrery")

# orrery_install(export_name library_folder [option of every install rule...])
function(orrery_install export libraries)
  install(TARGETS orrery_shared EXPORT ${export} LIBRARY DESTINATION "${libraries}" ${ARGN})
  install(FILES api/orrery.hpp api/orrery_recorder.hpp api/orrery.h TYPE INCLUDE ${ARGN})

  set(package_folder "${libraries}/cmake/Orrery")
  install(EXPORT ${export} NAMESPACE Orrery:: FILE OrreryConfig.cmake
    DESTINATION "${package_folder}" ${ARGN})
  install(FILES "${PROJECT_BINARY_DIR}/generated/OrreryConfigVersion.cmake"
    DESTINATION "${package_folder}" ${ARGN})

  # Paths start from the file itself, because the prefix may be chosen as late as `cmake --install`.
  cmake_path(ABSOLUTE_PATH libraries BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}" OUTPUT_VARIABLE full)
  file(RELATIVE_PATH headers_from_pkgconfig "${full}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file(cmake/orrery.pc.in generated/${export}/orrery.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/generated/${export}/orrery.pc"
    DESTINATION "${libraries}/pkgconfig" ${ARGN})

  install(FILES README.md DESTINATION "${orrery_documents}" OPTIONAL ${ARGN})
  install(DIRECTORY docs DESTINATION "${orrery_documents}" ${ARGN} PATTERN "*.1" EXCLUDE)
  install(DIRECTORY programs DESTINATION "${CMAKE_INSTALL_DATADIR}/orrery" ${ARGN}
    PATTERN benchmarks EXCLUDE PATTERN __pycache__ EXCLUDE)
  if(TARGET orrery)
    install(TARGETS orrery RUNTIME ${ARGN})
    install(FILES docs/orrery.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" ${ARGN})
  endif()
endfunction()

orrery_install(Orrery "${CMAKE_INSTALL_LIBDIR}")
# The Debian package leaves it out, and so needs no MPI.
if(TARGET orrery-mpi)
  install(TARGETS orrery-mpi RUNTIME OPTIONAL)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(Package)
endif()
