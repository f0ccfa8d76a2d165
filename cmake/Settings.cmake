# How Orrery's own targets are compiled and linked. Nothing here reaches a host project's targets.

include(CheckLinkerFlag)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

# Most of a small file's time goes on its headers, so files are compiled in batches. Larger batches
# would make the first build shorter still, and every later one longer.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
  set(CMAKE_UNITY_BUILD_BATCH_SIZE 8)
  set(ORRERY_BUILTINS_BATCH_SIZE 5)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # By default GCC stops inlining even the smallest functions once a large unit has grown by 40%.
  add_compile_options(--param=inline-unit-growth=100)
endif()

if(ORRERY_CHECKED)
  add_compile_definitions(ORRERY_CHECKED)
endif()

# No -Wpedantic: the emulator dispatches with computed goto. A host project that names no build
# type still gets an optimised engine.
add_compile_options(-Wall -Wextra -fno-semantic-interposition $<$<CONFIG:>:-O2>)
if(ORRERY_WERROR)
  add_compile_options(-Werror)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 warns falsely inside std::string's operator+ (GCC bug 105329).
  add_compile_options(-Wno-restrict)
endif()

# Each instruction must keep its own indirect jump, with nothing hoisted into it or put before it.
set(ORRERY_EMULATOR_OPTIONS -fno-stack-protector)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  list(APPEND ORRERY_EMULATOR_OPTIONS
    -fno-gcse -fno-crossjumping -fno-tree-vectorize -fcf-protection=none)
endif()

set(ORRERY_QUICK_START_OPTIONS "")
if(ORRERY_SANITIZE)
  add_compile_options(-fsanitize=${ORRERY_SANITIZE} -fno-sanitize-recover=all
    -O1 -g1 -fno-omit-frame-pointer -UNDEBUG)
  add_link_options(-fsanitize=${ORRERY_SANITIZE})
  list(APPEND ORRERY_EMULATOR_OPTIONS -DORRERY_SANITIZED)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Instrumented code misleads this analysis, and the ordinary build still runs it.
    add_compile_options(-Wno-maybe-uninitialized)
  elseif(ORRERY_SANITIZE MATCHES "address|thread")
    # The source tests GCC's macro for each of these two, which Clang does not define.
    string(TOUPPER ${CMAKE_MATCH_0} sanitizer)
    add_compile_definitions(__SANITIZE_${sanitizer}__)
  endif()
else()
  # Loading and relocating shared libraries is a large part of a start-up of a few milliseconds.
  set(options LINKER:--as-needed -static-libstdc++ -static-libgcc)
  check_linker_flag(CXX "${options}" ORRERY_CAN_LINK_RUNTIME_STATICALLY)
  if(ORRERY_CAN_LINK_RUNTIME_STATICALLY)
    set(ORRERY_QUICK_START_OPTIONS ${options})
  endif()
endif()

# Sets `variable` to the files that match the patterns, at any depth below the current folder.
function(orrery_glob variable)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" ${ARGN})
  set(${variable} ${files} PARENT_SCOPE)
endfunction()

function(orrery_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${Orrery_SOURCE_DIR}>")
  # The shared fmt would load the shared C++ runtime at every start.
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:fmt::fmt-header-only>)
endfunction()

function(orrery_add_library target)
  set(sources ${ARGN})
  if(NOT sources)
    set(sources "${CMAKE_CURRENT_BINARY_DIR}/generated/empty.cpp")
    file(CONFIGURE OUTPUT "${sources}" CONTENT "")
  endif()
  add_library(${target} STATIC ${sources})
  orrery_configure_target(${target})
endfunction()

function(orrery_add_executable target)
  add_executable(${target} ${ARGN})
  orrery_configure_target(${target})
endfunction()
