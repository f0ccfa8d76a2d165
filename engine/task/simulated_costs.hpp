// The machine that the simulator stands for: what each thing that a worker does takes on it.
#pragma once

#include <array>
#include <string_view>

namespace orrery {

/// In nanoseconds. The defaults are our calibration, which docs/performance.md sets beside
/// measurements.
struct Costs {
  // Only the modelled clock charges these.
  double inference = 4;
  double quantum = 30;
  double skippedRow = 8;
  double handOver = 2500;
  double copiedByte = 0.1;
  double collection = 600;
  double keptByte = 1;
  /// From a task being ready to its running on another core, under either clock.
  double resume = 2000;
  // Only the measured clock charges these: what the waker pays, and how much later the worker is
  // there.
  double wake = 6'000;
  double wakeDelay = 45'000;
  double threadStart = 20'000;
  double threadDelay = 55'000;
};

inline constexpr std::array<std::string_view, 3> kCostPresets{"calibrated", "ideal", "dear"};

struct NamedCost {
  std::string_view name;
  double Costs::*field;
  /// The clock must move, and must not overflow.
  double least;
  double most;
  /// For each preset, a multiple of the calibration.
  std::array<double, kCostPresets.size()> factors;
};

inline constexpr std::array<NamedCost, 12> kNamedCosts{{
    {"inference", &Costs::inference, 0.1, 1e5, {1, 1, 1}},
    {"quantum", &Costs::quantum, 0, 1e5, {1, 0, 1}},
    {"skipped_row", &Costs::skippedRow, 0, 1e5, {1, 0, 1}},
    {"hand_over", &Costs::handOver, 0, 1e9, {1, 0, 20}},
    {"copied_byte", &Costs::copiedByte, 0, 1e4, {1, 0, 10}},
    {"collection", &Costs::collection, 0, 1e9, {1, 0, 1}},
    {"kept_byte", &Costs::keptByte, 0, 1e4, {1, 0, 1}},
    {"resume", &Costs::resume, 0, 1e9, {1, 0, 25}},
    {"wake", &Costs::wake, 0, 1e9, {1, 0, 1}},
    {"wake_delay", &Costs::wakeDelay, 0, 1e9, {1, 0, 2}},
    {"thread_start", &Costs::threadStart, 0, 1e9, {1, 0, 1}},
    {"thread_delay", &Costs::threadDelay, 0, 1e9, {1, 0, 2}},
}};

}  // namespace orrery
