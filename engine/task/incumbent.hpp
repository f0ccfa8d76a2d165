// The best solution that one search for an optimum has found so far. All the tasks of that search
// hold it. builtins/control/optimisation.hpp explains how they use it.
#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

#include "engine/task/places.hpp"
#include "engine/terms/record.hpp"

namespace orrery {

struct Incumbent {
  /// The birth of the task that began the search.
  BoundaryId begunBy = 0;
  /// Of the choice point that ends the search. Set before any other task holds this.
  Level level = 0;
  bool isMaximising = false;
  /// It was a rehearsal, and was given up at an effect.
  std::atomic<bool> isSpoiled{false};
  /// Some task has pruned by a bound that was bolder than the cost.
  std::atomic<bool> hasStridden{false};

  /// Counts the changes of the records, so that a reader seldom needs the lock.
  std::atomic<std::uint64_t> improvements{0};
  std::mutex mutex;
  Record cost;
  Record witness;
  /// The cost after the first improvement.
  Record firstCost;
};

/// Thrown out of a builtin that would have an effect in a rehearsal. The machine fails out of it.
struct RehearsalSpoiled {
  Incumbent* incumbent;
};

}  // namespace orrery
