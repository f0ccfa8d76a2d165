// Lets one call of a builtin that may compute for long be ended by a time limit or an interrupt.
#pragma once

#include <new>

#include "builtins/io/io.hpp"
#include "engine/process/clocks.hpp"

namespace orrery {

class LongWork {
 public:
  explicit LongWork(Context& context) : context_(context) {}

  /// Call now and then, with any effect. It throws if the work is to be given up.
  void heedLimits() {
    if (context_.takeTurnIfDue()) return waiterOf(context_).throwIfGivenUp();
    // Only the task that is due sees the limits, so one that runs ahead for long waits to be it.
    context_.checkWanted();
    if (start_ == 0) start_ = steadySeconds();
    if (steadySeconds() - start_ > kSecondsAhead) throw std::bad_alloc();
  }

 private:
  static constexpr double kSecondsAhead = 1;

  Context& context_;
  double start_ = 0;
};

}  // namespace orrery
