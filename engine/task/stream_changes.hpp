// The streams that a task has opened or made current without touching the engine's table, which
// every task reads. A branch that undoes its changes before it ends disturbs no other task.
//
// A task copied from a choice point gets the changes that are older than that choice point, on the
// guess that the younger ones will have been undone by the time it starts. So a change has a level,
// and the invariant is:
//
//     a task has a change if and only if it starts at a boundary on that level or above.
//
// Making or undoing a change therefore revokes the boundaries from its level up. So does failing or
// cutting to a lower level, which then becomes the change's own; the fence sees to that.
//
// Of the tasks that have a stream, the leftmost *owns* it, and alone touches its contents. The
// others hold back what they write, and wait to read. Ownership passes to the right with the
// ledger.
#pragma once

#include <algorithm>
#include <memory>
#include <vector>

#include "engine/task/places.hpp"
#include "engine/task/sink.hpp"
#include "engine/terms/cell.hpp"

namespace orrery {

class PrologSystem;

enum class StreamRole : std::uint8_t { Open, CurrentInput, CurrentOutput };

/// What changes the stamp of a path, from which the numbers of streams are made.
enum class PathEvent : std::uint8_t { Opened, Closed, Collected, Caught };

/// A hash in which every bit of the argument reaches the low bits too.
constexpr std::uint64_t stir(std::uint64_t bits) {
  bits = scatter(bits + 1);
  return bits ^ bits >> 32;
}

/// What the machine knows of a stream.
class TaskStream : public Sink {
 public:
  /// Gives it this role in the engine's table.
  virtual void publish(PrologSystem& prolog, StreamRole role) = 0;
  /// Of the text that it keeps in memory.
  virtual std::size_t bytes() const = 0;
};

struct StreamChange {
  std::shared_ptr<TaskStream> stream;
  StreamRole role;
  Level level;
  bool owned;
};

class StreamChanges {
 public:
  /// Oldest first, and so in order of level.
  std::vector<StreamChange> list;

  Level topLevel() const { return list.empty() ? 0 : list.back().level; }
  /// True if any change was above the level.
  bool lowerTo(Level level) {
    if (topLevel() <= level) return false;
    for (StreamChange& change : list) change.level = std::min(change.level, level);
    return true;
  }

  /// The change that opened a stream, or null if it is in the table.
  StreamChange* opening(const Sink& stream) {
    for (StreamChange& change : list) {
      if (change.stream.get() == &stream && change.role == StreamRole::Open) return &change;
    }
    return nullptr;
  }
  bool owns(const Sink& stream) {
    const StreamChange* change = opening(stream);
    return change != nullptr && change->owned;
  }
};

}  // namespace orrery
