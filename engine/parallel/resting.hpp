// How long a worker with nothing to do stays awake, on threads and in the simulator alike.
#pragma once

#include "engine/parallel/nanoseconds.hpp"

namespace orrery {

/// Waking a thread that sleeps takes as long as twenty hand-overs. So while hand-overs are paying,
/// a resting worker spins through the gap between two short searches.
inline constexpr Nanoseconds kLongSpin = 600'000;
inline constexpr Nanoseconds kShortSpin = 30'000;

}  // namespace orrery
