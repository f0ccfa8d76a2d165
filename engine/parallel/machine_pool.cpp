#include "engine/parallel/machine_pool.hpp"

#include <algorithm>

namespace orrery {
namespace {

/// How many spare machines are compared, under the lock, for one hand-over or chore.
constexpr std::ptrdiff_t kCandidates = 6;
/// Copying to a page that has never been touched takes so many times as long.
constexpr Offset kFreshPageCost = 8;
/// A machine that lacks no more bytes than this ends the search for a better one.
constexpr Offset kGoodEnough = 4096;
/// Spares that have touched more than this may hold half of the memory limit between them.
constexpr Offset kSmallMachine = Offset{1} << 20;

Offset touchedBytes(const Machine& machine) {
  return machine.touchedHeap() + machine.touchedStack();
}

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
  const auto costOf = [&source](const std::unique_ptr<Machine>& spare) {
    const auto beyond = [&source](Offset top) { return source.H - std::min(source.H, top); };
    const auto depth = static_cast<Offset>(source.levelOf(source.B));
    const Offset fresh =
        beyond(spare->touchedHeap()) + depth - std::min(depth, spare->touchedStack());
    return beyond(spare->heapSharedWith(source)) + kFreshPageCost * fresh;
  };
  auto best = spares_.end() - 1;
  Offset least = costOf(*best);
  const auto oldest = spares_.end() - std::min(std::ssize(spares_), kCandidates);
  for (auto each = best; each != oldest && least > kGoodEnough;) {
    if (const Offset cost = costOf(*--each); cost < least) {
      best = each;
      least = cost;
    }
  }
  std::unique_ptr<Machine> machine = std::move(*best);
  spares_.erase(best);
  return machine;
}

void MachinePool::put(std::unique_ptr<Machine> machine) {
  // A machine that does not stay is destroyed after the lock is released.
  const std::lock_guard lock(mutex_);
  if (std::size_t bytes = touchedBytes(*machine); bytes > kSmallMachine) {
    for (const auto& spare : spares_) bytes += touchedBytes(*spare);
    if (bytes > machine->memoryLimit() / 2) return;
  }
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

void MachinePool::lendPages(Machine& machine) {
  std::unique_lock lock(mutex_);
  const auto roomiest = std::ranges::max_element(spares_, {}, &Machine::touchedHeap);
  if (roomiest == spares_.end() || (*roomiest)->touchedHeap() < 2 * machine.touchedHeap()) return;
  std::unique_ptr<Machine> spare = std::move(*roomiest);
  spares_.erase(roomiest);
  lock.unlock();
  try {
    machine.takePagesOf(*spare);
  } catch (const std::bad_alloc&) {
    // It goes on with its own.
  }
  put(std::move(spare));
}

std::shared_ptr<const Machine> MachinePool::model() const {
  const std::lock_guard lock(mutex_);
  return model_;
}

void MachinePool::order(unsigned count, Pages pages, std::shared_ptr<const Machine> model) {
  const std::lock_guard lock(mutex_);
  orderHasModel_ = model != nullptr;
  orderedPages_ = pages;
  if (model && model != model_) {
    model_.swap(model);
  } else {
    count -= std::min(count, underWay_);
  }
  ordered_.store(count, std::memory_order_relaxed);
}

bool MachinePool::fillsOrder(const Machine& machine) const {
  return machine.touchedHeap() >= orderedPages_.heap &&
         machine.touchedStack() >= orderedPages_.stack &&
         (!orderHasModel_ || machine.heapSharedWith(*model_) == model_->copies.sharedTop);
}

std::optional<MachinePool::Chore> MachinePool::beginChore() {
  const std::lock_guard lock(mutex_);
  if (ordered() == 0) return {};
  ordered_.store(ordered() - 1, std::memory_order_relaxed);
  ++underWay_;
  Chore chore{nullptr, orderedPages_, orderHasModel_ ? model_ : nullptr};
  // Finished machines go to the back, so those that need work are at the front.
  const auto end = spares_.begin() + std::min(std::ssize(spares_), kCandidates);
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
    chore.machine->touchHeap(chore.pages.heap);
    chore.machine->touchStack(chore.pages.stack);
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
  if (orderedPages_.heap != 0 || orderedPages_.stack != 0 || orderHasModel_) {
    ordered_.store(0, std::memory_order_relaxed);
  }
  orderHasModel_ = false;
  model_.swap(model);
  for (const auto& machine : spares_) machine->releaseMemory();
}

void MachinePool::dropSpares() {
  std::vector<std::unique_ptr<Machine>> dropped;
  const std::lock_guard lock(mutex_);
  dropped.swap(spares_);
}

}  // namespace orrery
