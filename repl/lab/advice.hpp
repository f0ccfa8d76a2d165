// Finds the declarations that help, by trying them, and says why they do or why none does.
//
// Runs that share every choice point show which predicates hold work worth sharing. Each of those
// that is not declared yet is then simulated alone, and the best are combined for as long as that
// gains more than the seeds' noise.
#pragma once

#include "repl/lab/bench.hpp"
#include "repl/lab/estimate.hpp"

namespace orrery::repl::lab {

struct Candidate {
  std::string predicate;
  Estimate speedup;
  double wastedShare = 0;
};

struct Advice {
  unsigned workers = 0;
  Estimate presentSpeedup;
  /// Each added alone to the present declarations, the best first.
  std::vector<Candidate> tried;
  /// Those to declare, and the speed-up with all of them.
  std::vector<std::string> chosen;
  Estimate speedup;
  /// Why none was chosen.
  std::string reason;
  /// Sentences on what the program does with its choices, and the workers with their time.
  std::vector<std::string> explanation;
};

/// Absent if the goal does not succeed on one simulated worker and on the plan's number.
std::optional<Advice> advise(Bench& bench, Subject subject);

}  // namespace orrery::repl::lab
