// The choice points of the setup_call_cleanup/3 calls whose handlers have yet to run.
//
// Invariant: the levels rise, and each is that of a live choice point of '$cleanup'/2. The machine
// keeps its fence at the top one, so that no failure or cut removes it unseen.
#pragma once

#include <span>
#include <vector>

#include "engine/task/places.hpp"
#include "engine/terms/check.hpp"

namespace orrery {

class CleanupStack {
 public:
  /// 0, which is no choice point's level, if it is empty.
  Level top() const { return levels_.empty() ? 0 : levels_.back(); }
  bool hasAbove(Level level) const { return top() > level; }
  bool empty() const { return levels_.empty(); }
  std::span<const Level> levels() const { return levels_; }

  void push(Level level) {
    check(level > top(), "a cleanup handler is put below a later one");
    levels_.push_back(level);
  }
  /// Their handlers are not run.
  void dropAbove(Level level) {
    while (hasAbove(level)) levels_.pop_back();
  }
  void clear() { levels_.clear(); }

 private:
  std::vector<Level> levels_;
};

}  // namespace orrery
