#pragma once

#include <chrono>

namespace orrery::test {

// No test asserts how soon something happens. A wait ends after this long only so that a hang is
// reported, and it is far more than the slowest step takes on a busy machine.
inline constexpr std::chrono::seconds kPatience{900};

}  // namespace orrery::test
