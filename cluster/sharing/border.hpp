// All that a courier does to its rank's scheduler. It is the one class here that sees inside that.
#pragma once

#include "engine/parallel/scheduler.hpp"
#include "engine/runtime/runtime.hpp"

namespace orrery::cluster {

class Border {
 public:
  using Lock = Scheduler::Lock;

  explicit Border(Runtime& runtime) : scheduler_(runtime.scheduler()) {}

  void attach(Ranks& ranks);
  /// Drops all speculation first.
  void detach();
  /// For a guest: makes the query the active one for good. Its first task is an Edge.
  void openForGuest(Query& query);
  void closeForGuest(Query& query);

  [[nodiscard]] Lock lock() const { return Lock(scheduler_); }
  Nanoseconds now() const { return scheduler_.now(); }
  /// How many workers can run at once.
  unsigned capacity() const;

  BoundaryId uniqueId() { return scheduler_.uniqueId(); }
  BoundaryId latestId() const { return scheduler_.lastId_; }
  /// Makes later ids higher than those that the machine has brought along.
  void witness(const Machine& machine);

  /// A task with an empty machine, which is in no row.
  std::unique_ptr<Task> newTask();
  std::unique_ptr<Machine> takeMachine() { return scheduler_.pool_.take(); }
  void putBack(std::unique_ptr<Machine> machine) { scheduler_.pool_.put(std::move(machine)); }
  /// For a task that is held. It is `state` that it reads.
  bool admitReader(Task& reader, Watch state) { return scheduler_.admitReader(reader, state); }

  /// For a guest with no task: frees the code and the atoms that it no longer has a use for.
  bool hasGarbage() { return scheduler_.reclaimer_.isDue(); }
  bool isShortOfAtoms() const { return scheduler_.reclaimer_.isOverdue(); }
  void reclaim() { scheduler_.reclaimer_.reclaim({}); }

  // The rest are called under the lock.

  /// Of the query that is running; or null.
  Row* row() const;
  /// Whether the query is to be cancelled, or a time limit is about to strike. The due task must be
  /// waiting.
  bool isStopping() const;
  /// How much of what speculation may hold is in use: 1 for all of it, in memory or in tasks.
  double fullness(std::size_t moreBytes = 0) const;

  /// The task must have its state. It counts as speculative, with all that its machine holds.
  Task& insertAfter(Task& left, std::unique_ptr<Task> task);
  /// A task with no machine, for work on other ranks.
  Task& insertAfter(Task& left, Task::State state, std::uint64_t id, Task::Start start);
  void drop(Task& task) { scheduler_.drop(task); }
  /// For one that has gone elsewhere, so that its work is not wasted.
  void remove(Task& task);
  void awaitDropped(Lock& lock) { scheduler_.awaitDropped(lock); }
  /// Its machine is given up, since it has gone to another rank.
  void makeStandIn(Task& task);

  /// Keeps a task that is not running as it is, and Away, until it is released. The lock may be let
  /// go of meanwhile, here too.
  void hold(Task& task, Lock& lock);
  /// False if it has been dropped, and is now gone.
  bool release(Task& task);
  /// Makes it Ready, and has the task to its left look at it again.
  void keepHere(Task& task);
  /// Has a task that waits for one to its left see whether it still must.
  static void rouse(Task& task);
  /// For a task that has come home: drops those that it has cut away, and merges it with any
  /// neighbour that waits at a boundary. That frees machines at once, with no need of a worker.
  void settle(Task& task);

 private:
  /// If the task waits at a boundary, it is made Ready.
  static void wake(Task& task);
  Task& mergeOnwards(Task& first);

  Scheduler& scheduler_;
};

}  // namespace orrery::cluster
