#pragma once

#include <cstdint>

namespace orrery {

/// A reading of the scheduler's clock, real or simulated, or the difference of two.
using Nanoseconds = std::int64_t;

inline constexpr Nanoseconds kNever = INT64_MAX;

}  // namespace orrery
