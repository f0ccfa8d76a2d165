#include "cluster/sharing/border.hpp"

#include "engine/machine/sharing/races.hpp"

namespace orrery::cluster {

void Border::attach(Ranks& ranks) {
  const Lock lock(scheduler_);
  scheduler_.ranks_ = &ranks;
}

void Border::detach() {
  scheduler_.stopSpeculation();
  const Lock lock(scheduler_);
  scheduler_.ranks_ = nullptr;
}

void Border::openForGuest(Query& query) {
  scheduler_.open(query);
  hasGarbage();  // which sets the first limit on atoms
  const Lock lock(scheduler_);
  query.tasks.setState(query.tasks.first(), Task::State::Edge);
  scheduler_.activate(&query);
}

void Border::closeForGuest(Query& query) {
  {
    const Lock lock(scheduler_);
    scheduler_.activate(nullptr);
  }
  scheduler_.dispose(query);
}

unsigned Border::capacity() const {
  const unsigned workers = scheduler_.workerCount_;
  return scheduler_.shared_.settings.grain ? workers : std::min(workers, scheduler_.coreCount_);
}

void Border::witness(const Machine& machine) {
  BoundaryId newest = std::max(machine.birth, machine.task->start.boundary);
  if (const std::optional<Race> race = innermostRace(machine)) newest = std::max(newest, race->id);
  for (const Anchor& anchor : machine.frontier.anchors) {
    for (const Anchor::Boundary each : anchor.boundaries) newest = std::max(newest, each.id);
  }
  const BoundaryId last = scheduler_.lastId_;
  const unsigned ranks = scheduler_.shared_.settings.ranks;
  if (newest > last) scheduler_.lastId_ += ((newest - last) / ranks + 1) * ranks;
}

std::unique_ptr<Task> Border::newTask() {
  auto task = std::make_unique<Task>();
  task->machine = takeMachine();
  task->machine->task = task.get();
  task->id = uniqueId();
  return task;
}

Row* Border::row() const {
  Query* query = scheduler_.active_;
  return query != nullptr && !query->outcome ? &query->tasks : nullptr;
}

bool Border::isStopping() const {
  const Query& query = *scheduler_.active_;
  return scheduler_.cancelled_ || query.tasks.first().machine->isPastDeadline() ||
         (query.limits.seconds && Query::Clock::now() >= query.deadline);
}

double Border::fullness(std::size_t moreBytes) const {
  const auto share = [](std::size_t part, std::size_t whole) {
    return static_cast<double>(part) / static_cast<double>(whole);
  };
  return std::max(
      share(scheduler_.speculativeBytes_ + moreBytes, scheduler_.shared_.settings.memoryLimit / 2),
      share(scheduler_.rowLength_, 2 * std::size_t{scheduler_.longestRow()}));
}

Task& Border::insertAfter(Task& left, std::unique_ptr<Task> task) {
  task->query = left.query;
  task->since = now();
  task->accountedBytes = task->machine ? task->machine->bytesUsed() : 0;
  Task& added = left.query->tasks.insertAfter(&left, std::move(task));
  scheduler_.speculativeBytes_ += added.accountedBytes;
  ++scheduler_.speculating_;
  return added;
}

Task& Border::insertAfter(Task& left, Task::State state, std::uint64_t id, Task::Start start) {
  auto task = std::make_unique<Task>();
  task->state = state;
  task->id = id;
  task->start = start;
  return insertAfter(left, std::move(task));
}

void Border::remove(Task& task) {
  task.left->hasChanged = true;
  wake(*task.left);
  if (task.machine) task.machine->ledger = {};
  scheduler_.retire(task.query->tasks.remove(task));
  --scheduler_.speculating_;
}

void Border::makeStandIn(Task& task) {
  scheduler_.speculativeBytes_ -= std::exchange(task.accountedBytes, 0);
  putBack(std::move(task.machine));
}

void Border::hold(Task& task, Lock& lock) {
  task.isHeld = true;
  task.query->tasks.setState(task, Task::State::Away);
  if (task.machine) scheduler_.takeOverFromEnded(task, lock);
}

bool Border::release(Task& task) {
  task.isHeld = false;
  if (!task.isDropped) return true;
  scheduler_.retire(std::unique_ptr<Task>(&task));
  if (--scheduler_.droppedCount_ == 0) scheduler_.onDroppedStopped();
  return false;
}

void Border::keepHere(Task& task) {
  task.query->tasks.setState(task, Task::State::Ready);
  wake(*task.left);
}

void Border::wake(Task& task) {
  if (task.state != Task::State::Waiting || task.errand != Task::Errand::Arrived) return;
  task.query->tasks.setState(task, Task::State::Ready);
}

void Border::rouse(Task& task) {
  if (task.state != Task::State::Waiting && task.state != Task::State::Won) return;
  task.query->tasks.setState(task, Task::State::Ready);
}

/// Returns the last task that it has got to.
Task& Border::mergeOnwards(Task& first) {
  Task* task = &first;
  for (; task->errand == Task::Errand::Arrived && task->state != Task::State::Running &&
         !task->due;) {
    Task* const next = task->right;
    if (next == nullptr || next->start.boundary != task->machine->reached || next->skipping) break;
    if (next->state == Task::State::Away || next->start.level < task->start.level) {
      task->query->tasks.setState(*task, Task::State::Waiting);
      break;
    }
    // A running task keeps its own account.
    if (next->state != Task::State::Running) {
      const std::size_t held = std::min(task->accountedBytes, task->machine->ledger.bytes());
      task->accountedBytes -= held;
      next->accountedBytes += held;
    }
    scheduler_.endIntoNext(*task, true);
    task = next;
  }
  return *task;
}

void Border::settle(Task& task) {
  Task& left = *task.left;
  scheduler_.matchRowToFrontier(task);
  const Task& last = mergeOnwards(task);
  if (left.right == &last) mergeOnwards(left);
}

}  // namespace orrery::cluster
