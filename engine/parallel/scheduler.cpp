#include "engine/parallel/scheduler.hpp"

#include <algorithm>

#include "engine/machine/sharing/races.hpp"

namespace orrery {
namespace {

/// Inferences between two updates of the counters that all workers share.
constexpr std::int64_t kPublishEvery = 16384;
constexpr std::size_t kMostHeldBytes = std::size_t{32} << 20;
constexpr std::size_t kResultsWorthSending = std::size_t{128} << 10;
constexpr std::size_t kAccountingStep = std::size_t{256} << 10;

/// The policy is calibrated for the machine that it runs on, which may be a modelled one.
SharingPolicy policyFor(const Settings& settings) {
  const Costs costs = settings.isModelled() ? settings.costs : Costs();
  return {costs.handOver, costs.copiedByte};
}

}  // namespace

std::unique_ptr<Scheduler> Scheduler::make(Linker& linker) {
  return linker.shared.settings.simulatedWorkers != 0 ? makeSimulator(linker)
                                                      : makeThreadPool(linker);
}

Scheduler::Scheduler(Linker& linker, unsigned workers, unsigned cores)
    : linker_(linker),
      shared_(linker.shared),
      workerCount_(workers),
      coreCount_(cores),
      workers_(workers),
      policy_(policyFor(shared_.settings)),
      pool_(
          2 * workers + 8 * shared_.settings.ranks,
          [this] { return std::make_unique<Machine>(linker_, static_cast<Coordinator&>(*this)); }),
      reclaimer_(linker),
      places_(workers),
      lastSeed_(linker.shared.settings.seed),
      lastId_(linker.shared.settings.rank) {
  linker.dueMachines = [this] { return dueMachines(); };
  resting_.reserve(workers);
  resetWorkers();
}

Scheduler::~Scheduler() = default;

void Scheduler::observe(Observer* observer) {
  const Lock lock(*this);
  observer_ = observer;
}

// Queries.

void Scheduler::open(Query& query) {
  auto task = std::make_unique<Task>();
  task->machine = pool_.take();
  task->machine->reset();
  task->machine->task = task.get();
  task->id = uniqueId();
  task->query = &query;
  task->due = true;
  task->state = Task::State::Finished;
  query.dueMachine = task->machine.get();
  query.inferencesBefore = shared_.statistics.usefulInferences();
  query.tasks.insertAfter(nullptr, std::move(task));
  const Lock lock(*this);
  queries_.push_back(&query);
}

Outcome Scheduler::drive(Query& query) {
  passGlobalsTo(&query);
  Lock lock(*this);
  Query* const outer = active_;
  if (depth_++ == 0) cancelled_ = false;
  poller.adoptThread();
  query.outcome.reset();
  query.tasks.setState(query.tasks.first(), Task::State::ReadyForHost);
  activate(&query);
  Worker host{.random = scatter(++lastSeed_)};
  workUntilDone(query, host, lock);
  noteAnswered(host);
  activate(outer);
  if (--depth_ == 0) shared_.statistics.shareDone.store(0, std::memory_order_relaxed);
  const Outcome outcome = *query.outcome;
  lock.unlock();
  if (outer != nullptr) passGlobalsTo(outer);
  return outcome;
}

void Scheduler::passGlobalsTo(Query* query) {
  const Query* const last = std::exchange(lastDriven_, query);
  try {
    if (last != nullptr && last != query) last->machine().saveGlobals();
  } catch (const std::bad_alloc&) {
    // The system has refused memory, and no goal is running that could be told.
  }
}

void Scheduler::saveGlobals() {
  if (lastDriven_ != nullptr) lastDriven_->machine().saveGlobals();
}

/// Only the active query's tasks run, so work done ahead idles when nobody asks.
void Scheduler::activate(Query* query) {
  const Query* previous = std::exchange(active_, query);
  if (previous != nullptr) alertRunning(*previous);
  if (ranks_ == nullptr) return;
  for (Task* task = previous != nullptr ? &previous->tasks.first() : nullptr; task != nullptr;) {
    if (task->right != nullptr && task->right->state == Task::State::Away) dropAfter(*task);
    task = task->right;
  }
  ranks_->hasChanged = true;
}

void Scheduler::dropSpeculation(Query& query) {
  const Lock lock(*this);
  dropAfter(query.tasks.first());
}

void Scheduler::dispose(Query& query) {
  if (lastDriven_ == &query) passGlobalsTo(nullptr);
  Lock lock(*this);
  dropAfter(query.tasks.first());
  // The host may now destroy what their builtins use.
  awaitDropped(lock);
  std::erase(queries_, &query);
  retire(query.tasks.remove(query.tasks.first()));
  const bool last = queries_.empty();
  lock.unlock();
  if (!last) return;
  pool_.releaseMemory();
  // A server may hold many engines that each ask little. Those then take turns with one machine's
  // pages, which are half of a new engine's.
  constexpr unsigned kFewSearches = 16;
  if (linker_.borrows() && timesIdle_ < kFewSearches) {
    ++timesIdle_;
    pool_.dropSpares();
  }
}

// Running tasks.

void Scheduler::advance(Worker& worker) {
  if (worker.task != nullptr && worker.task->isDropped.load(std::memory_order_relaxed)) {
    const Lock lock(*this);
    return leaveTask(worker, Task::State::Ready);
  }
  switch (worker.next) {
    case Worker::Next::Begin: return begin(worker);
    case Worker::Next::Run: return run(worker);
    case Worker::Next::ActOnStop: return actOnStop(worker);
    case Worker::Next::Offer: return considerSharing(worker);
    case Worker::Next::Perform:
      worker.next = Worker::Next::Deliver;
      return noteCopy(pool_.perform(worker.chore));
    case Worker::Next::Deliver:
      worker.next = Worker::Next::Ask;
      return pool_.finishChore(std::exchange(worker.chore, {}));
    case Worker::Next::Ask:
    case Worker::Next::Rest: return;
  }
}

/// The task starts, has skipped to its start, or goes on after a wait.
void Scheduler::begin(Worker& worker) {
  Task& task = *worker.task;
  restartGauges(task, now());
  // It may have work for others at once, unless it is in the middle of a clause.
  const bool mayOffer = !task.skipping && task.machine->P == linker_.stubs().fail;
  worker.next = mayOffer ? Worker::Next::Offer : Worker::Next::Run;
}

void Scheduler::run(Worker& worker) {
  Task& task = *worker.task;
  if (task.hasChanged.load(std::memory_order_relaxed)) {
    const Nanoseconds began = now();
    if (Lock lock(*this); !actOnChanges(worker, lock)) return;
    pauseGauges(task, now() - began);
  }
  Machine& machine = *task.machine;
  const std::int64_t before = machine.work();
  worker.stop = machine.run(quantumFor(worker), spareQuantaFor(task));
  worker.next = Worker::Next::ActOnStop;
  task.worked.store(machine.work() - task.giving.startedAtWork, std::memory_order_relaxed);
  charge({.inferences = machine.work() - before,
          .quanta = 1,
          .skippedRows = std::exchange(machine.skippedRows, 0)});
}

/// Acts on the end of a quantum.
void Scheduler::actOnStop(Worker& worker) {
  worker.next = Worker::Next::Run;
  if (worker.task->skipping && worker.stop != Stop::NeedsProgram) return onSkipped(worker);
  switch (worker.stop) {
    case Stop::Paused: return onPaused(worker);
    case Stop::Arrived: return onArrived(worker);
    case Stop::NeedsTurn:
    case Stop::NeedsHost:
    case Stop::NeedsProgram:
    case Stop::Won: return wait(worker, worker.stop);
    case Stop::Answer: return finish(worker, Outcome::Answer);
    case Stop::NoMore: return finish(worker, Outcome::NoMore);
    case Stop::Error: return finish(worker, Outcome::Error);
    case Stop::Halted: return finish(worker, Outcome::Halted);
  }
}

void Scheduler::takeOverFromEnded(Task& task, Lock& lock) {
  Machine& machine = *task.machine;
  while (!task.isDropped && !task.endedBefore.empty()) {
    std::vector<Task::EndedTask> endedBefore = std::exchange(task.endedBefore, {});
    const bool due = task.due;
    lock.unlock();  // Delivering text can block.
    bool delivered = true;
    for (Task::EndedTask& ended : endedBefore) {
      if (ended.revivable) delivered = machine.ledger.tryToDeliver();
      if (!delivered) break;
      machine.ledger.prepend(
          std::move(ended.revivable ? ended.revivable->machine->ledger : ended.ledger));
      machine.inheritedWork += ended.work;
    }
    if (due && delivered) machine.becomeDue();
    lock.lock();
    std::unique_ptr<Task>& revivable = endedBefore.back().revivable;
    if (!delivered) return undoMerge(std::move(revivable), task);
    if (!revivable) continue;
    task.query->dueMachine = &machine;
    retire(std::move(revivable));
  }
}

/// Undoes the merge of a due task, and drops all work ahead of it.
void Scheduler::undoMerge(std::unique_ptr<Task> revivable, Task& next) {
  Query& query = *next.query;
  Task& first = query.tasks.insertAfter(nullptr, std::move(revivable));
  next.due = false;
  ++speculating_;
  dropAfter(first);
  query.tasks.setState(first, Task::State::Ready);
}

/// Catches up with what others have done to the worker's task. False if the worker has left it.
bool Scheduler::actOnChanges(Worker& worker, Lock& lock) {
  Task& task = *worker.task;
  takeOverFromEnded(task, lock);
  if (!task.isDropped) matchRowToFrontier(task);
  task.hasChanged = false;
  if (task.isDropped || (!task.due && (task.query != active_ || active_->outcome)) ||
      (worker.index == 0 && task.query->tasks.first().state == Task::State::ReadyForHost)) {
    leaveTask(worker, Task::State::Ready);
    return false;
  }
  if (!task.mustLeave && (!task.mustGiveWay || task.due)) return true;
  leaveTask(worker, task.mustLeave ? Task::State::Leaving : Task::State::Deferred);
  return false;
}

void Scheduler::onPaused(Worker& worker) {
  poller.pollIfDue();
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  if (machine.work() - task.publishedAt >= kPublishEvery) {
    publishInferences(task);
    if (machine.isDue()) publishShareDone(task);
  }
  if (machine.frontier.pruned) {
    // One search is over, and the next may be about to begin.
    task.giving.nextLook = task.giving.gaveAtWork = machine.work();
    task.giving.searchEndedAt = now();
    Lock lock(*this);
    if (!actOnChanges(worker, lock)) return;
  }
  if (machine.isDue()) {
    if (const std::optional<Outcome> outcome = interruption(task)) return finish(worker, *outcome);
    if (reclaimer_.isDue()) reclaim(machine);
  }
  if (!isSharing()) return;
  if (winners_.load(std::memory_order_relaxed) != 0 && isRacing(machine) && concedeRace(worker))
    return;
  if (!mayGoOn(task)) return wait(worker, Stop::Paused);
  if (worker.index != 0 && returnToHost(worker)) return;
  if (machine.H >= task.borrowAt && 2 * machine.H >= machine.touchedHeap() && machine.isDue()) {
    task.borrowAt = 2 * machine.H;
    pool_.lendPages(machine);
  }
  considerSharing(worker);
}

std::vector<Machine*> Scheduler::dueMachines() const {
  std::vector<Machine*> machines;
  for (const Query* query : queries_) machines.push_back(&query->machine());
  return machines;
}

std::vector<const Ledger*> Scheduler::dueLedgers() const {
  std::vector<const Ledger*> ledgers;
  for (const Machine* machine : dueMachines()) ledgers.push_back(&machine->ledger);
  return ledgers;
}

void Scheduler::reclaim(Machine& machine) {
  stopSpeculation();
  try {
    if (reclaimer_.reclaim(dueMachines())) return;
  } catch (const std::bad_alloc&) {
    // The search for garbage takes memory too.
  }
  machine.raiseOutOfMemory();
}

void Scheduler::reclaimProgram() {
  stopSpeculation();
  if (linker_.garbageCount() != 0) reclaimer_.reclaimProgram(dueMachines());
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

bool Scheduler::isStopping() {
  if (active_ == nullptr) return false;
  poller.pollIfDue();
  return cancelled_ || active_->machine().isPastDeadline() ||
         (active_->limits.seconds && Query::Clock::now() >= active_->deadline);
}

/// Speculation may use half of the memory limit, and gives that up when the due task needs it.
bool Scheduler::admitMemory(Task& task, std::size_t bytes) {
  const Machine& machine = *task.machine;
  const std::size_t limit = machine.memoryLimit();
  const std::size_t accounted = machine.isDue() ? 0 : bytes / kAccountingStep * kAccountingStep;
  const auto account = [&](std::size_t amount) {
    if (amount == task.accountedBytes) return;
    speculativeBytes_ += amount - std::exchange(task.accountedBytes, amount);
  };
  account(accounted);
  if (machine.isDue()) {
    if (bytes > limit / 2 && bytes + speculativeBytes_ > limit) stopSpeculation();
    return true;
  }
  if (accounted == 0 || speculativeBytes_ <= limit / 2) return !task.isDropped;
  account(std::min(accounted, machine.bytesUsed()));
  return false;
}

bool Scheduler::mayGoOn(Task& task) {
  const Machine& machine = *task.machine;
  return admitMemory(task, machine.bytesUsed()) &&
         (machine.isDue() ||
          (machine.ledger.heldBytes() <= kMostHeldBytes && !reclaimer_.isOverdue()));
}

void Scheduler::publishInferences(Task& task) {
  const std::int64_t work = task.machine->work();
  const std::int64_t fresh = work - std::exchange(task.publishedAt, work);
  shared_.statistics.inferences.fetch_add(fresh, std::memory_order_relaxed);
}

/// The due task knows how much is to come, and the counters how much all tasks have done.
void Scheduler::publishShareDone(const Task& due) {
  Query& query = *due.query;
  query.forecast.update(*due.machine);
  const std::optional<double> whole = query.forecast.inferences();
  if (!whole) return;
  const double share = (shared_.statistics.usefulInferences() - query.inferencesBefore) / *whole;
  // Workers that run ahead may have done all, which can be a little more than was guessed.
  shared_.statistics.shareDone.store(share < 1.1 ? std::min(share, 0.99) : 0,
                                     std::memory_order_relaxed);
}

void Scheduler::onArrived(Worker& worker) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  noteChunk(machine);
  Lock lock(*this);
  task.mustGiveWay = false;
  takeOverFromEnded(task, lock);
  if (task.isDropped) return leaveTask(worker, Task::State::Ready);
  matchRowToFrontier(task);
  if (ranks_ != nullptr && waitsForOtherRank(worker)) return;
  const Task* next = task.right;
  if (next == nullptr || next->start.boundary != machine.reached || next->skipping) {
    machine.frontier.forget(machine.reached);
    return matchRowToFrontier(task);
  }
  // A cut may yet drop this task and spare the next, which began at an older choice point.
  if (!task.due && !task.isHead() && next->start.level < task.start.level)
    return leaveTask(worker, Task::State::Waiting);
  merge(worker, true);
}

/// For a task that has arrived. If the work from there on is another rank's, the worker leaves it.
/// On a guest, the tasks of a stretch go home as one. But a task with many results goes at once, so
/// that those travel while the rest is searched.
bool Scheduler::waitsForOtherRank(Worker& worker) {
  using enum Task::State;
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  const Task* next = task.right;
  if (next == nullptr || (next->isEdge() ? machine.frontier.anchorOf(machine.reached) == nullptr
                                         : next->start.boundary != machine.reached)) {
    return false;
  }
  const bool isAway =
      next->state == Away || (next->state == Leaving && next->errand == Task::Errand::Gift);
  const bool leaves = (next->isEdge() && task.isHead()) ||
                      (shared_.settings.isGuest() && !isAway && !next->skipping &&
                       machine.ledger.bytes() > kResultsWorthSending);
  if (!isAway && !next->isEdge() && !leaves) return false;
  task.errand = Task::Errand::Arrived;
  leaveTask(worker, leaves ? Leaving : Waiting);
  return true;
}

/// Ends the worker's task, and makes the next one start where it did.
void Scheduler::merge(Worker& worker, bool atBoundary) {
  Task& task = *worker.task;
  if (observer_ != nullptr) observer_.load()->merged(moment(worker), task.right->id);
  releaseTask(worker, Task::State::Finished);
  endIntoNext(task, atBoundary);
  giveWorkTo(worker);
}

/// The task must not be running.
void Scheduler::endIntoNext(Task& task, bool atBoundary) {
  Query& query = *task.query;
  Task& next = *task.right;
  check(!atBoundary || task.machine->counter.limit == next.start.step,
        "a task ends at another step than the next one starts at");
  // A small ledger can wait until the next task has to take the lock anyway.
  if (task.due || next.state != Task::State::Running ||
      task.machine->ledger.bytes() > kAccountingStep) {
    next.hasChanged = true;
  }
  const bool mayBeUndone = task.due && next.holdsBack && atBoundary;
  next.endedBefore.push_back(
      {mayBeUndone ? Ledger() : std::move(task.machine->ledger), task.machine->inferences()});
  std::ranges::move(task.endedBefore, std::back_inserter(next.endedBefore));
  next.holdsBack = next.holdsBack || task.holdsBack;
  next.read |= task.read;
  // Work done ahead has paid once the line of tasks that gave it away has reached it.
  if (task.due || task.start.level < next.start.level) {
    if (next.state == Task::State::Running) {
      next.account.gain += workedAhead(next, task.since - next.since.exchange(task.since));
    }
    reportAccountToSite(next);
  }
  next.account.cost += task.account.cost;
  next.account.gain += task.account.gain;
  if (task.due) {
    // Until the held text is out, it is this task's time limit that can end a wait to write it.
    if (!mayBeUndone) query.dueMachine = next.machine.get();
    next.due = true;
    next.account = {};
  }
  next.start = task.start;
  if (next.state != Task::State::Running) {
    next.since = std::max<Nanoseconds>(next.since, task.since);
    query.tasks.setState(next, Task::State::Ready);
  }
  if (mayBeUndone) {
    next.endedBefore.back().revivable = query.tasks.remove(task);
  } else {
    retire(query.tasks.remove(task));
  }
  --speculating_;
}

/// If another task has solved an any_solution/1 that this one leads, that one takes over.
bool Scheduler::concedeRace(Worker& worker) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  Lock lock(*this);
  if (!actOnChanges(worker, lock)) return true;
  for (Task* winner : task.query->tasks.inState(Task::State::Won)) {
    const std::optional<Race> race = innermostRace(machine, winner->won);
    // A cleanup handler must be run by the task that has it.
    if (!race || winner->order < task.order || machine.cleanups.hasAbove(race->level)) continue;
    if (!task.due && !race->comesAfter(task.start.boundary, task.start.level)) continue;
    const Task* between = &task;
    while (between != winner && !between->isEdge()) between = between->right;
    if (between != winner) continue;
    while (task.right != winner) drop(*task.right);
    winner->machine->grantedRace = race->id;
    merge(worker, false);
    return true;
  }
  return false;
}

void Scheduler::wait(Worker& worker, Stop reason) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  Lock lock(*this);
  if (reason == Stop::NeedsTurn && task.endedBefore.empty() && !task.isDropped) {
    matchRowToFrontier(task);
    lock.unlock();
    shareBeforeWaiting(worker);
    lock.lock();
  }
  // What it waits for may have just happened.
  const bool again = !task.endedBefore.empty();
  if (!actOnChanges(worker, lock) || again) return;
  if (reason == Stop::Won &&
      innermostRace(machine)->comesAfter(task.start.boundary, task.start.level)) {
    // The race's leader has ended into this task, which has no rival to its left.
    machine.grantedRace = machine.reached;
    return;
  }
  if (reason == Stop::NeedsHost) {
    alertRunning(*task.query);
    return leaveTask(worker, Task::State::ReadyForHost);
  }
  if (observer_ != nullptr) {
    const auto [cause, caller] = machine.currentAndCaller();
    observer_.load()->waits(moment(worker), reason == Stop::Paused ? nullptr : cause, caller);
  }
  task.won = machine.reached;
  releaseTask(worker, stateForWait(task, reason));
  // Hand-overs to branches that wait at once must stop long before their turn comes.
  if (reason == Stop::NeedsTurn) task.account.cost += policy_.costOfWaiting(capacityFor(task));
  if (task.account.gain < task.account.cost) reportAccountToSite(task);
  giveWorkTo(worker);
}

/// What a guest's task waits for comes only at home, unless it is the end of a race that was begun
/// in its own stretch.
Task::State Scheduler::stateForWait(Task& task, Stop reason) const {
  using enum Task::State;
  if (!shared_.settings.isGuest()) return reason == Stop::Won ? Won : Waiting;
  if (reason == Stop::NeedsProgram) return Fetching;
  if (reason == Stop::Won) {
    const Task* head = &task;
    while (!head->isHead()) head = head->left;
    if (innermostRace(*task.machine)->comesAfter(head->start.boundary, head->start.level))
      return Won;
  }
  task.errand = reason == Stop::Won ? Task::Errand::Won : Task::Errand::Blocked;
  return Leaving;
}

void Scheduler::finish(Worker& worker, Outcome outcome) {
  const Lock lock(*this);
  Query& query = *worker.task->query;
  matchRowToFrontier(*worker.task);
  query.outcome = outcome;
  releaseTask(worker, Task::State::Finished);
  alertRunning(query);
}

// Dropping tasks.

/// Drops the tasks that start at boundaries which this one no longer has, and the boundaries at
/// which no task starts any more.
void Scheduler::matchRowToFrontier(Task& task) {
  Frontier& frontier = task.machine->frontier;
  if (Anchor* anchor = frontier.anchorOf(std::exchange(task.overshoot.boundary, 0))) {
    anchor->gauge.lastStep = task.overshoot.lastStep;
  }
  while (task.right != nullptr && !task.right->isEdge() &&
         frontier.anchorOf(task.right->start.boundary) == nullptr) {
    drop(*task.right);
  }
  if (task.skipping) return;
  frontier.pruned = false;
  const BoundaryId next = task.right != nullptr ? task.right->start.boundary : 0;
  if (task.right != nullptr && task.right->isEdge()) return frontier.forgetNewerThan(next);
  frontier.forgetBefore(next);
}

/// A task that is running belongs to its worker from now on.
void Scheduler::drop(Task& task) {
  if (observer_ != nullptr) observer_.load()->dropped(now(), task.id);
  task.account.gain = 0;
  reportAccountToSite(task);
  task.left->hasChanged = true;
  task.isDropped = true;
  task.hasChanged = true;
  if (task.handle != nullptr) *task.handle = nullptr;
  if (task.left->state == Task::State::Waiting && task.left->errand == Task::Errand::Arrived) {
    task.query->tasks.setState(*task.left, Task::State::Ready);
  }
  if (ranks_ != nullptr && (task.state == Task::State::Away || task.isHead())) ranks_->alert();
  std::unique_ptr<Task> owned = task.query->tasks.remove(task);
  if (task.state != Task::State::Running && !task.isHeld) return retire(std::move(owned));
  static_cast<void>(owned.release());
  ++droppedCount_;
}

void Scheduler::dropAfter(Task& task) {
  while (task.right != nullptr) drop(*task.right);
}

/// Tells the site at which a task starts what its speculation has come to.
void Scheduler::reportAccountToSite(Task& task) {
  const Task::Account account = std::exchange(task.account, {});
  if (shared_.settings.grain || (account.cost == 0 && account.gain == 0)) return;
  estimates_.update(task.start.site, [&](SiteEstimate& site) {
    site.balance = policy_.settle(site, account.gain, account.cost);
    if (account.gain > account.cost) site.progress = task.start.step;
    const bool expected = !policy_.isOnProbation(site);
    if (expected != expectsWork()) expectsWork_ = expected;
  });
  if (debtUntil_ != 0) debtUntil_ = SharingPolicy::afterGaining(debtUntil_, account.gain);
}

// Reading and writing shared state. Whatever the due task writes comes, in sequential order,
// before all that speculative tasks do. So those that have read it are wrong, and are dropped
// before it changes. The others may not read it until they are due, which also means that no
// structure is ever read while it is written.

bool Scheduler::admitReader(Task& reader, Watch watch) {
  const auto index = static_cast<std::size_t>(watch);
  const Lock lock(*this);
  if (reader.due || reader.isDropped || lastWrite_[index] > reader.epoch) return false;
  reader.read.set(index);
  return true;
}

bool Scheduler::admitHolder(Task& holder) {
  const Lock lock(*this);
  return holder.holdsBack = !holder.due;
}

void Scheduler::beforeWrite(Watch watch) {
  const auto index = static_cast<std::size_t>(watch);
  if (lastWrite_[index] > epoch_) return;
  Lock lock(*this);
  lastWrite_[index] = epoch_ + 1;
  const bool isLent = ranks_ != nullptr && ranks_->lent[index];
  const auto hasRead = [&](const Task& task) {
    return task.read[index] || (isLent && task.state == Task::State::Away);
  };
  for (Query* query : queries_) {
    Task* last = &query->tasks.first();
    while (last->right != nullptr && !hasRead(*last->right)) last = last->right;
    dropAfter(*last);
  }
  if (isLent) ranks_->hasChanged = true;
  awaitDropped(lock);
}

void Scheduler::stopSpeculation() {
  if (speculating_ != 0) {
    Lock lock(*this);
    for (Query* query : queries_) dropAfter(query->tasks.first());
    awaitDropped(lock);
  }
  if (ranks_ != nullptr) ranks_->hasChanged.store(true, std::memory_order_relaxed);
}

}  // namespace orrery
