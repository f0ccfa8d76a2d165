// Recognises a generator that only counts, such as between/3, so that any number of its steps can
// be skipped in constant time.
//
// A *lap* runs from the last alternative of a choice point to the making of the same choice point
// again. If it only adds and compares small integers, each register changes by the same amount in
// every lap, and each comparison keeps its outcome for a number of laps that can be worked out.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "engine/machine/stack.hpp"

namespace orrery {

class CountingLoop {
 public:
  /// A loop may use so many registers.
  static constexpr std::size_t kMostRegisters = 12;

  /// A saved register that holds a reference is taken to be an unbound variable.
  static std::optional<CountingLoop> find(Choice& choice);
  /// Whether the lap counts, calls itself, compares, and only then leaves the path of a loop.
  static bool isEnding(Choice& choice);

  /// How many laps are sure to take the same path as the first.
  std::uint64_t laps() const { return laps_; }
  bool isEndless() const;
  std::uint64_t stepsInLap() const { return stepsInLap_; }
  /// Makes the choice point what it will be after so many laps.
  void advance(Choice& choice, std::uint64_t laps) const;

 private:
  class Lap;

  std::array<std::int64_t, kMostRegisters> strides_ = {};
  std::uint64_t laps_ = 0;
  std::uint64_t stepsInLap_ = 0;
};

}  // namespace orrery
