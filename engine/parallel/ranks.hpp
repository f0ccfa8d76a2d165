// What the scheduler knows of the other processes, or *ranks*, that take part in its searches.
// cluster/ implements it, and can be deleted.
//
// Rank 0 is *home*: it has the program and the row. A task that it has sent away leaves a stand-in
// with no machine in the row, in the state Away. The task to the left of that waits at the boundary
// until the work has come back, so a stand-in can be dropped at any time, as any other task can.
//
// Every other rank is a *guest*. Its row has stretches of the home's, each closed by an Edge. None
// of its tasks is ever due, and one that cannot go on there is Leaving.
#pragma once

#include <atomic>
#include <bitset>
#include <memory>

#include "engine/parallel/sharing_policy.hpp"
#include "engine/task/places.hpp"

namespace orrery {

class Network;
class PrologSystem;

class Ranks {
 public:
  /// Defined in cluster/, if that is built. For the home, whose settings say how many ranks there
  /// are. If its workers are simulated, so are they. If not, each has so many workers, or for 0 as
  /// many as its cores.
  static std::unique_ptr<Ranks> make(PrologSystem& home, std::shared_ptr<Network> network,
                                     unsigned guestWorkers);
  virtual ~Ranks() = default;

  // For a worker whose task has work to give.

  /// `bytes` is about what the task would take along.
  virtual SharingPolicy::Decision decide(const SharingPolicy::Offer& offer, double step,
                                         Nanoseconds searchAge, std::size_t bytes) = 0;
  /// Whether a task has worked for long enough to be sent home by itself.
  virtual bool repaysJourney(Nanoseconds worked, std::size_t bytes) const = 0;

  /// The row has changed in a way that concerns another rank. Any thread may call it.
  virtual void alert() = 0;
  /// In a simulation: does the next thing that happens outside the home's workers, if that comes
  /// before this time.
  virtual bool actBefore(Nanoseconds /*time*/) { return false; }

  /// While another rank waits for work from this one, a number for that wait; or else 0. Each task
  /// gives once at most, and only so many do.
  std::atomic<std::uint64_t> request{0};
  std::atomic<int> giftsWanted{0};
  /// Some work is away, or this is a guest. So it matters when workers fall idle.
  std::atomic<bool> isEngaged{false};

  // These two are the home's.

  /// What the guests have of the program may be out of date. It is set when nothing is away.
  std::atomic<bool> hasChanged{true};
  /// The state that guests have copies of. All work that is away counts as having read it. Guarded
  /// by the scheduler's lock.
  std::bitset<kWatches> lent;
};

}  // namespace orrery
