// The random tester as an MPI job: mpirun -n 3 random_ranks --programs 1000
#include "cluster/mpi/job.hpp"
#include "tests/random/tester.hpp"

int main(int argc, char** argv) {
  const auto job = std::make_shared<orrery::cluster::Job>();
  if (job->rank() == 0) return job->end(orrery::test::runTester(argc, argv, {job, job->size()}));
  orrery::cluster::serveAsGuest(*job);
  return job->end(0);
}
