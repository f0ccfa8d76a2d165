# Part of tests/CMakeLists.txt, whose functions and labels it uses. What needs MPI has the label
# `mpi`, and is reported as skipped without it. Open MPI does not bear the sanitizers.

orrery_add_executable(cluster_tests parts_test.cpp)
target_link_libraries(cluster_tests PRIVATE test_support orrery_cluster orrery_engine)
orrery_add_test(cluster/parts LABELS cluster unit COMMAND cluster_tests)

orrery_add_executable(courier_tests couriers_test.cpp)
target_link_libraries(courier_tests PRIVATE test_support orrery_cluster orrery_api)
orrery_add_test(cluster/couriers LABELS cluster unit threads COMMAND courier_tests)

# orrery_add_cluster_test(subject label... [WORDS word...])
function(orrery_add_cluster_test subject)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "" WORDS)
  add_test(NAME cluster/${subject}
    COMMAND python3 -B "${CMAKE_CURRENT_SOURCE_DIR}/${subject}_test.py" ${test_WORDS})
  set_tests_properties(cluster/${subject} PROPERTIES
    TIMEOUT ${seconds_to_hang} SKIP_RETURN_CODE 77 LABELS "cluster;${test_UNPARSED_ARGUMENTS}"
    ENVIRONMENT "ORRERY_BUILD=${PROJECT_BINARY_DIR};ORRERY_SANITIZE=${ORRERY_SANITIZE}")
endfunction()

orrery_add_cluster_test(simulated)
orrery_add_cluster_test(mpi mpi heavy)
orrery_add_cluster_test(faults mpi heavy)
orrery_add_cluster_test(language mpi heavy WORDS 3)

if(TARGET orrery-mpi)
  orrery_add_executable(random_ranks random_ranks.cpp)
  target_link_libraries(random_ranks PRIVATE random_tester orrery_job)
  add_test(NAME cluster/random
    COMMAND "${PROJECT_SOURCE_DIR}/cluster/local-job" 3 $<TARGET_FILE:random_ranks> --programs 200)
else()
  add_test(NAME cluster/random COMMAND sh -c "exit 77")
endif()
set_tests_properties(cluster/random PROPERTIES
  TIMEOUT ${seconds_to_hang} SKIP_RETURN_CODE 77 LABELS "cluster;mpi;heavy")
