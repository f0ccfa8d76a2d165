# Searches on several ranks. All but mpi/ goes into the library, which can then simulate ranks.
# Only orrery-mpi links MPI, and it is built only where that is installed.

orrery_glob(sources packing/*.cpp program/*.cpp running/*.cpp sharing/*.cpp)
orrery_add_library(orrery_cluster ${sources})
target_link_libraries(orrery_cluster PRIVATE orrery_builtins)
set_target_properties(orrery_cluster PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
target_link_libraries(orrery_api PRIVATE orrery_cluster)
set_property(SOURCE ../api/engine_body.cpp DIRECTORY .. APPEND PROPERTY COMPILE_DEFINITIONS
  ORRERY_HAS_CLUSTER)

# The glob has a build configure itself again when Debian's Open MPI comes or goes.
file(GLOB ignored CONFIGURE_DEPENDS /usr/lib/*/pkgconfig/ompi-c.pc)
unset(ORRERY_MPI_FOUND CACHE)
pkg_check_modules(ORRERY_MPI QUIET IMPORTED_TARGET GLOBAL ompi-c)
if(NOT ORRERY_MPI_FOUND OR NOT TARGET orrery_repl)
  return()
endif()

orrery_add_library(orrery_job mpi/job.cpp)
target_link_libraries(orrery_job PUBLIC orrery_cluster PkgConfig::ORRERY_MPI)
target_compile_definitions(orrery_job PUBLIC OMPI_SKIP_MPICXX)
orrery_add_executable(orrery-mpi mpi/main.cpp)
target_link_libraries(orrery-mpi PRIVATE orrery_repl orrery_job)
set_target_properties(orrery-mpi PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
