# A host project of its own. It uses an installed Orrery, or fetches one:
#
#     cmake -S . -B build -DCMAKE_PREFIX_PATH=PREFIX
#     cmake -S . -B build -DORRERY_GIT_URL=URL
#     cmake --build build && ctest --test-dir build

cmake_minimum_required(VERSION 3.22)
project(OrreryExamples LANGUAGES C CXX)

set(ORRERY_GIT_URL "" CACHE STRING "Build Orrery from this repository instead of finding it")
set(ORRERY_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(ORRERY_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(Orrery GIT_REPOSITORY "${ORRERY_GIT_URL}" GIT_TAG "${ORRERY_GIT_TAG}")
  FetchContent_MakeAvailable(Orrery)
elseif(NOT TARGET Orrery::orrery)
  find_package(Orrery 0.1 REQUIRED)
endif()
find_package(Threads REQUIRED)

enable_testing()

# The command must succeed, and print exactly what NAME.expected holds.
function(add_example_test name)
  add_test(NAME embedding/${name} COMMAND "${CMAKE_COMMAND}" "-DCOMMAND=${ARGN}"
    "-DEXPECTED=${CMAKE_CURRENT_SOURCE_DIR}/${name}.expected"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/CheckOutput.cmake")
  set_tests_properties(embedding/${name} PROPERTIES LABELS embedding TIMEOUT 1800)
endfunction()

foreach(source tour.cpp delivery.cpp host_data.cpp rules_service.cpp from_c.c)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE Orrery::orrery Threads::Threads)
  add_example_test(${name} $<TARGET_FILE:${name}>)
endforeach()

# Python needs a shared library, and cannot load one that was built with a sanitizer.
find_program(PYTHON_PROGRAM python3)
foreach(library Orrery::orrery orrery_shared)
  if(PYTHON_PROGRAM AND TARGET ${library} AND NOT ORRERY_SANITIZE)
    get_target_property(type ${library} TYPE)
    if(type STREQUAL SHARED_LIBRARY)
      add_example_test(from_python
        "${PYTHON_PROGRAM}" "${CMAKE_CURRENT_SOURCE_DIR}/from_python.py" $<TARGET_FILE:${library}>)
    endif()
  endif()
endforeach()
