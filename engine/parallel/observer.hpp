#pragma once

#include <cstddef>
#include <cstdint>

namespace orrery {

struct Predicate;

/// Is told what the scheduler does, one event at a time, on any thread and under the scheduler's
/// lock. Nothing is reported, or paid for, while a task just runs.
class Observer {
 public:
  /// Unique in an engine.
  using TaskId = std::uint64_t;

  struct Moment {
    std::uint64_t nanoseconds;  // on the steady clock, or on the simulator's
    unsigned worker;
    TaskId task;
    std::uint64_t inferences;  // that this task has itself made so far
  };

  virtual ~Observer() = default;

  virtual void resumed(Moment moment) = 0;
  /// The worker leaves the task, for any reason.
  virtual void left(Moment moment) = 0;
  /// The task spent the time since `began` copying itself to a new one. That one will pass over
  /// `kept` alternatives of the predicate, the current one included, and take the rest.
  virtual void handedOver(Moment moment, std::uint64_t began, TaskId child,
                          const Predicate& predicate, std::uint64_t kept, std::size_t bytes) = 0;
  /// The task has passed over its giver's alternatives, and begins its own.
  virtual void started(Moment moment) = 0;
  /// The task must wait for its turn. `cause` is the builtin or dynamic predicate that made it,
  /// and `caller` the predicate that called that; either is null if unknown, as for a full buffer
  /// or the end of the query.
  virtual void waits(Moment moment, const Predicate* cause, const Predicate* caller) = 0;
  /// The task reached the start of another, which carries on its results.
  virtual void merged(Moment moment, TaskId into) = 0;
  /// The task's work was wasted, and so was that of all tasks merged into it.
  virtual void dropped(std::uint64_t nanoseconds, TaskId task) = 0;
};

}  // namespace orrery
