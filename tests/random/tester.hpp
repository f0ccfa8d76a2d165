// Tests the promise: a random program must do on any schedule what it does on one worker.
#pragma once

#include "api/orrery.hpp"

namespace orrery::test {

/// The processes that a tester has been started with, if it is one rank of an MPI job.
struct JobRanks {
  std::shared_ptr<Network> network;
  unsigned count = 1;
};

/// Gives the exit status. With a job, every schedule is on its ranks.
int runTester(int argc, char** argv, const JobRanks& job = {});

}  // namespace orrery::test
