// A dynamic predicate that has had many calls since it last changed *settles*: it is compiled
// whole, as a static one is, until its next change. Compiled code is a snapshot of the clauses, so
// the calls that are under way keep their logical update view.
//
// Compiled code may leave fewer choice points than the table, which a program can see. So calls are
// counted only while nothing is parallel, when the count cannot depend on a schedule.
#pragma once

#include <cstddef>
#include <utility>

namespace orrery {

class Settling {
 public:
  /// True for the one call, since the last change, by which compiling so many clauses is paid for.
  bool noteCall(std::size_t clauses) { return ++calls_ == kLeastCalls + kCallsForClause * clauses; }
  void settle() { settled_ = true; }
  /// Returns whether the predicate had settled.
  bool noteChange() {
    calls_ = 0;
    return std::exchange(settled_, false);
  }

 private:
  static constexpr std::size_t kLeastCalls = 4096;
  static constexpr std::size_t kCallsForClause = 512;

  std::size_t calls_ = 0;
  bool settled_ = false;
};

}  // namespace orrery
