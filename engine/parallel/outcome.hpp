// How a query may end.
#pragma once

#include <cstdint>
#include <optional>

namespace orrery {

enum class Outcome : std::uint8_t {
  Answer,  // goal() is bound
  NoMore,
  Error,   // ball() is the uncaught exception
  Halted,  // see haltStatus()
  // These three end the search at once, and no catch/3 sees them.
  Cancelled,
  OutOfTime,
  OutOfInferences,
};

struct SearchLimits {
  /// Both count only what is spent inside next(), over the whole search.
  std::optional<double> seconds;
  std::optional<std::uint64_t> inferences;
};

}  // namespace orrery
