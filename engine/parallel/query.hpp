#pragma once

#include <atomic>
#include <chrono>
#include <optional>

#include "engine/parallel/forecast.hpp"
#include "engine/parallel/outcome.hpp"
#include "engine/parallel/row.hpp"

namespace orrery {

struct Query {
  using Clock = std::chrono::steady_clock;

  /// The first is due.
  Row tasks;
  /// Set by the due task, to end one Search::next.
  std::optional<Outcome> outcome;
  bool answered = false;
  bool over = false;

  void setLimits(const SearchLimits& chosen) {
    limits = chosen;
    limitsInferences.store(chosen.inferences.has_value(), std::memory_order_relaxed);
  }

  /// Only the host and the task that is due read these. Any task may read the flag.
  SearchLimits limits;
  std::atomic<bool> limitsInferences{false};
  Clock::time_point deadline;
  Forecast forecast;
  /// Statistics::usefulInferences when it was opened.
  double inferencesBefore = 0;

  /// The first task's. The host reaches it here, since workers may still be changing `tasks`.
  Machine* dueMachine = nullptr;

  Machine& machine() const { return *dueMachine; }
};

}  // namespace orrery
