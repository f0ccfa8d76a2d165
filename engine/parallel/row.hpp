// The tasks of one query, in the order that one worker would run them.
//
// The scheduler changes the row under its lock, so nothing here walks it: a task is added, removed
// or changes its state in constant time, and the tasks that a worker may look for are listed by
// state.
#pragma once

#include <array>
#include <span>

#include "engine/parallel/task.hpp"

namespace orrery {

class Row {
 public:
  Row() = default;
  ~Row();
  Row(const Row&) = delete;
  Row& operator=(const Row&) = delete;

  std::size_t size() const { return size_; }
  /// The row must not be empty. Task::right leads to the others.
  Task& first() const { return *first_; }

  /// With no `left`, the row must be empty.
  Task& insertAfter(Task* left, std::unique_ptr<Task> task);
  std::unique_ptr<Task> remove(Task& task);
  void setState(Task& task, Task::State state);

  /// In no order. Only the states up to Won are listed.
  std::span<Task* const> inState(Task::State state) const {
    return listed_[static_cast<std::size_t>(state)];
  }
  /// Null if there is none. One that has been in the state since `moment` comes before any other,
  /// which matters only in a simulation, where workers' clocks differ.
  Task* leftmost(Task::State state, Nanoseconds moment = 0) const;

 private:
  static constexpr auto kListedStates = static_cast<std::size_t>(Task::State::Won) + 1;
  static bool isListed(Task::State state) {
    return static_cast<std::size_t>(state) < kListedStates;
  }

  void list(Task& task);
  void unlist(Task& task);
  void number(Task& task);

  Task* first_ = nullptr;
  std::size_t size_ = 0;
  std::array<std::vector<Task*>, kListedStates> listed_;
};

}  // namespace orrery
