// Repeats the trials of all subjects, and sums them up.
#pragma once

#include "repl/lab/advice.hpp"

namespace orrery::repl::lab {

/// One subject on one crew.
struct Row {
  Crew crew;
  /// False for a single worker that was run only for the others to be compared with.
  bool requested = true;
  /// The run of median time, or else the first that did not succeed, which ends the row.
  Trial typical{};
  /// Of the last run, if the plan has a use for it.
  std::optional<Timeline> timeline{};
  /// In the order of the runs.
  std::vector<double> samples{};
  double seconds = 0;
  /// Half of the range, as a share of the median.
  double spread = 0;
  /// Over one worker of the same kind. Absent unless both always succeeded.
  std::optional<double> speedup{};
  /// How a run's output or answer differed from the subject's first; empty if none did.
  std::string difference{};

  double efficiency() const { return *speedup / crew.workers; }
};

/// In inferences.
struct Ceiling {
  std::uint64_t work;
  std::uint64_t span;
  /// Of the largest simulated crew that was tried.
  unsigned workers;

  double speedup() const { return static_cast<double>(work) / static_cast<double>(span); }
  /// Whether the span was set by the lack of workers, more than by the program.
  bool isLowerBound() const { return speedup() > workers / 2.0; }
};

struct Study {
  Subject subject;
  std::vector<Row> rows{};
  std::optional<Ceiling> ceiling{};
  std::optional<Advice> advice{};

  /// The recorded row with most workers, if that is more than one.
  const Row* widest() const;
};

std::vector<Study> conduct(const Plan& plan);

}  // namespace orrery::repl::lab
