// Assertions. Every build compiles them, and only a checked build (ORRERY_CHECKED) runs them.
#pragma once

#include <string_view>

namespace orrery {

#ifdef ORRERY_CHECKED
inline constexpr bool kChecked = true;
#else
inline constexpr bool kChecked = false;
#endif

/// Prints the fault and its place, and aborts.
[[noreturn, gnu::cold]] void failCheck(std::string_view fault, const char* file = __builtin_FILE(),
                                       int line = __builtin_LINE());

/// The optimiser drops a condition only if it can see that it has no effect. So put one that calls
/// a function of another file under `if constexpr (kChecked)`.
inline void check(bool holds, std::string_view fault, const char* file = __builtin_FILE(),
                  int line = __builtin_LINE()) {
  if (kChecked && !holds) failCheck(fault, file, line);
}

}  // namespace orrery
