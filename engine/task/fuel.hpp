// Counts a machine's calls down to the end of its quantum.
//
// The fast paths know only `gauge`. They take one off at each call, and turn to the machine when it
// is negative. Two things are folded into that one test, and the invariant tells them apart:
//
//     gauge = the calls left in the quantum, less kAlarm while woken goals wait to be run
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>

#include "engine/terms/slack.hpp"

namespace orrery {

class Fuel {
 public:
  std::int64_t gauge = 0;
  /// What it held when the quantum began, and the calls in the quanta before.
  std::int64_t quantum = 0;
  std::int64_t earlierCalls = 0;
  /// Native code may begin so many more quanta by itself, while there is room and nothing has run
  /// that can take long.
  std::int64_t spareQuanta = 0;

  /// Begins a quantum.
  void refill(std::int64_t length, std::int64_t spare = 0) {
    earlierCalls = calls();
    quantum = length;
    spareQuanta = spare;
    gauge = quantum - (alarmed_ ? kAlarm : 0);
  }
  /// Ends the quantum at the next call.
  void drain() {
    const std::int64_t unused = std::max<std::int64_t>(left(), 0);
    quantum -= unused;
    gauge -= unused;
    spareQuanta = 0;
  }
  /// Counts the work of a builtin as so many calls. The quantum ends at the next, if that uses it
  /// up.
  void charge(std::int64_t work) {
    const std::int64_t withinQuantum = std::clamp<std::int64_t>(left(), 0, work);
    gauge -= withinQuantum;
    earlierCalls += work - withinQuantum;
    spareQuanta = 0;
  }
  /// In all quanta so far.
  std::int64_t calls() const { return earlierCalls + quantum - left(); }

  bool isAlarmed() const { return alarmed_; }
  /// Returns whether that is a change.
  bool setAlarm(bool alarmed) {
    if (std::exchange(alarmed_, alarmed) == alarmed) return false;
    gauge += alarmed ? -kAlarm : kAlarm;
    return true;
  }

  bool isConsistent() const {
    return quantum >= 0 && quantum <= kMaxQuantum && left() <= quantum && left() > -kAlarm / 2;
  }

 private:
  static constexpr std::int64_t kAlarm = std::int64_t{1} << 40;

  std::int64_t left() const { return alarmed_ ? gauge + kAlarm : gauge; }

  bool alarmed_ = false;
};

}  // namespace orrery
