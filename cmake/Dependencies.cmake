# Finds what Orrery builds on. scripts/common.sh names the Debian package of each.

find_package(Threads REQUIRED)
find_package(Boost 1.74 CONFIG REQUIRED)
find_package(GMP REQUIRED)
find_package(utf8proc MODULE REQUIRED)
find_package(fmt REQUIRED)

if(ORRERY_EXECUTABLE)
  find_package(CLI11 REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(Readline REQUIRED)
endif()

set(ORRERY_HAS_NATIVE OFF)
if(ORRERY_NATIVE AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  find_package(asmjit CONFIG QUIET)
  if(asmjit_FOUND)
    set(ORRERY_HAS_NATIVE ON)
  endif()
endif()
message(STATUS "Orrery native code: ${ORRERY_HAS_NATIVE}")
