// The three clocks that programs can read, all in seconds.
#pragma once

#include <ctime>

namespace orrery {

inline double secondsOn(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

/// Used by all threads of the process.
inline double processorSeconds() { return secondsOn(CLOCK_PROCESS_CPUTIME_ID); }
/// Since 1970.
inline double calendarSeconds() { return secondsOn(CLOCK_REALTIME); }
/// Since some fixed moment; never set back.
inline double steadySeconds() { return secondsOn(CLOCK_MONOTONIC); }

}  // namespace orrery
