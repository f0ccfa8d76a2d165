#pragma once

#include <atomic>
#include <bitset>
#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "engine/machine/machine.hpp"
#include "engine/parallel/search.hpp"

namespace orrery {

/// A stretch of the run that one worker would make, from one boundary to the next.
struct Task {
  enum class State : std::uint8_t {
    Running,
    Ready,
    ReadyForHost,
    Waiting,   // until the task to its left ends
    Deferred,  // it gave way to work further left, and resumes when there is no more of that
    Finished,  // it is due, and has the query's outcome
  };

  /// What a task leaves to the next when it ends.
  struct Legacy {
    Ledger ledger;
    std::uint64_t work;
  };

  /// How a task that ran out of alternatives while skipping tells its giver how many there are.
  struct Overshoot {
    BoundaryId boundary = 0;
    std::uint64_t lastStep = 0;
  };

  std::unique_ptr<Machine> machine;
  std::uint64_t id = 0;

  // Guarded by the scheduler's lock.
  Query* query = nullptr;
  BoundaryId start = 0;
  State state = State::Ready;
  bool due = false;
  bool doomed = false;
  bool mustGiveWay = false;
  /// Written by its own worker only, which therefore may read it without the lock.
  bool skipping = false;
  BoundaryId won = 0;
  std::vector<Legacy> legacies;
  Overshoot overshoot;
  std::bitset<256> read;
  /// It may read only what was last written in or before this epoch.
  std::uint64_t epoch = 0;

  /// Something above has changed, which its worker must look at.
  std::atomic<bool> attention{false};
  /// Inferences since it stopped skipping.
  std::atomic<std::int64_t> useful{0};

  // Its worker's own. All but the last are readings of Machine::work.
  std::int64_t startedAt = 0;
  std::int64_t publishedAt = 0;
  std::int64_t gaveAt = 0;
  std::int64_t askedAt = -1;
  std::int64_t nextOffer = 0;
  std::size_t accountedBytes = 0;
};

struct Query {
  using Clock = std::chrono::steady_clock;

  /// In sequential order; the first is due.
  std::vector<std::unique_ptr<Task>> tasks;
  /// Set by the due task, to end one Search::next.
  std::optional<Outcome> outcome;
  bool answered = false;
  bool over = false;

  SearchLimits limits;
  Clock::time_point deadline;
  std::uint64_t inferencesAtStart = 0;

  /// The first task's. The host reaches it here, since workers may still be changing `tasks`.
  Machine* dueMachine = nullptr;

  Machine& machine() const { return *dueMachine; }
};

struct Worker {
  /// Worker 0 is the thread that asks for answers.
  unsigned index = 0;
  std::uint64_t random = 0;
  Task* task = nullptr;
};

}  // namespace orrery
