cmake_minimum_required(VERSION 3.22)
project(Orrery VERSION 0.1.0 DESCRIPTION "An embeddable, or-parallel Prolog" LANGUAGES CXX)

option(ORRERY_NATIVE "Compile hot predicates to machine code (x86-64, needs asmjit)" ON)
option(ORRERY_EXECUTABLE "Build the orrery executable (needs readline)" ${PROJECT_IS_TOP_LEVEL})
option(ORRERY_CLUSTER "Build searches on several ranks: simulated, and over MPI if it is found" ON)
option(ORRERY_TESTS "Build the tests (needs doctest)" ${PROJECT_IS_TOP_LEVEL})
option(ORRERY_WERROR "Treat warnings as errors" ${PROJECT_IS_TOP_LEVEL})
option(ORRERY_CHECKED "Run assertions, and verify each machine at every collection and copy" OFF)
set(ORRERY_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")
set(ORRERY_PYTHON_HEADERS "" CACHE PATH "The folder of Python.h, for the target orrery_python")

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Settings)
include(Dependencies)
include(Embed)

# The layers, lowest first. Each links only to the one before it.

orrery_glob(sources parser/*.cpp)
orrery_add_library(orrery_parser ${sources})
target_link_libraries(orrery_parser PUBLIC $<BUILD_INTERFACE:tsl::robin_map>
  PRIVATE PkgConfig::ORRERY_UTF8PROC $<BUILD_INTERFACE:Boost::headers>)

orrery_glob(sources engine/*.cpp)
if(NOT ORRERY_HAS_NATIVE)
  list(FILTER sources EXCLUDE REGEX "^engine/native/")
endif()
orrery_add_library(orrery_engine ${sources})
target_link_libraries(orrery_engine PUBLIC orrery_parser PkgConfig::ORRERY_GMP Threads::Threads
  PRIVATE $<BUILD_INTERFACE:Boost::headers>)
if(ORRERY_HAS_NATIVE)
  target_compile_definitions(orrery_engine PRIVATE ORRERY_HAS_NATIVE)
  target_link_libraries(orrery_engine PRIVATE asmjit::asmjit)
endif()
set_source_files_properties(engine/machine/emulator/emulator.cpp PROPERTIES
  COMPILE_OPTIONS "${ORRERY_EMULATOR_OPTIONS}")

orrery_glob(sources builtins/*.cpp)
orrery_glob(library builtins/*.pl)
orrery_add_library(orrery_builtins ${sources})
if(ORRERY_BUILTINS_BATCH_SIZE)
  # They are what changes most often.
  set_target_properties(orrery_builtins PROPERTIES
    UNITY_BUILD_BATCH_SIZE ${ORRERY_BUILTINS_BATCH_SIZE})
endif()
orrery_embed(orrery_builtins HEADER builtins/database/embedded.hpp FUNCTION orrery::embeddedLibrary
  FILES ${library})
orrery_glob(help_pages builtins/help/*.md)
orrery_embed(orrery_builtins HEADER builtins/database/help_pages.hpp FUNCTION orrery::helpPages
  FILES ${help_pages})
set_property(SOURCE builtins/system/flags.cpp PROPERTY COMPILE_DEFINITIONS
  ORRERY_VERSION_MAJOR=${PROJECT_VERSION_MAJOR} ORRERY_VERSION_MINOR=${PROJECT_VERSION_MINOR}
  ORRERY_VERSION_PATCH=${PROJECT_VERSION_PATCH})
target_link_libraries(orrery_builtins PUBLIC orrery_engine PRIVATE PkgConfig::ORRERY_UTF8PROC)
foreach(part ORRERY_HAS_TABLING ORRERY_HAS_CONSTRAINTS)
  if(${part})
    set_property(SOURCE builtins/system/prolog_system.cpp APPEND PROPERTY COMPILE_DEFINITIONS
      ${part})
  endif()
endforeach()
if(ORRERY_HAS_FORMATS)
  target_compile_definitions(orrery_builtins PRIVATE ORRERY_HAS_FORMATS)
  target_link_libraries(orrery_builtins
    PRIVATE PkgConfig::ORRERY_PCRE2 $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
endif()

orrery_glob(sources api/*.cpp)
orrery_add_library(orrery_api ${sources})
target_link_libraries(orrery_api PRIVATE orrery_builtins Boost::context)
set_source_files_properties(api/engine.cpp PROPERTIES
  COMPILE_DEFINITIONS "ORRERY_VERSION=\"${PROJECT_VERSION}\"")
set_target_properties(orrery_api PROPERTIES OUTPUT_NAME orrery EXPORT_NAME orrery)
add_library(Orrery::orrery ALIAS orrery_api)

orrery_glob(sources repl/*.cpp)
if(ORRERY_EXECUTABLE AND sources)
  list(REMOVE_ITEM sources repl/main.cpp)
  orrery_add_library(orrery_repl ${sources})
  target_link_libraries(orrery_repl PUBLIC Orrery::orrery PRIVATE CLI11::CLI11
    nlohmann_json::nlohmann_json PkgConfig::ORRERY_READLINE PkgConfig::ORRERY_UTF8PROC)
  orrery_add_executable(orrery repl/main.cpp)
  target_link_libraries(orrery PRIVATE orrery_repl)
  target_link_options(orrery PRIVATE ${ORRERY_QUICK_START_OPTIONS})
endif()

if(ORRERY_CLUSTER AND EXISTS "${PROJECT_SOURCE_DIR}/cluster/CMakeLists.txt")
  add_subdirectory(cluster)
endif()

include(Install)

if(ORRERY_PYTHON_HEADERS AND EXISTS "${PROJECT_SOURCE_DIR}/python/CMakeLists.txt")
  add_subdirectory(python)
endif()

if(ORRERY_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(programs/embedding)
  foreach(subject embedding snapshots)
    orrery_add_executable(${subject}_benchmark programs/benchmarks/${subject}.cpp)
    target_link_libraries(${subject}_benchmark PRIVATE Orrery::orrery)
  endforeach()
endif()
