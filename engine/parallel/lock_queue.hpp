// When one lock is held, in simulated time.
//
// The simulator runs a whole quantum of one worker before the next worker's, though the two overlap
// in time. So a later request may be for an earlier moment, and fits into any gap that is left.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/parallel/nanoseconds.hpp"

namespace orrery {

class LockQueue {
 public:
  /// Books the lock for so long, as soon as it is free from `wanted` on. Returns the wait.
  Nanoseconds book(Nanoseconds wanted, Nanoseconds length) {
    auto next = std::ranges::upper_bound(held_, wanted, {}, &Hold::end);
    Nanoseconds start = wanted;
    for (; next != held_.end() && next->start < start + length; ++next) start = next->end;
    if (next != held_.begin() && (next - 1)->end == start) {
      (next - 1)->end += length;
    } else {
      held_.insert(next, {start, start + length});
    }
    return start - wanted;
  }

  /// Nobody will ask for a moment before this one.
  void forgetBefore(Nanoseconds moment) {
    held_.erase(held_.begin(), std::ranges::upper_bound(held_, moment, {}, &Hold::end));
  }

 private:
  struct Hold {
    Nanoseconds start;
    Nanoseconds end;
  };

  /// In order, and without overlaps.
  std::vector<Hold> held_;
};

}  // namespace orrery
