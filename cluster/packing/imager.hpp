// Turns a task into an *image*, from which another rank makes the same task again.
//
// Cells hold offsets, so the heap, the trail and the stack are sent as they are, after a collection
// that leaves only what is live. Three things mean something else in another process, and are sent
// by name: atoms, addresses of code, and predicates.
//
// A choice point over a clause table holds addresses of clauses too. If the task starts at it, it
// is sent as the birth of its next clause. The older ones are *stranded*: they keep the home's
// addresses, and a task that comes to one goes home.
#pragma once

#include <functional>

#include "cluster/packing/bounds.hpp"
#include "cluster/packing/directory.hpp"
#include "cluster/packing/ledgers.hpp"
#include "engine/parallel/task.hpp"

namespace orrery::cluster {

struct Image {
  auto fields() { return std::tie(needs, task); }
  std::size_t bytes() const { return needs.size() + task.size(); }

  /// Packed Needs.
  std::string needs;
  std::string task;
};

/// Whether the task that is being packed may take a copy of this state along.
using Admit = std::function<bool(Watch)>;

class Imager {
 public:
  Imager(PrologSystem& prolog, Directory& directory, Bounds& bounds)
      : prolog_(prolog), directory_(directory), bounds_(bounds) {}

  /// The task must be neither running nor due, and can go on afterwards. None if it cannot travel
  /// as it is now.
  std::optional<Image> pack(Task& task, Nanoseconds now, const Admit& admit);
  /// Into a new task with a machine. The rank must have all that the image needs.
  void unpack(const Image& image, Task& task, Nanoseconds now, const LeftBehind* behind);

  /// Empties a machine, for a task that is not due.
  static void prepare(Machine& machine);

 private:
  class Departure;
  class Arrival;

  PrologSystem& prolog_;
  Directory& directory_;
  Bounds& bounds_;
};

}  // namespace orrery::cluster
