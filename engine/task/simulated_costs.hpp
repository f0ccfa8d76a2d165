// The machine that the simulator stands for: what each thing that a worker does takes on it.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace orrery {

/// In nanoseconds. The defaults are our calibration, which docs/performance.md sets beside
/// measurements.
struct Costs {
  double inference = 4;
  double quantum = 30;
  double skippedRow = 8;
  double handOver = 2500;
  double copiedByte = 0.1;
  double collection = 600;
  double keptByte = 1;
  /// From a task being ready to its running on another core.
  double resume = 2000;
  // What the waker pays, and how much later the worker is there.
  double wake = 6'000;
  double wakeDelay = 45'000;
  double threadStart = 20'000;
  double threadDelay = 55'000;
  // Between ranks: a message's way, each byte on it, and what each end takes for a message,
  // for a task in one, and for a byte.
  double latency = 100'000;
  double sentByte = 1e9 / (1 << 30);
  double message = 2'000;
  double packedTask = 12'000;
  double packedByte = 1.2;
};

inline constexpr std::array<std::string_view, 3> kCostPresets{"calibrated", "ideal", "dear"};

struct NamedCost {
  enum Clock : std::uint8_t { Modelled, Measured, Both };

  std::string_view name;
  double Costs::*field;
  /// That charges it.
  Clock clock;
  /// The clock must move, and must not overflow.
  double least;
  double most;
  /// For each preset, a multiple of the calibration.
  std::array<double, kCostPresets.size()> factors;
};

inline constexpr std::array<NamedCost, 17> kNamedCosts{{
    {"inference", &Costs::inference, NamedCost::Modelled, 0.1, 1e5, {1, 1, 1}},
    {"quantum", &Costs::quantum, NamedCost::Modelled, 0, 1e5, {1, 0, 1}},
    {"skipped_row", &Costs::skippedRow, NamedCost::Modelled, 0, 1e5, {1, 0, 1}},
    {"hand_over", &Costs::handOver, NamedCost::Modelled, 0, 1e9, {1, 0, 20}},
    {"copied_byte", &Costs::copiedByte, NamedCost::Modelled, 0, 1e4, {1, 0, 10}},
    {"collection", &Costs::collection, NamedCost::Modelled, 0, 1e9, {1, 0, 1}},
    {"kept_byte", &Costs::keptByte, NamedCost::Modelled, 0, 1e4, {1, 0, 1}},
    {"resume", &Costs::resume, NamedCost::Both, 0, 1e9, {1, 0, 25}},
    {"wake", &Costs::wake, NamedCost::Measured, 0, 1e9, {1, 0, 1}},
    {"wake_delay", &Costs::wakeDelay, NamedCost::Measured, 0, 1e9, {1, 0, 2}},
    {"thread_start", &Costs::threadStart, NamedCost::Measured, 0, 1e9, {1, 0, 1}},
    {"thread_delay", &Costs::threadDelay, NamedCost::Measured, 0, 1e9, {1, 0, 2}},
    {"latency", &Costs::latency, NamedCost::Modelled, 0, 1e8, {1, 0, 10}},
    {"sent_byte", &Costs::sentByte, NamedCost::Modelled, 0, 1e4, {1, 0, 10}},
    {"message", &Costs::message, NamedCost::Modelled, 0, 1e7, {1, 0, 1}},
    {"packed_task", &Costs::packedTask, NamedCost::Modelled, 0, 1e7, {1, 0, 1}},
    {"packed_byte", &Costs::packedByte, NamedCost::Modelled, 0, 1e4, {1, 0, 1}},
}};

}  // namespace orrery
