#pragma once

#include <cstdint>

#include "engine/process/clocks.hpp"

namespace orrery {

/// What statistics/2 remembers, in order to give the time since it was last asked.
struct Stopwatch {
  double started = steadySeconds();
  std::uint64_t lastRuntime = 0;
  std::uint64_t lastWalltime = 0;
  std::uint64_t lastRealTime = static_cast<std::uint64_t>(calendarSeconds());
};

}  // namespace orrery
