// The scheduler's lock, and which worker does what.
//
// Nobody wakes a worker by hand. Whoever releases the lock compares the work that is ready with the
// workers that are on their way to it, and wakes at most two more, which do the same in their turn.
#include <algorithm>

#include "engine/parallel/resting.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

/// Longer than the gap between two searches in a loop, but the host must still be awake after it:
/// a core that has slept comes back cold.
constexpr Nanoseconds kLongAlone = 100'000;
static_assert(kLongAlone < kLongSpin);

void storeIfChanged(std::atomic<unsigned>& count, std::size_t value) {
  if (count.load(std::memory_order_relaxed) == value) return;
  count.store(static_cast<unsigned>(value), std::memory_order_relaxed);
}

}  // namespace

void Scheduler::Lock::lock() {
  scheduler_.mutex_.lock();
  held_ = true;
}

void Scheduler::Lock::unlock() {
  scheduler_.publishCounts();
  const std::array woken{scheduler_.callHost(), scheduler_.callWorker(), scheduler_.callWorker()};
  Task* const retired = std::exchange(scheduler_.retired_, nullptr);
  held_ = false;
  scheduler_.mutex_.unlock();
  for (Worker* worker : woken) {
    if (worker != nullptr) scheduler_.wake(*worker);
  }
  scheduler_.clearUp(retired);
}

void Scheduler::publishCounts() {
  using enum Task::State;
  if (active_ == nullptr || (workerCount_ == 1 && ranks_ == nullptr)) return;
  const Row& row = active_->tasks;
  storeIfChanged(busy_, row.inState(Running).size() + row.inState(Ready).size() +
                            (row.first().state == ReadyForHost ? 1 : 0));
  storeIfChanged(deferred_, row.inState(Deferred).size());
  storeIfChanged(winners_, row.inState(Won).size());
  storeIfChanged(rowLength_, row.size());
}

/// Null unless the host is resting, and has an outcome to return or a task that only it can run.
Worker* Scheduler::callHost() {
  if (active_ == nullptr) return nullptr;
  if (!active_->outcome && active_->tasks.first().state != Task::State::ReadyForHost)
    return nullptr;
  const auto place = std::ranges::find(resting_, 0U, &Worker::index);
  if (place == resting_.end()) return nullptr;
  Worker* host = *place;
  resting_.erase(place);
  host->called = true;
  ++called_;
  return host;
}

/// Null unless there is more work than the workers already called will take. It must count only
/// what `giveWorkTo` gives to any worker, or one that got nothing would call itself for ever.
Worker* Scheduler::callWorker() {
  if (active_ == nullptr || active_->outcome || resting_.empty()) return nullptr;
  const std::size_t tasks = active_->tasks.inState(Task::State::Ready).size();
  if (tasks + pool_.ordered() <= called_) return nullptr;
  auto place = std::find_if(resting_.rbegin(), resting_.rend(),
                            [this](const Worker* each) { return hasThread(*each); });
  if (place == resting_.rend()) {
    if (!findThread()) return nullptr;
    place = resting_.rbegin();
  }
  Worker* worker = *place;
  resting_.erase(std::next(place).base());
  worker->called = true;
  ++called_;
  return worker;
}

void Scheduler::resetWorkers() {
  resting_.clear();
  called_ = 0;
  for (unsigned index = workerCount_; index-- > (shared_.settings.isGuest() ? 0 : 1);) {
    workers_[index] = {.index = index, .random = scatter(++lastSeed_)};
    resting_.push_back(&workers_[index]);
  }
}

void Scheduler::noteAnswered(Worker& worker) {
  if (std::exchange(worker.called, false)) --called_;
}

void Scheduler::giveWorkTo(Worker& worker) {
  noteAnswered(worker);
  worker.next = Worker::Next::Ask;
  const bool running = active_ != nullptr && !active_->outcome;
  if (!running && worker.index == 0) return;
  if (running && assign(worker)) return;
  if (running && pool_.ordered() != 0) {
    if (std::optional<MachinePool::Chore> chore = pool_.beginChore()) {
      worker.chore = std::move(*chore);
      worker.next = Worker::Next::Perform;
      return;
    }
  }
  worker.next = Worker::Next::Rest;
  resting_.push_back(&worker);
  if (ranks_ != nullptr && ranks_->isEngaged.load(std::memory_order_relaxed)) ranks_->alert();
}

bool Scheduler::assign(Worker& worker) {
  Row& row = active_->tasks;
  const bool forHost = worker.index == 0 && row.first().state == Task::State::ReadyForHost;
  Task* task = forHost ? &row.first()
                       : row.leftmost(Task::State::Ready,
                                      row.inState(Task::State::Ready).size() > 1 ? now() : 0);
  if (task == nullptr) return false;
  row.setState(*task, Task::State::Running);
  task->errand = Task::Errand::None;
  worker.task = task;
  worker.next = Worker::Next::Run;
  task->machine->onHostThread = worker.index == 0;
  if (isSharing()) {
    catchUp(task->since);
    task->since = now();
    places_[worker.index].store(task->order, std::memory_order_relaxed);
    worker.next = Worker::Next::Begin;
  }
  ++shared_.statistics.busyWorkers;
  if (observer_ != nullptr) observer_.load()->resumed(moment(worker));
  return true;
}

void Scheduler::releaseTask(Worker& worker, Task::State state) {
  if (observer_ != nullptr) observer_.load()->left(moment(worker));
  Task& task = *std::exchange(worker.task, nullptr);
  worker.next = Worker::Next::Ask;
  places_[worker.index].store(0, std::memory_order_relaxed);
  --shared_.statistics.busyWorkers;
  publishInferences(task);
  dismissHelpers(task);
  task.mustGiveWay = task.mustLeave = false;
  if (task.isDropped) {
    retire(std::unique_ptr<Task>(&task));
    if (--droppedCount_ == 0) onDroppedStopped();
    return;
  }
  if (isSharing()) {
    const Nanoseconds present = now();
    if (!task.due && !task.skipping) task.account.gain += workedAhead(task, present - task.since);
    task.since = present;
  }
  task.query->tasks.setState(task, state);
  const bool concernsRanks = state == Task::State::Leaving || state == Task::State::Fetching ||
                             task.errand == Task::Errand::Arrived;
  if (concernsRanks && ranks_ != nullptr) ranks_->alert();
}

/// Takes the next task while the lock is still held.
void Scheduler::leaveTask(Worker& worker, Task::State state) {
  releaseTask(worker, state);
  giveWorkTo(worker);
}

/// A search ends on any worker. If no other follows soon, the task goes back to the host's thread,
/// whose caches and allocator the work between searches has warmed. True if the worker has left it.
bool Scheduler::returnToHost(Worker& worker) {
  Task& task = *worker.task;
  if (rowLength_.load(std::memory_order_relaxed) != 1 || !task.machine->isDue() ||
      now() - std::max(task.giving.gaveAt, task.giving.searchEndedAt) < kLongAlone) {
    return false;
  }
  const Lock lock(*this);
  if (std::ranges::count(resting_, 0U, &Worker::index) == 0) return false;
  leaveTask(worker, Task::State::ReadyForHost);
  return true;
}

/// Has the workers of a query's speculative tasks look up after their quanta.
void Scheduler::alertRunning(const Query& query) {
  for (Task* task : query.tasks.inState(Task::State::Running)) {
    if (!task->due) task->hasChanged = true;
  }
}

void Scheduler::retire(std::unique_ptr<Task> task) {
  dismissHelpers(*task);
  if (task->accountedBytes != 0) speculativeBytes_ -= task->accountedBytes;
  if (task->isDropped) {
    std::uint64_t work = task->machine ? task->machine->inferences() : 0;
    for (const Task::EndedTask& ended : task->endedBefore) work += ended.work;
    shared_.statistics.wastedInferences += work;
    --speculating_;
  }
  task->right = retired_;
  retired_ = task.release();
}

void Scheduler::clearUp(Task* retired) {
  while (retired != nullptr) {
    const std::unique_ptr<Task> task(std::exchange(retired, retired->right));
    if (!task->machine) continue;
    if (task->isDropped) {
      task->machine->ledger = {};
      task->machine->releaseMemory();
    }
    pool_.put(std::move(task->machine));
  }
}

Observer::Moment Scheduler::moment(const Worker& worker) const {
  return {static_cast<std::uint64_t>(now()), worker.index, worker.task->id,
          static_cast<std::uint64_t>(worker.task->machine->work())};
}

}  // namespace orrery
