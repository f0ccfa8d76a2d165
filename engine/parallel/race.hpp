// The any_solution/1 calls that a machine is inside, which builtins/control/control.cpp keeps on
// its heap.
#pragma once

#include <optional>

#include "engine/parallel/task.hpp"

namespace orrery {

struct Race {
  /// Whether the race began after the boundary was made, or above it. A task in the race that
  /// starts there is its *leader*, and a task to the right that starts there is no part of it.
  bool comesAfter(const Task::Start& start) const {
    return start.boundary < id || start.level < level;
  }

  BoundaryId id;
  Level level;
};

inline bool isRacing(const Machine& machine) { return machine.root(Root::Races) != kNil; }

/// The innermost race that has this id, or any id if it is 0.
inline std::optional<Race> innermostRace(const Machine& machine, BoundaryId id = 0) {
  for (Cell races = machine.root(Root::Races); races.isList(); races = machine.argument(races, 1)) {
    const Cell entry = machine.argument(races, 0);
    const Race race{static_cast<BoundaryId>(machine.argument(entry, 0).asInteger()),
                    machine.argument(entry, 1).asInteger()};
    if (id == 0 || race.id == id) return race;
  }
  return {};
}

}  // namespace orrery
