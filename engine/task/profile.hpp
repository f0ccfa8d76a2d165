#pragma once

#include <chrono>
#include <cstdint>
#include <unordered_map>

namespace orrery {

struct Predicate;

/// What profile/1 gathers. A machine that has one stops at every call and every failure, so the
/// code itself has no hooks.
class Profile {
 public:
  struct Tally {
    std::uint64_t calls = 0;
    std::uint64_t redos = 0;
    /// From its calls and redos to the next call or redo of anything.
    std::chrono::nanoseconds time{};
  };

  void call(const Predicate* predicate) { ++enter(predicate).calls; }
  void redo(const Predicate* predicate) { ++enter(predicate).redos; }

  std::unordered_map<const Predicate*, Tally> tallies;

 private:
  Tally& enter(const Predicate* predicate) {
    const auto now = std::chrono::steady_clock::now();
    if (current_ != nullptr) current_->time += now - since_;
    since_ = now;
    return *(current_ = &tallies[predicate]);
  }

  Tally* current_ = nullptr;
  std::chrono::steady_clock::time_point since_;
};

}  // namespace orrery
