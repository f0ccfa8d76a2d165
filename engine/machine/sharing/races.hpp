// The any_solution/1 calls that a task is inside.
#pragma once

#include <optional>

#include "engine/task/context.hpp"

namespace orrery {

struct Race {
  /// Whether the race began after the boundary was made, or above it. A task in the race that
  /// starts there is its *leader*, and a task to the right that starts there is no part of it.
  bool comesAfter(BoundaryId boundary, Level boundaryLevel) const {
    return boundary < id || boundaryLevel < level;
  }

  BoundaryId id;
  Level level;
  /// The birth of the task that began it.
  BoundaryId begunBy;
};

inline bool isRacing(const Context& context) { return context.root(Root::Races) != kNil; }

/// The innermost race that has this id, or any id if it is 0.
std::optional<Race> innermostRace(const Context& context, BoundaryId id = 0);

}  // namespace orrery
