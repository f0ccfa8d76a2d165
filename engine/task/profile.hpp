#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <unordered_map>
#include <utility>

namespace orrery {

struct Instruction;
struct Predicate;

/// What profile/1 gathers. A machine that has one stops at every call and every failure, so the
/// code itself has no hooks. engine/machine/profiler.hpp decides who is charged.
class Profile {
 public:
  struct Tally {
    std::uint64_t calls = 0;
    std::uint64_t redos = 0;
    /// The calls that had to fill a table.
    std::uint64_t fills = 0;
    std::chrono::nanoseconds time{};
  };
  /// Where a call returns to: the level of a frame, and an instruction.
  using Return = std::pair<std::int64_t, const Instruction*>;

  void stopClock() {
    if (current != nullptr) current->time += std::chrono::steady_clock::now() - since_;
  }
  void startClock() { since_ = std::chrono::steady_clock::now(); }

  std::unordered_map<const Predicate*, Tally> tallies;
  /// Who pays for the time until the next call or redo; or null for nobody.
  Tally* current = nullptr;
  /// Who pays for the latest call of a library or a helper that returns there.
  std::map<Return, Tally*> payers;
  /// The predicate that each last call is in, which takes a search to find.
  std::unordered_map<const Instruction*, const Predicate*> owners;

 private:
  std::chrono::steady_clock::time_point since_;
};

}  // namespace orrery
