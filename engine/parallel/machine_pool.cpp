#include "engine/parallel/machine_pool.hpp"

#include <algorithm>

namespace orrery {
namespace {

/// How many spare machines are compared, under the lock, for one hand-over or chore.
constexpr std::size_t kCandidates = 6;

}  // namespace

std::unique_ptr<Machine> MachinePool::take() {
  std::unique_lock lock(mutex_);
  if (spares_.empty()) {
    lock.unlock();
    return make_();
  }
  std::unique_ptr<Machine> machine = std::move(spares_.back());
  spares_.pop_back();
  return machine;
}

std::unique_ptr<Machine> MachinePool::takeClosest(const Machine& source) {
  const std::lock_guard lock(mutex_);
  if (spares_.empty()) return nullptr;
  auto best = spares_.end();
  std::pair<Offset, Offset> bestFit;
  for (std::size_t age = 1; age <= std::min(spares_.size(), kCandidates); ++age) {
    const auto each = spares_.end() - static_cast<std::ptrdiff_t>(age);
    const std::pair fit((*each)->heapSharedWith(source), std::min((*each)->touchedHeap(), source.H));
    if (age > 1 && fit <= bestFit) continue;
    best = each;
    bestFit = fit;
    if (fit.first != 0 && fit.first == source.pinned) break;
  }
  std::unique_ptr<Machine> machine = std::move(*best);
  spares_.erase(best);
  return machine;
}

void MachinePool::put(std::unique_ptr<Machine> machine) {
  // A machine that does not stay is destroyed after the lock is released.
  const std::lock_guard lock(mutex_);
  if (spares_.size() == most_) {
    std::rotate(spares_.begin(), spares_.begin() + 1, spares_.end());
    spares_.back().swap(machine);
    return;
  }
  try {
    spares_.push_back(std::move(machine));
  } catch (const std::bad_alloc&) {
    // Another is made when it is needed.
  }
}

std::shared_ptr<const Machine> MachinePool::model() const {
  const std::lock_guard lock(mutex_);
  return model_;
}

void MachinePool::order(unsigned count, Offset heapBytes, std::shared_ptr<const Machine> model) {
  const std::lock_guard lock(mutex_);
  orderHasModel_ = model != nullptr;
  orderedBytes_ = heapBytes;
  if (model && model != model_) {
    model_.swap(model);
  } else {
    count -= std::min(count, underWay_);
  }
  ordered_.store(count, std::memory_order_relaxed);
}

bool MachinePool::fillsOrder(const Machine& machine) const {
  return machine.touchedHeap() >= orderedBytes_ &&
         (!orderHasModel_ || machine.heapSharedWith(*model_) == model_->pinned);
}

std::optional<MachinePool::Chore> MachinePool::beginChore() {
  const std::lock_guard lock(mutex_);
  if (ordered() == 0) return {};
  ordered_.store(ordered() - 1, std::memory_order_relaxed);
  ++underWay_;
  Chore chore{nullptr, orderedBytes_, orderHasModel_ ? model_ : nullptr};
  // Finished machines go to the back, so those that need work are at the front.
  const auto end = spares_.begin() + std::ssize(std::span(spares_).first(std::min(spares_.size(), kCandidates)));
  const auto lacking =
      std::find_if(spares_.begin(), end, [this](const auto& each) { return !fillsOrder(*each); });
  if (lacking != end) {
    chore.machine = std::move(*lacking);
    spares_.erase(lacking);
  }
  return chore;
}

std::size_t MachinePool::perform(Chore& chore) {
  try {
    if (!chore.machine) chore.machine = make_();
    const std::size_t bytes = chore.model ? chore.machine->copyHeapFrom(*chore.model) : 0;
    chore.machine->touchHeap(chore.heapBytes);
    return bytes;
  } catch (const std::bad_alloc&) {
    chore.machine.reset();
    return 0;
  }
}

void MachinePool::finishChore(Chore chore) {
  if (chore.machine) put(std::move(chore.machine));
  const std::lock_guard lock(mutex_);
  --underWay_;
}

void MachinePool::releaseMemory() {
  std::shared_ptr<const Machine> model;
  const std::lock_guard lock(mutex_);
  if (orderedBytes_ != 0 || orderHasModel_) ordered_.store(0, std::memory_order_relaxed);
  orderHasModel_ = false;
  model_.swap(model);
  for (const auto& machine : spares_) machine->releaseMemory();
}

}  // namespace orrery
