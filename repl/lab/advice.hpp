// Finds the declarations that help, by trying them.
//
// Runs that share every choice point show which predicates hold work worth sharing. Each of those
// is then simulated alone, and the best are combined for as long as that gains.
#pragma once

#include "repl/lab/bench.hpp"

namespace orrery::repl::lab {

struct Candidate {
  std::string predicate;
  double speedup = 0;
  double wastedShare = 0;
};

struct Advice {
  unsigned workers = 0;
  double presentSpeedup = 1;
  /// Each added alone to the present declarations, the best first.
  std::vector<Candidate> tried;
  /// Those to declare, and the speed-up with all of them.
  std::vector<std::string> chosen;
  double speedup = 1;
  /// Why none was chosen.
  std::string reason;
};

/// Absent if the goal does not succeed on one simulated worker and on the plan's number.
std::optional<Advice> advise(Bench& bench, Subject subject);

}  // namespace orrery::repl::lab
