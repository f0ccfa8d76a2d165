if(TARGET orrery-mpi)
  orrery_add_executable(random_ranks random_ranks.cpp)
  target_link_libraries(random_ranks PRIVATE random_tester orrery_job)
endif()
