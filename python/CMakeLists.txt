# The native module of the Python package, with the whole engine inside it. Only a build that asks
# for the target `orrery_python` makes it, as backend/orrery_build.py does.

if(NOT EXISTS "${ORRERY_PYTHON_HEADERS}/Python.h")
  message(FATAL_ERROR "There is no Python.h in ${ORRERY_PYTHON_HEADERS}")
endif()
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 CONFIG REQUIRED)

orrery_glob(sources native/*.cpp)
add_library(orrery_python MODULE EXCLUDE_FROM_ALL ${sources})
orrery_configure_target(orrery_python)
target_include_directories(orrery_python SYSTEM PRIVATE "${ORRERY_PYTHON_HEADERS}")
target_link_libraries(orrery_python PRIVATE Orrery::orrery pybind11::headers PkgConfig::ORRERY_GMP)
orrery_link_shared(orrery_python "${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map")
target_link_options(orrery_python PRIVATE $<$<CONFIG:Release>:LINKER:--strip-all>)
# One unit, since most of a file's time goes on pybind11's headers.
set_target_properties(orrery_python PROPERTIES
  PREFIX "" OUTPUT_NAME _native CXX_VISIBILITY_PRESET hidden UNITY_BUILD_BATCH_SIZE 0)
