#pragma once

#include <chrono>
#include <optional>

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

  SearchLimits limits;
  Clock::time_point deadline;

  /// The first task's. The host reaches it here, since workers may still be changing `tasks`.
  Machine* dueMachine = nullptr;

  Machine& machine() const { return *dueMachine; }
};

}  // namespace orrery
