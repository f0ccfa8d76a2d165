#include "engine/parallel/scheduler.hpp"

#include <algorithm>

namespace orrery {
namespace {

using State = Task::State;

/// Inferences between two updates of the counters that all workers share.
constexpr std::int64_t kPublishEvery = 16384;
/// For each worker, in inferences.
constexpr std::int64_t kFirstCredit = 48'000;
constexpr std::size_t kMostHeldBytes = std::size_t{32} << 20;
constexpr std::size_t kAccountingStep = std::size_t{256} << 10;

bool isInRace(const Machine& machine, BoundaryId race, Level& level) {
  for (Cell races = machine.root(Root::Races); races.isList(); races = machine.argument(races, 1)) {
    const Cell entry = machine.argument(races, 0);
    level = machine.argument(entry, 1).asInteger();
    if (machine.argument(entry, 0) == Cell::natural(race)) return true;
  }
  return false;
}

}  // namespace

std::unique_ptr<Scheduler> Scheduler::make(Runtime& runtime) {
  return runtime.settings.simulatedWorkers != 0 ? makeSimulator(runtime) : makeThreadPool(runtime);
}

Scheduler::Scheduler(Runtime& runtime) : runtime_(runtime), stubs_(runtime) {}

Scheduler::~Scheduler() = default;

// Queries.

void Scheduler::open(Query& query) {
  auto task = std::make_unique<Task>();
  const Lock lock(mutex_);
  task->machine = takeMachine(nullptr);
  task->machine->reset();
  task->id = uniqueId();
  task->query = &query;
  task->due = true;
  task->state = State::Finished;
  query.dueMachine = task->machine.get();
  query.tasks.push_back(std::move(task));
  query.inferencesAtStart = runtime_.statistics.inferences;
  queries_.push_back(&query);
  if (lastId_ == 1) earn(kFirstCredit * std::max(2U, workerCount()));
}

Outcome Scheduler::drive(Query& query) {
  Lock lock(mutex_);
  Query* const outer = active_;
  if (depth_++ == 0) cancelled_ = false;
  query.outcome.reset();
  query.tasks.front()->state = State::ReadyForHost;
  activate(&query);
  workUntilDone(query, lock);
  activate(outer);
  --depth_;
  return *query.outcome;
}

/// Only the active query's tasks run, so work done ahead idles when nobody asks.
void Scheduler::activate(Query* query) {
  if (Query* previous = std::exchange(active_, query)) {
    for (const auto& task : previous->tasks) {
      if (!task->due) task->attention = true;
    }
  }
  recount();
  if (query != nullptr && query->tasks.size() > 1) wakeWorkers();
}

void Scheduler::dropSpeculation(Query& query) {
  const Lock lock(mutex_);
  drop(query, 1, query.tasks.size());
}

void Scheduler::dispose(Query& query) {
  Lock lock(mutex_);
  drop(query, 1, query.tasks.size());
  // The host may now destroy what their builtins use.
  awaitDropped(lock);
  std::erase(queries_, &query);
  retire(std::move(query.tasks.front()), false);
  if (!queries_.empty()) return;
  for (const auto& machine : spareMachines_) machine->releaseMemory();
}

// Workers.

bool Scheduler::assign(Worker& worker) {
  if (active_ == nullptr || active_->outcome || worker.index >= workerCount()) return false;
  const auto ready = std::ranges::find_if(active_->tasks, [&](const auto& task) {
    return task->state == State::Ready || (task->state == State::ReadyForHost && worker.index == 0);
  });
  if (ready == active_->tasks.end()) return false;
  worker.task = ready->get();
  worker.task->state = State::Running;
  worker.task->machine->onHostThread = worker.index == 0;
  worker.task->askedAt = -1;
  ++runtime_.statistics.busyWorkers;
  if (observer_ != nullptr) observer_->resumed(moment(worker));
  return true;
}

void Scheduler::release(Worker& worker, State state) {
  if (observer_ != nullptr) observer_->left(moment(worker));
  Task& task = *std::exchange(worker.task, nullptr);
  --runtime_.statistics.busyWorkers;
  publish(task);
  task.state = state;
  task.mustGiveWay = false;
  if (task.doomed) {
    const auto entry = std::ranges::find(dropped_, &task, &std::unique_ptr<Task>::get);
    retire(std::move(*entry), true);
    dropped_.erase(entry);
    onDroppedStopped();
  }
  recount();
}

void Scheduler::advance(Worker& worker) {
  Task& task = *worker.task;
  if (task.attention.load(std::memory_order_relaxed)) {
    Lock lock(mutex_);
    if (!attend(worker, lock)) return;
  }
  if (task.skipping) return skip(worker);

  Machine& machine = *task.machine;
  const std::int64_t before = machine.work();
  const Stop stop = machine.run(quantumFor(worker));
  chargeWork(machine.work() - before);
  task.useful.store(machine.work() - task.startedAt, std::memory_order_relaxed);
  switch (stop) {
    case Stop::Paused: return paused(worker);
    case Stop::Arrived: return arrived(worker);
    case Stop::NeedsTurn:
    case Stop::NeedsHost:
    case Stop::Won: return wait(worker, stop);
    case Stop::Answer: return finish(worker, Outcome::Answer);
    case Stop::NoMore: return finish(worker, Outcome::NoMore);
    case Stop::Error: return finish(worker, Outcome::Error);
    case Stop::Halted: return finish(worker, Outcome::Halted);
  }
}

void Scheduler::absorb(Task& task, Lock& lock) {
  Machine& machine = *task.machine;
  while (!task.doomed && !task.legacies.empty()) {
    std::vector<Task::Legacy> legacies = std::exchange(task.legacies, {});
    const bool due = task.due;
    lock.unlock();  // Delivering text can block.
    for (Task::Legacy& legacy : legacies) {
      machine.ledger.prepend(std::move(legacy.ledger));
      machine.inheritedWork += legacy.work;
    }
    if (due) machine.becomeDue();
    lock.lock();
  }
}

/// Catches up with what others have done to the worker's task. False if the worker has left it.
bool Scheduler::attend(Worker& worker, Lock& lock) {
  Task& task = *worker.task;
  absorb(task, lock);
  if (!task.doomed) reconcile(task);
  task.attention = false;
  const bool hostIsWanted =
      !task.doomed && worker.index == 0 && task.query->tasks.front()->state == State::ReadyForHost;
  if (task.doomed || (!task.due && (task.query != active_ || active_->outcome)) || hostIsWanted) {
    release(worker, State::Ready);
    if (hostIsWanted) wakeWorkers();
  } else if (task.mustGiveWay && !task.due) {
    release(worker, State::Deferred);
  }
  return worker.task != nullptr;
}

void Scheduler::paused(Worker& worker) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  if (machine.work() - task.publishedAt >= kPublishEvery) publish(task);
  if (machine.frontier.pruned) {
    Lock lock(mutex_);
    if (!attend(worker, lock)) return;
  }
  if (machine.isDue()) {
    if (const std::optional<Outcome> outcome = interruption(task)) return finish(worker, *outcome);
    if (winners_.load(std::memory_order_relaxed) != 0 && concedeRace(worker)) return;
    reclaimIfDue(machine);
  }
  if (!isSharing()) return;
  if (!mayGoOn(task)) return wait(worker, Stop::Paused);
  considerSharing(worker);
}

std::optional<Outcome> Scheduler::interruption(const Task& task) {
  if (cancelled_.load(std::memory_order_relaxed) && cancelled_.exchange(false)) {
    return Outcome::Cancelled;
  }
  const auto& [seconds, inferences] = task.query->limits;
  if (seconds && Query::Clock::now() >= task.query->deadline) return Outcome::OutOfTime;
  if (inferences && task.machine->inferences() > *inferences) return Outcome::OutOfInferences;
  return {};
}

/// Speculation may use half of the memory limit, and gives that up when the due task needs it.
bool Scheduler::mayGoOn(Task& task) {
  const Machine& machine = *task.machine;
  const std::size_t limit = machine.memoryLimit();
  const std::size_t used = machine.bytesUsed();
  const std::size_t accounted = machine.isDue() ? 0 : used / kAccountingStep * kAccountingStep;
  if (accounted != task.accountedBytes) {
    speculativeBytes_ += accounted - std::exchange(task.accountedBytes, accounted);
  }
  if (machine.isDue()) {
    if (used > limit / 2 && used + speculativeBytes_ > limit) stopSpeculation();
    return true;
  }
  return (accounted == 0 || speculativeBytes_ <= limit / 2) &&
         machine.ledger.heldBytes() <= kMostHeldBytes &&
         runtime_.atoms.bytes() <= 2 * reclaimAtomsAt_.load(std::memory_order_relaxed);
}

void Scheduler::publish(Task& task) {
  const std::int64_t work = task.machine->work();
  const std::int64_t fresh = work - std::exchange(task.publishedAt, work);
  runtime_.statistics.inferences.fetch_add(fresh, std::memory_order_relaxed);
  // Hand-overs that gain nothing may cost a hundredth of the work done.
  if (fresh >= 100) earn(fresh / 100);
}

void Scheduler::arrived(Worker& worker) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  // The boundary is put back for a moment, so that the task that starts there is not dropped.
  Anchor& anchor = machine.frontier.anchors.back();
  anchor.boundaries.push_back({anchor.steps, machine.reached});
  Lock lock(mutex_);
  task.mustGiveWay = false;
  absorb(task, lock);
  if (task.doomed) return release(worker, State::Ready);
  reconcile(task);
  const std::size_t next = indexOf(task) + 1;
  const auto& tasks = task.query->tasks;
  if (next < tasks.size() && tasks[next]->start == machine.reached && !tasks[next]->skipping) {
    const std::int64_t alongside =
        std::min(tasks[next]->useful.load(), machine.work() - task.gaveAt);
    earn(alongside / 2);
    return merge(worker);
  }
  machine.frontier.forget(machine.reached);
  reconcile(task);
}

/// Ends the worker's task, and makes the next one start where it did.
void Scheduler::merge(Worker& worker) {
  Task& task = *worker.task;
  Query& query = *task.query;
  const std::size_t index = indexOf(task);
  Task& next = *query.tasks[index + 1];
  next.legacies.push_back({std::move(task.machine->ledger), task.machine->inferences()});
  next.start = task.start;
  next.read |= task.read;
  next.attention = true;
  if (task.due) {
    query.dueMachine = next.machine.get();
    next.due = true;
    next.won = 0;
    task.due = false;
  }
  if (next.state == State::Waiting || next.state == State::Deferred) next.state = State::Ready;
  if (observer_ != nullptr) observer_->merged(moment(worker), next.id);
  release(worker, State::Finished);
  retire(std::move(query.tasks[index]), false);
  --speculating_;
  query.tasks.erase(query.tasks.begin() + static_cast<std::ptrdiff_t>(index));
  recount();
}

/// If another task has solved an any_solution/1 that this due one is still in, that one takes over.
bool Scheduler::concedeRace(Worker& worker) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  const Lock lock(mutex_);
  reconcile(task);
  const auto& tasks = task.query->tasks;
  for (std::size_t index = 1; index < tasks.size(); ++index) {
    Level level = 0;
    if (tasks[index]->won == 0 || !isInRace(machine, tasks[index]->won, level)) continue;
    // A cleanup handler must be run by the task that has it.
    if (machine.hasCleanups(level)) continue;
    drop(*task.query, 1, index);
    merge(worker);
    return true;
  }
  return false;
}

void Scheduler::wait(Worker& worker, Stop reason) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  Lock lock(mutex_);
  if (reason == Stop::NeedsTurn && task.legacies.empty() && !task.doomed) {
    reconcile(task);
    lock.unlock();
    shareBeforeWaiting(worker);
    lock.lock();
  }
  // What it waits for may have just happened.
  const bool again = !task.legacies.empty();
  if (!attend(worker, lock) || again) return;
  if (reason == Stop::NeedsHost) {
    release(worker, State::ReadyForHost);
    for (const auto& other : task.query->tasks) other->attention = true;
    return wakeWorkers();
  }
  if (reason == Stop::Won) task.won = machine.reached;
  if (observer_ != nullptr) {
    const auto [cause, caller] = machine.culprits();
    observer_->waits(moment(worker), reason == Stop::Paused ? nullptr : cause, caller);
  }
  release(worker, State::Waiting);
}

void Scheduler::finish(Worker& worker, Outcome outcome) {
  const Lock lock(mutex_);
  Query& query = *worker.task->query;
  reconcile(*worker.task);
  query.outcome = outcome;
  release(worker, State::Finished);
  for (const auto& task : query.tasks) {
    if (!task->due) task->attention = true;
  }
  if (worker.index != 0) wakeWorkers();
}

// The row.

std::size_t Scheduler::indexOf(const Task& task) {
  const auto& tasks = task.query->tasks;
  return std::ranges::find(tasks, &task, &std::unique_ptr<Task>::get) - tasks.begin();
}

/// Drops the tasks that start at boundaries which this one no longer has, and the boundaries at
/// which no task starts any more.
void Scheduler::reconcile(Task& task) {
  Frontier& frontier = task.machine->frontier;
  frontier.pruned = false;
  if (Anchor* anchor = frontier.anchorOf(std::exchange(task.overshoot.boundary, 0))) {
    anchor->lastStep = task.overshoot.lastStep;
  }
  const auto& tasks = task.query->tasks;
  const std::size_t first = indexOf(task) + 1;
  std::size_t next = first;
  while (next < tasks.size() && frontier.anchorOf(tasks[next]->start) == nullptr) ++next;
  drop(*task.query, first, next);
  if (!task.skipping) frontier.forgetBefore(first < tasks.size() ? tasks[first]->start : 0);
}

void Scheduler::drop(Query& query, std::size_t first, std::size_t last) {
  if (first >= last) return;
  const auto begin = query.tasks.begin();
  for (std::unique_ptr<Task>& task : std::span(query.tasks).subspan(first, last - first)) {
    if (observer_ != nullptr) observer_->dropped(now(), task->id);
    task->doomed = true;
    task->attention = true;
    if (task->state == State::Running) {
      dropped_.push_back(std::move(task));
    } else {
      retire(std::move(task), true);
    }
  }
  query.tasks.erase(begin + static_cast<std::ptrdiff_t>(first),
                    begin + static_cast<std::ptrdiff_t>(last));
  query.tasks[first - 1]->attention = true;
  recount();
}

void Scheduler::retire(std::unique_ptr<Task> task, bool wasted) {
  speculativeBytes_ -= task->accountedBytes;
  if (wasted) {
    std::uint64_t work = task->machine->inferences();
    for (const Task::Legacy& legacy : task->legacies) work += legacy.work;
    runtime_.statistics.wastedInferences += work;
    task->machine->ledger = {};
    task->machine->releaseMemory();
    --speculating_;
  }
  if (spareMachines_.size() < 2 * workerCount() + 8)
    spareMachines_.push_back(std::move(task->machine));
}

/// Of the last few to be used, the machine that has most in common with the source.
std::unique_ptr<Machine>& Scheduler::closestSpare(const Machine& source) {
  const auto recent =
      std::span(spareMachines_).last(std::min<std::size_t>(spareMachines_.size(), 8));
  return *std::max_element(recent.rbegin(), recent.rend(), [&](auto& left, auto& right) {
    return left->heapSharedWith(source) < right->heapSharedWith(source);
  });
}

std::unique_ptr<Machine> Scheduler::takeMachine(const Machine* source) {
  if (spareMachines_.empty()) {
    return std::make_unique<Machine>(runtime_, stubs_, static_cast<Coordinator&>(*this));
  }
  if (source != nullptr) std::swap(closestSpare(*source), spareMachines_.back());
  std::unique_ptr<Machine> machine = std::move(spareMachines_.back());
  spareMachines_.pop_back();
  return machine;
}

void Scheduler::recount() {
  unsigned busy = handOversUnderWay_;
  unsigned deferred = 0;
  unsigned winners = 0;
  if (active_ != nullptr) {
    for (const auto& task : active_->tasks) {
      busy += task->state <= State::ReadyForHost ? 1 : 0;
      deferred += task->state == State::Deferred ? 1 : 0;
      winners += task->won != 0 ? 1 : 0;
    }
  }
  busy_.store(busy, std::memory_order_relaxed);
  deferred_.store(deferred, std::memory_order_relaxed);
  winners_.store(winners, std::memory_order_relaxed);
}

std::size_t Scheduler::readyCount() const {
  if (active_ == nullptr || active_->outcome) return 0;
  return std::ranges::count(active_->tasks, State::Ready,
                            [](const auto& task) { return task->state; });
}

Observer::Moment Scheduler::moment(const Worker& worker) const {
  return {now(), worker.index, worker.task->id,
          static_cast<std::uint64_t>(worker.task->machine->work())};
}

// Reading and writing shared state. Whatever the due task writes comes, in sequential order,
// before all that speculative tasks do. So those that have read it are wrong, and are dropped
// before it changes. The others may not read it until they are due, which also means that no
// structure is ever read while it is written.

bool Scheduler::admitReader(Machine& reader, Watch watch) {
  const Lock lock(mutex_);
  for (const Query* query : queries_) {
    for (const auto& task : query->tasks) {
      if (task->machine.get() != &reader) continue;
      if (task->due || lastWrite_[static_cast<std::size_t>(watch)] > task->epoch) return false;
      task->read.set(static_cast<std::size_t>(watch));
      return true;
    }
  }
  return false;
}

void Scheduler::beforeWrite(Watch watch) {
  const auto index = static_cast<std::size_t>(watch);
  if (lastWrite_[index] > epoch_) return;
  Lock lock(mutex_);
  lastWrite_[index] = epoch_ + 1;
  for (Query* query : queries_) {
    std::size_t reader = 1;
    while (reader < query->tasks.size() && !query->tasks[reader]->read[index]) ++reader;
    drop(*query, reader, query->tasks.size());
  }
  awaitDropped(lock);
}

void Scheduler::stopSpeculation() {
  if (speculating_ == 0) return;
  Lock lock(mutex_);
  for (Query* query : queries_) drop(*query, 1, query->tasks.size());
  awaitDropped(lock);
}

}  // namespace orrery
