// orrery-mpi: rank 0 is `orrery`, and the others work for it.
#include <cstdio>

#include "cluster/mpi/job.hpp"
#include "repl/options.hpp"
#include "repl/program.hpp"

int main(int count, char** words) try {
  using namespace orrery;
  repl::prepareProcess();
  const auto job = std::make_shared<cluster::Job>();
  if (job->rank() != 0) {
    cluster::serveAsGuest(*job);
    return job->end(repl::kSuccess);
  }
  const int status = repl::run({words + 1, words + count}, {.ranks = job->size(), .network = job});
  std::fflush(nullptr);
  return job->end(status);
} catch (const std::exception& problem) {
  // Leaving with no word to MPI has the launcher end the other ranks.
  std::fprintf(stderr, "orrery: %s\n", problem.what());
  return orrery::repl::kError;
}
