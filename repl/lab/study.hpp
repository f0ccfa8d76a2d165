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
  /// For each run in order, its time and the calls that it is the mean of.
  std::vector<double> samples{};
  std::vector<std::uint64_t> calls{};
  Estimate seconds{};
  /// Half of the range, as a share of the median.
  double spread = 0;
  /// Over one worker of the same kind. Absent unless both always succeeded.
  std::optional<Estimate> speedup{};
  /// Its time over that of the same row of the subject's reference, on the same condition.
  std::optional<Estimate> relativeTime{};
  /// Of the workers' time, if all runs were recorded.
  std::optional<Estimate> usefulShare{};
  /// How a run's output or answer differed from the subject's first; empty if none did.
  std::string difference{};

  double efficiency() const { return speedup->value / crew.workers; }
  /// Whether more workers made no difference that the runs can show.
  bool isWithinNoise() const { return crew.workers > 1 && speedup && speedup->isWithinNoise(); }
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
  /// Whether the goal was called before it was timed.
  bool isWarm = false;
  std::optional<Ceiling> ceiling{};
  std::optional<Advice> advice{};

  /// The recorded row with most workers, if that is more than one.
  const Row* widest() const;
};

std::vector<Study> conduct(const Plan& plan);

}  // namespace orrery::repl::lab
