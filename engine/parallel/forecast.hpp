// A guess at how many inferences a query will take, for a host that shows its progress.
//
// It looks at the choice points of the task that is due, at ever longer intervals, and takes each
// alternative that is left to cost as much as those before it. That is Knuth's estimate of the size
// of a search tree (1975), made along the path that the search is on.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/machine/machine.hpp"

namespace orrery {

class Forecast {
 public:
  /// The machine must be paused. All calls together take a small part of the search's time.
  void update(const Machine& machine) {
    if (machine.inferences() >= nextLook_) look(machine);
  }
  /// Absent until a search has been seen to advance.
  std::optional<double> inferences() const { return inferences_; }

 private:
  static constexpr std::uint64_t kShortestInterval = 50'000;

  /// A choice point, and the later ones that the same generator puts in its place.
  struct Fork {
    Level level;
    const Instruction* continuation;
    bool isShareable;
    std::uint64_t stepsLeft;
    std::uint64_t stepsTaken = 0;
    /// Machine::inferences when it was first seen.
    std::uint64_t seenAt = 0;
    unsigned looks = 1;
  };

  void look(const Machine& machine);
  static std::vector<Fork> forksOf(const Machine& machine, std::uint64_t effort);
  void follow(std::vector<Fork> present);

  /// Oldest first.
  std::vector<Fork> forks_;
  std::uint64_t nextLook_ = kShortestInterval;
  std::optional<double> inferences_;
};

}  // namespace orrery
