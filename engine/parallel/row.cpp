#include "engine/parallel/row.hpp"

#include <algorithm>

namespace orrery {
namespace {

/// Between two neighbours that are numbered afresh.
constexpr std::uint64_t kWideGap = std::uint64_t{1} << 48;
/// Left behind a new task. It is narrower, so that a long chain of hand-overs fits in one gap.
constexpr std::uint64_t kNarrowGap = std::uint64_t{1} << 32;
constexpr std::uint64_t kLastOrder = ~std::uint64_t{0};

std::uint64_t orderOf(const Task* task) { return task->order.load(std::memory_order_relaxed); }

}  // namespace

Row::~Row() {
  while (first_ != nullptr) remove(*first_);
}

Task& Row::insertAfter(Task* left, std::unique_ptr<Task> owned) {
  // With room made here, no change of state can fail.
  if (left != nullptr) {
    for (std::vector<Task*>& tasks : listed_) {
      if (tasks.capacity() <= size_) tasks.reserve(2 * size_ + 16);
    }
  }
  list(*owned);
  Task& task = *owned.release();
  task.left = left;
  task.right = std::exchange(left != nullptr ? left->right : first_, &task);
  if (task.right != nullptr) task.right->left = &task;
  ++size_;
  number(task);
  return task;
}

void Row::number(Task& task) {
  const std::uint64_t low = task.left != nullptr ? orderOf(task.left) : 0;
  const std::uint64_t high = task.right != nullptr ? orderOf(task.right) : kLastOrder;
  if (high - low > 1) {
    task.order.store(low + std::min((high - low) / 2, kNarrowGap), std::memory_order_relaxed);
    return;
  }
  const std::uint64_t gap = std::min(kWideGap, kLastOrder / (size_ + 1));
  std::uint64_t order = 0;
  for (Task* each = first_; each != nullptr; each = each->right) {
    each->order.store(order += gap, std::memory_order_relaxed);
  }
}

std::unique_ptr<Task> Row::remove(Task& task) {
  unlist(task);
  (task.left != nullptr ? task.left->right : first_) = task.right;
  if (task.right != nullptr) task.right->left = task.left;
  task.left = task.right = nullptr;
  --size_;
  return std::unique_ptr<Task>(&task);
}

void Row::setState(Task& task, Task::State state) {
  unlist(task);
  task.state = state;
  list(task);
}

void Row::list(Task& task) {
  if (!isListed(task.state)) return;
  std::vector<Task*>& tasks = listed_[static_cast<std::size_t>(task.state)];
  task.placeInState = tasks.size();
  tasks.push_back(&task);
}

void Row::unlist(Task& task) {
  if (!isListed(task.state)) return;
  std::vector<Task*>& tasks = listed_[static_cast<std::size_t>(task.state)];
  tasks[task.placeInState] = tasks.back();
  tasks.back()->placeInState = task.placeInState;
  tasks.pop_back();
}

Task* Row::leftmost(Task::State state, Nanoseconds moment) const {
  const std::span tasks = inState(state);
  if (tasks.empty()) return nullptr;
  return *std::ranges::min_element(tasks, {}, [moment](const Task* task) {
    return std::pair(task->since > moment, orderOf(task));
  });
}

}  // namespace orrery
