#include "engine/process/waiter.hpp"

#include <poll.h>

#include <algorithm>

#include "engine/process/clocks.hpp"

namespace orrery {

Waiter Waiter::patientFor(double seconds) {
  return Waiter([end = steadySeconds() + seconds] { return steadySeconds() >= end; });
}

bool Waiter::wait(Readiness readiness, const Condition& done) const {
  constexpr int kLongestSliceMilliseconds = 20;
  pollfd request{readiness.descriptor, readiness.events, 0};
  for (int slice = 0;; slice = std::min(2 * slice + 1, kLongestSliceMilliseconds)) {
    if (::poll(&request, 1, slice) > 0 || (done && done())) return true;
    if (mustGiveUp()) return false;
  }
}

}  // namespace orrery
