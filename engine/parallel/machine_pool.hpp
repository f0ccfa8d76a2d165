// The machines that no task is using.
//
// Making a machine, committing its pages and filling it with a large heap each take far longer than
// a hand-over. So a giver that finds no machine fit for use only places an *order*, and goes on
// with its work. Idle workers fill the order. A large heap is copied from the giver once, to a
// *model* that never runs, and any number of workers then copy from that at the same time.
//
// Any thread may call any function. Nothing slow is done under the pool's lock.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "engine/machine/machine.hpp"
#include "engine/terms/mutex.hpp"

namespace orrery {

class MachinePool {
 public:
  /// The bytes that a machine should have committed.
  struct Pages {
    Offset heap = 0;
    Offset stack = 0;
  };

  /// One machine of an order, on its way.
  struct Chore {
    /// Null if one must be made.
    std::unique_ptr<Machine> machine;
    Pages pages;
    std::shared_ptr<const Machine> model;
  };

  /// Keeps up to `most` machines.
  MachinePool(std::size_t most, std::function<std::unique_ptr<Machine>()> make)
      : most_(most), make_(std::move(make)) {}

  /// Makes one if need be.
  std::unique_ptr<Machine> take();
  /// Of the last few to be put, the one that the source is soonest copied to; or null.
  std::unique_ptr<Machine> takeClosest(const Machine& source);
  void put(std::unique_ptr<Machine> machine);

  /// The task that is due moves from machine to machine. If its heap is growing into fresh pages
  /// while a spare machine has many, they exchange their memory.
  void lendPages(Machine& machine);

  /// Null if there is none.
  std::shared_ptr<const Machine> model() const;
  /// Asks for machines with these pages, and with the model's heap if there is one.
  /// It replaces any earlier order.
  void order(unsigned count, Pages pages, std::shared_ptr<const Machine> model = {});
  /// How many chores nobody has begun.
  unsigned ordered() const { return ordered_.load(std::memory_order_relaxed); }

  std::optional<Chore> beginChore();
  /// The slow part. Returns the bytes copied.
  std::size_t perform(Chore& chore);
  void finishChore(Chore chore);

  /// Cancels an order for large machines, and gives large stacks back to the system.
  void releaseMemory();
  /// Destroys the spare machines. The process keeps their mappings for the next that are made.
  void dropSpares();

 private:
  bool fillsOrder(const Machine& machine) const;

  const std::size_t most_;
  const std::function<std::unique_ptr<Machine>()> make_;

  mutable Mutex mutex_;
  /// The last to be used last.
  std::vector<std::unique_ptr<Machine>> spares_;
  std::shared_ptr<const Machine> model_;
  bool orderHasModel_ = false;
  Pages orderedPages_;
  unsigned underWay_ = 0;
  std::atomic<unsigned> ordered_{0};
};

}  // namespace orrery
