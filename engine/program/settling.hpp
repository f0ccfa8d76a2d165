// When a predicate that is called through its table *settles*, and is compiled whole.
//
// A dynamic predicate settles once it has had many calls since it last changed, and stays so until
// its next change. Compiled code is a snapshot of the clauses, so the calls that are under way keep
// their logical update view. It never leaves a choice point that the table would not, or else it is
// not used (selection.cpp). But it may leave fewer, and may test a guard before the head has woken
// a goal. So nothing settles once a program has set a cleanup handler of its own, or has made an
// attributed variable. Nor does it once anything is parallel, since tasks count the steps of choice
// points.
//
// A *cold* predicate is one of a library that mostly runs once or twice, such as the loader.
// Compiling a goal costs as much as a hundred calls of it, so its bodies are called as terms at
// first.
#pragma once

#include <cstddef>
#include <cstdint>

namespace orrery {

class Settling {
 public:
  bool isCold() const { return state_ == State::Cold; }
  bool isSettled() const { return state_ == State::Settled; }
  void makeCold() { state_ = State::Cold; }

  /// Whether the next call is the one that makes compiling so many clauses worth its cost.
  bool paysAtNextCall(std::size_t clauses) const {
    return calls_ + 1 == (isCold() ? kColdCalls : kLeastCalls + kCallsForClause * clauses);
  }
  void noteCall() { ++calls_; }
  void settle() { state_ = State::Settled; }
  /// Returns whether the predicate had settled.
  bool noteChange() {
    calls_ = 0;
    if (state_ != State::Settled) return false;
    state_ = State::Changing;
    return true;
  }

 private:
  enum class State : std::uint8_t { Changing, Cold, Settled };

  static constexpr std::size_t kColdCalls = 100;
  static constexpr std::size_t kLeastCalls = 4096;
  static constexpr std::size_t kCallsForClause = 512;

  std::size_t calls_ = 0;
  State state_ = State::Changing;
};

}  // namespace orrery
