# Every test has labels, for `ctest -L`: its folder's name; `threads` if it runs real threads,
# for ThreadSanitizer; `heavy` if it is too long to be worth running under any sanitizer.

find_package(doctest REQUIRED)

# Only so that a hang is reported. It is longer than kPatience, which gives a better report.
set(seconds_to_hang 1800)

# orrery_add_test(name LABELS label... [ENVIRONMENT name=value...] COMMAND target word...)
# The test starts in an empty folder of its own, so that it may write files.
function(orrery_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" "LABELS;ENVIRONMENT;COMMAND")
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/scratch/${name}")
  list(POP_FRONT test_COMMAND target)
  add_test(NAME ${name}
    COMMAND sh -c [[rm -rf "$0" && mkdir -p "$0" && cd "$0" && exec "$@"]]
      "${folder}" $<TARGET_FILE:${target}> ${test_COMMAND})
  set_tests_properties(${name} PROPERTIES
    TIMEOUT ${seconds_to_hang} LABELS "${test_LABELS}" ENVIRONMENT "${test_ENVIRONMENT}"
    SKIP_RETURN_CODE 77)
endfunction()

# Runs each Prolog file below `folder` through the harness, as the test folder/file/mode.
# Those in a folder named `formats`, `tabling` or `constraints` need that folder of builtins/, which
# can be deleted.
function(orrery_add_prolog_tests folder mode)
  cmake_parse_arguments(PARSE_ARGV 2 mode "" "RUNNER;EXCEPT" "OPTIONS;LABELS;ENVIRONMENT")
  if(NOT mode_RUNNER)
    set(mode_RUNNER orrery)
  endif()
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.pl)
  list(FILTER files EXCLUDE REGEX "/support/[^/]*$|/${mode_EXCEPT}$")
  foreach(file IN LISTS files)
    get_filename_component(subject "${file}" NAME_WLE)
    orrery_add_test(${folder}/${subject}/${mode}
      LABELS ${folder} ${mode_LABELS} ENVIRONMENT ${mode_ENVIRONMENT}
      COMMAND ${mode_RUNNER} ${mode_OPTIONS} "${CMAKE_CURRENT_SOURCE_DIR}/harness.pl" "${file}"
        -g run_cases)
    if((file MATCHES "/formats/[^/]*$" AND NOT ORRERY_HAS_FORMATS)
        OR (file MATCHES "/tabling/[^/]*$" AND NOT ORRERY_HAS_TABLING)
        OR (file MATCHES "/constraints/[^/]*$" AND NOT ORRERY_HAS_CONSTRAINTS))
      set_tests_properties(${folder}/${subject}/${mode} PROPERTIES DISABLED ON)
    endif()
  endforeach()
endfunction()

# Builds folder/*.cpp into the executable folder_tests. Each SUBJECT_test.cpp is one CTest test.
function(orrery_add_doctests folder)
  cmake_parse_arguments(PARSE_ARGV 1 suite "" "" "LIBRARIES;THREADED;HEAVY")
  orrery_glob(sources ${folder}/*.cpp)
  if(NOT sources)
    return()
  endif()
  orrery_add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_support ${suite_LIBRARIES})
  list(FILTER sources INCLUDE REGEX "_test\\.cpp$")
  foreach(source IN LISTS sources)
    string(REGEX REPLACE "^.*/(.*)_test\\.cpp$" "\\1" subject "${source}")
    set(labels ${folder})
    if(subject IN_LIST suite_THREADED)
      list(APPEND labels threads)
    endif()
    if(subject IN_LIST suite_HEAVY)
      list(APPEND labels heavy)
    endif()
    orrery_add_test(${folder}/${subject} LABELS ${labels}
      COMMAND ${folder}_tests "--source-file=*/${source}")
  endforeach()
endfunction()

orrery_glob(sources support/*.cpp)
orrery_add_library(test_support ${sources})
target_link_libraries(test_support PUBLIC doctest::doctest)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
set_source_files_properties(support/paths.cpp PROPERTIES COMPILE_DEFINITIONS
  "ORRERY_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\";ORRERY_BINARY_DIR=\"${PROJECT_BINARY_DIR}\"")

# The tests' own code is not worth the optimiser's time.
add_compile_options(-O0)
target_compile_options(test_support PRIVATE -O0)

orrery_add_doctests(unit LIBRARIES Orrery::orrery orrery_builtins
  THREADED api atom_table blocked_waits c_interface facts float_modes fork generators
    host_predicates host_process misuse nested_queries polling server)

# Only scripts/fuzz links the fuzzers. Every other build compiles them, which keeps them up to date.
foreach(fuzzer clauses_fuzzer data_fuzzer)
  if(ORRERY_SANITIZE MATCHES fuzzer)
    orrery_add_executable(${fuzzer} fuzz/${fuzzer}.cpp)
    target_link_options(${fuzzer} PRIVATE -fsanitize=fuzzer)
  else()
    orrery_add_library(${fuzzer} fuzz/${fuzzer}.cpp)
  endif()
endforeach()
target_link_libraries(clauses_fuzzer PRIVATE orrery_builtins)
target_link_libraries(data_fuzzer PRIVATE Orrery::orrery)
target_compile_definitions(data_fuzzer PRIVATE
  "ORRERY_DATA_CHECKS=\"${CMAKE_CURRENT_SOURCE_DIR}/fuzz/data_checks.pl\"")

if(NOT TARGET orrery)
  return()
endif()

orrery_add_doctests(cli LIBRARIES nlohmann_json::nlohmann_json
  HEAVY benchmarks container lab_browser magic_squares memory_limit plain_processor resources scaling
    propagation_limits table_limits
  THREADED hot_code lab late_errors listings speculation terminal)
if(TARGET cli_tests)
  add_dependencies(cli_tests orrery)
endif()

# The examples of the manual, and the tests of their checker.
set(python ${CMAKE_COMMAND} -E env "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}" python3 -B -m)
add_test(NAME manual/examples COMMAND ${python} manual --orrery $<TARGET_FILE:orrery>)
add_test(NAME manual/checker COMMAND ${python} manual.self_test $<TARGET_FILE:orrery>)
set_tests_properties(manual/examples manual/checker PROPERTIES
  TIMEOUT ${seconds_to_hang} LABELS "manual;heavy")

if(ORRERY_HAS_FORMATS)
  foreach(format csv json)
    add_test(NAME python_peer/${format}
      COMMAND ${python} python_peer.${format}_test $<TARGET_FILE:orrery>)
    set_tests_properties(python_peer/${format} PROPERTIES TIMEOUT ${seconds_to_hang})
  endforeach()
endif()

orrery_glob(sources random/*.cpp)
list(REMOVE_ITEM sources random/main.cpp)
orrery_add_library(random_tester ${sources})
orrery_embed(random_tester HEADER tests/random/prelude.hpp FUNCTION orrery::test::preludeFiles
  FILES random/prelude.pl random/modern.pl random/tabled.pl random/constrained.pl)
target_link_libraries(random_tester PUBLIC Orrery::orrery PRIVATE CLI11::CLI11)
if(TARGET orrery_cluster)
  target_compile_definitions(random_tester PRIVATE ORRERY_HAS_CLUSTER)
endif()
orrery_add_executable(random_programs random/main.cpp)
target_link_libraries(random_programs PRIVATE random_tester)

# Each batch has seeds of its own. Sanitizers make every new engine and task costly.
if(ORRERY_SANITIZE)
  set(programs 8)
  set(datalog_programs 250)
  set(model_counts --models 120 --searches 12)
else()
  set(programs 100)
  set(datalog_programs 1000)
  set(model_counts --models 1000 --searches 60)
endif()
orrery_add_test(random/simulated LABELS random
  COMMAND random_programs --seed 1000 --programs ${programs} --threaded 0)
orrery_add_test(random/threads LABELS random threads
  COMMAND random_programs --seed 2000 --programs ${programs} --simulated 0 --threaded 4
    --ranked 0)
set(seed 3000)
foreach(setting ORRERY_NATIVE=off ORRERY_NATIVE=always ORRERY_COLLECT=always)
  orrery_add_test(random/${setting} LABELS random ENVIRONMENT ${setting}
    COMMAND random_programs --seed ${seed} --programs ${programs} --simulated 2 --threaded 1)
  math(EXPR seed "${seed} + 1000")
endforeach()

if(ORRERY_HAS_TABLING)
  add_test(NAME random/datalog
    COMMAND ${python} datalog $<TARGET_FILE:orrery> --programs ${datalog_programs})
  set_tests_properties(random/datalog PROPERTIES TIMEOUT ${seconds_to_hang} LABELS "random;threads")
endif()

if(ORRERY_HAS_CONSTRAINTS)
  add_test(NAME random/models
    COMMAND ${python} models $<TARGET_FILE:orrery> ${model_counts} --patience 900)
  set_tests_properties(random/models PROPERTIES TIMEOUT ${seconds_to_hang} LABELS "random;threads")
endif()

orrery_add_executable(hot_loops hot_loops/main.cpp support/child.cpp)
target_compile_definitions(hot_loops PRIVATE
  "ORRERY_HOT_LOOPS_DIR=\"${CMAKE_CURRENT_SOURCE_DIR}/hot_loops\"")
target_link_libraries(hot_loops PRIVATE Orrery::orrery CLI11::CLI11)
if(ORRERY_HAS_NATIVE)
  if(ORRERY_SANITIZE OR ORRERY_CHECKED)
    set(programs 20)
  else()
    set(programs 400)
  endif()
  orrery_add_test(random/hot_loops LABELS random threads COMMAND hot_loops --programs ${programs})
endif()

set(share_everything --parallel all --grain 0)
orrery_add_prolog_tests(language sequential OPTIONS -w 1)
orrery_add_prolog_tests(language threads LABELS threads
  OPTIONS -w 4 ${share_everything})
orrery_add_prolog_tests(language simulated
  OPTIONS --simulate 4 --seed 1 ${share_everything})
orrery_add_prolog_tests(language collecting
  OPTIONS -w 1 ENVIRONMENT ORRERY_COLLECT=always)
if(ORRERY_HAS_NATIVE)
  orrery_add_prolog_tests(language emulated OPTIONS -w 1 ENVIRONMENT ORRERY_NATIVE=off)
  orrery_add_prolog_tests(language native OPTIONS -w 1 ENVIRONMENT ORRERY_NATIVE=always)
endif()

orrery_add_executable(from_snapshot from_snapshot/main.cpp)
target_link_libraries(from_snapshot PRIVATE Orrery::orrery CLI11::CLI11)
# No dynamic predicate settles in an engine that borrows its code.
orrery_add_prolog_tests(language snapshot RUNNER from_snapshot EXCEPT settling.pl)

# These files ask for the dialect themselves. Here the whole engine is in it.
orrery_add_prolog_tests(language/swi dialect LABELS language OPTIONS -w 1 --dialect swi)

orrery_add_prolog_tests(limits default LABELS heavy)
orrery_add_prolog_tests(programs sequential OPTIONS -w 1)
orrery_add_prolog_tests(programs threads LABELS threads OPTIONS -w 2)

if(TARGET orrery_cluster)
  add_subdirectory(../cluster/tests cluster)
endif()
