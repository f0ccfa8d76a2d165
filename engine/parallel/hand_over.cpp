// When a task gives work away, and how much. None of this affects what a program does.
//
// A task that sees an idle worker takes its oldest shareable choice point, and first only watches
// it for a while. If it is still there, the steps taken meanwhile tell how large an alternative is.
// The task keeps about a chunk of work, and gives away all the rest; the new task does the same in
// its turn. So workers leapfrog through lists, ranges and generators, and stay close to the left.
//
// Hand-overs are paid for out of a credit, which grows with the work that was really done side by
// side. Where they gain nothing, they soon all but stop.
#include <algorithm>

#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

using State = Task::State;

// All in inferences.
constexpr std::int64_t kProbe = 1500;
constexpr std::int64_t kChunk = 100'000;
/// Skipping a step costs nearly as much as taking one that is smaller than this.
constexpr std::int64_t kLeastStep = 20;
constexpr std::int64_t kHandOverCost = 3000;
constexpr std::int64_t kBytesPerInference = 8;
/// A copy larger than this is paid for out of a credit of its own. It is an investment, since the
/// copies that follow it are incremental, and must not keep those from being made.
constexpr std::int64_t kLargeCopy = std::int64_t{256} << 10;
/// A search that has lasted this many times as long as a copy takes will probably repay it, and may
/// borrow for it.
constexpr std::int64_t kProvenSearch = 5;
/// How long a worker stays idle before it takes up a deferred task.
constexpr std::int64_t kPatience = 6000;

std::uint64_t draw(Worker& worker, std::uint64_t bound) {
  worker.random = worker.random * 6364136223846793005 + 1442695040888963407;
  return (worker.random >> 33) % bound;
}

bool isRacing(const Machine& machine) { return machine.root(Root::Races) != kNil; }

/// One branch has gone on for long, and must not keep the others from running, whatever that costs.
bool isStuckInRace(const Machine& machine) {
  const Anchor& anchor = machine.frontier.anchors.back();
  const auto steps = static_cast<std::int64_t>(anchor.measuredSteps());
  return isRacing(machine) && (machine.work() - anchor.since) / (steps + 1) > kChunk;
}

/// The oldest shareable choice point with alternatives that are still this task's.
Choice* oldestOpen(const Machine& machine, std::int64_t& visited) {
  const auto& anchors = machine.frontier.anchors;
  const auto bounded = std::find_if(anchors.rbegin(), anchors.rend(), [](const Anchor& anchor) {
    return !anchor.boundaries.empty();
  });
  Level floor = Machine::kBaseLevel;
  if (bounded != anchors.rend()) floor = bounded->level + (bounded->room() > 1 ? 0 : 1);
  Choice* oldest = nullptr;
  for (Choice* choice = machine.B; choice->previous >= floor;
       choice = machine.choiceAt(choice->previous)) {
    if (machine.isShareable(choice)) oldest = choice;
    ++visited;
  }
  return oldest;
}

Anchor& anchorUnder(Machine& machine, const Choice& choice) {
  machine.frontier.dropFrom(choice.previous + 1);
  if (machine.frontier.topLevel() != choice.previous) {
    machine.frontier.dropProbes();
    machine.frontier.anchors.push_back({.level = choice.previous, .since = machine.work()});
  }
  machine.updateFence();
  return machine.frontier.anchors.back();
}

void stopProbing(Machine& machine) {
  machine.frontier.dropProbes();
  machine.updateFence();
}

}  // namespace

bool Scheduler::isSharing() const {
  const Sharing sharing = runtime_.settings.sharing;
  return workerCount() > 1 && sharing != Sharing::None &&
         (sharing == Sharing::All || runtime_.database().hasParallel());
}

/// The length varies, so that a loop's period cannot hide part of it from sampling.
std::int64_t Scheduler::quantumFor(Worker& worker) const {
  std::uint64_t longest = Machine::kMaxQuantum;
  const std::optional<std::uint64_t>& grain = runtime_.settings.grain;
  // With every worker busy there is no chance to share, and so no need to look at every call.
  if (grain && isSharing()) {
    const bool wanted = busy_.load(std::memory_order_relaxed) < workerCount();
    longest = std::clamp<std::uint64_t>(*grain, wanted ? 2 : 32, longest);
  }
  return static_cast<std::int64_t>(longest - draw(worker, longest / 4 + 2) % (longest + 1));
}

/// More threads than cores would only take time from the due task. A race needs them all the same,
/// and so does a user who sets the grain.
unsigned Scheduler::capacityFor(const Task& task) const {
  if (runtime_.settings.grain || isRacing(*task.machine)) return workerCount();
  return std::min(workerCount(), coreCount());
}

void Scheduler::earn(std::int64_t credit) {
  const std::int64_t most = 16 * kHandOverCost * std::max(2U, workerCount());
  const std::int64_t present = credit_.load(std::memory_order_relaxed);
  if (present < most) credit_ += std::min(credit, most - present);
  copyCredit_.fetch_add(credit * kBytesPerInference, std::memory_order_relaxed);
}

void Scheduler::considerSharing(Worker& worker) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  if (machine.profile) return;
  const std::int64_t work = machine.work();
  const unsigned capacity = capacityFor(task);
  if (busy_.load(std::memory_order_relaxed) < capacity) {
    if (task.askedAt < 0) task.askedAt = work;
    if (work >= task.nextOffer && offer(worker, false)) return;
    if (work - task.askedAt > kPatience && deferred_ != 0) resumeDeferred(task);
    return;
  }
  task.askedAt = -1;
  if (work - task.gaveAt < 2 * kChunk || work < task.nextOffer) return;

  // The due task may yet cut away all that the others are doing. So once it has gone on alone for
  // a fair part of the time so far, it takes a worker back from the far right. Solutions that are
  // being collected are seldom cut, and in a race every branch has the same right.
  const auto total = static_cast<std::int64_t>(
      machine.isDue() ? runtime_.statistics.inferences - task.query->inferencesAtStart : 0);
  if (machine.isDue() && capacity > 1 && machine.ledger.bags.empty() && !isRacing(machine) &&
      work - task.gaveAt > total / (16 * capacity)) {
    offer(worker, true);
  } else {
    stopProbing(machine);
    task.nextOffer = work + kProbe;
  }
}

/// Its worker is about to be free, and the alternatives would be out of reach while it waits.
void Scheduler::shareBeforeWaiting(Worker& worker) {
  Machine& machine = *worker.task->machine;
  const auto least = static_cast<std::int64_t>(runtime_.settings.grain.value_or(kHandOverCost));
  // A step that has been counted but not yet taken would be counted twice.
  if (worker.task->useful < least || machine.P == machine.B->alternative) return;
  if (!runtime_.settings.grain && credit_ < 0) return;
  std::int64_t visited = 0;
  if (Choice* choice = oldestOpen(machine, visited)) {
    anchorUnder(machine, *choice);
    handOver(worker, choice, 1, Need::Leaving);
  }
}

bool Scheduler::offer(Worker& worker, bool urgent) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  const std::int64_t work = machine.work();
  const std::optional<std::uint64_t>& grain = runtime_.settings.grain;
  const auto notBefore = [&](std::int64_t delay) {
    task.nextOffer = work + delay;
    return false;
  };
  // In a race, a branch that goes on for long must not keep the others from running.
  const bool mustShare = isRacing(machine) && work - task.gaveAt > 4 * kChunk;
  if (!grain && credit_.load(std::memory_order_relaxed) < 0 && !mustShare) {
    stopProbing(machine);
    return notBefore(8 * kProbe);
  }
  std::int64_t visited = 0;
  Choice* choice = oldestOpen(machine, visited);
  if (choice == nullptr) {
    stopProbing(machine);
    return notBefore(visited < 64 ? 0 : 32 * visited);
  }
  const Anchor& anchor = anchorUnder(machine, *choice);
  if (!grain) {
    const std::int64_t age = work - anchor.since;
    const bool tooFine = age < kLeastStep * static_cast<std::int64_t>(anchor.measuredSteps());
    if (age < kProbe || tooFine) {
      credit_ -= age == 0 || tooFine ? 50 + visited : 0;
      if (age < kProbe) return notBefore(kProbe - age + 8 * visited);
      stopProbing(machine);
      return notBefore(kChunk);
    }
  }
  if (!handOver(worker, choice, stepsToKeep(worker, anchor), urgent ? Need::Urgent : Need::Idle)) {
    return notBefore(grain ? visited : kProbe + 8 * visited);
  }
  task.gaveAt = work;
  task.askedAt = -1;
  task.nextOffer =
      work + static_cast<std::int64_t>(grain.value_or(0)) + (visited < 64 ? 0 : 8 * visited);
  return true;
}

std::uint64_t Scheduler::stepsToKeep(Worker& worker, const Anchor& anchor) const {
  const Machine& machine = *worker.task->machine;
  const std::uint64_t half = std::max<std::uint64_t>(1, anchor.room() / 2);
  if (runtime_.settings.grain == 0)
    return std::min(half, draw(worker, 2) == 0 ? 1 : 1 + draw(worker, 4));
  // It counts on no more steps than it has seen.
  const std::uint64_t seen = anchor.measuredSteps() + 1;
  const std::uint64_t age = machine.work() - anchor.since + 1;
  return std::clamp<std::uint64_t>(kChunk * seen / age, 1, std::min(half, seen));
}

/// The choice point lies on the newest anchor.
bool Scheduler::handOver(Worker& worker, Choice* choice, std::uint64_t kept, Need need) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  Lock lock(mutex_);
  if (task.doomed || task.query->tasks.size() >= 8 * workerCount() + 32 ||
      (need == Need::Idle && busy_ >= capacityFor(task)) ||
      speculativeBytes_ + choice->heapTop > machine.memoryLimit() / 2) {
    return false;
  }
  const bool mustShare = runtime_.settings.grain || isStuckInRace(machine);
  if (!mustShare && !canAffordCopy(machine, *choice)) return false;
  const std::uint64_t began = observer_ != nullptr ? now() : 0;
  ++handOversUnderWay_;
  recount();
  std::unique_ptr<Task> child;
  std::size_t bytes = 0;
  try {
    child = std::make_unique<Task>();
    child->machine = takeMachine(&machine);
    lock.unlock();
    bytes = copy(task, *child, choice, kept);
  } catch (const std::bad_alloc&) {
    child.reset();
  }
  if (!lock) lock.lock();
  --handOversUnderWay_;
  if (!child || task.doomed) {
    recount();
    return false;
  }

  chargeCopy(bytes);
  const auto copied = static_cast<std::int64_t>(bytes);
  credit_ -= kHandOverCost + std::min(copied, kLargeCopy) / kBytesPerInference;
  if (copied > kLargeCopy) copyCredit_ -= copied;
  ++runtime_.statistics.handOvers;
  runtime_.statistics.bytesCopied += bytes;
  if (observer_ != nullptr) {
    observer_->handedOver(moment(worker), began, child->id, *choice->site().code->owner, kept,
                          bytes);
  }
  child->query = task.query;
  child->epoch = machine.isDue() ? ++epoch_ : task.epoch;
  speculativeBytes_ += child->accountedBytes = choice->heapTop;
  ++speculating_;
  auto& tasks = task.query->tasks;
  if (need == Need::Urgent) {
    const auto rightmost = std::find_if(tasks.rbegin(), tasks.rend(), [](const auto& other) {
      return other->state == State::Running;
    });
    if (!(*rightmost)->due) (*rightmost)->attention = (*rightmost)->mustGiveWay = true;
  }
  tasks.insert(tasks.begin() + static_cast<std::ptrdiff_t>(indexOf(task)) + 1, std::move(child));
  recount();
  if (need == Need::Idle || busy_ <= capacityFor(task)) wakeWorkers();
  return true;
}

/// Reckons with the spare machine that has most in common with the source.
bool Scheduler::canAffordCopy(const Machine& source, const Choice& choice) {
  const Offset shared = spareMachines_.empty() ? 0 : closestSpare(source)->heapSharedWith(source);
  const auto bytes = source.levelOf(&choice) +
                     static_cast<std::int64_t>(choice.heapTop - std::min(shared, choice.heapTop));
  const std::int64_t credit = copyCredit_;
  const std::int64_t age = source.work() - source.frontier.anchors.back().since;
  const std::int64_t loan = credit >= 0 ? age * kBytesPerInference / kProvenSearch : 0;
  return bytes <= std::max(kLargeCopy, credit + loan);
}

std::size_t Scheduler::copy(Task& giver, Task& child, Choice* choice, std::uint64_t kept) {
  Machine& source = *giver.machine;
  Machine& target = *child.machine;
  child.id = child.start = uniqueId();
  Anchor& anchor = source.frontier.anchors.back();
  anchor.boundaries.push_back({anchor.steps + kept, child.id});
  const std::size_t bytes = target.copyFrom(source, choice, child.id);
  for (Anchor& copied : target.frontier.anchors) copied.since -= source.work();
  target.frontier.anchors.back().unmeasured += kept;
  // With nothing to skip, the first failure is the boundary.
  child.skipping = kept > 1;
  if (!child.skipping) target.run(0);
  return bytes;
}

/// Runs the generator of alternatives alone: as soon as it has left a choice point, the branch is
/// abandoned, on the assumption that it would fail. The giver will find out whether it does.
void Scheduler::skip(Worker& worker) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  const std::int64_t before = machine.work();
  std::uint64_t steps = 0;
  Stop stop = Stop::Paused;
  std::int64_t fuel = 0;
  for (std::int64_t spent = 0; stop == Stop::Paused && spent < Machine::kMaxQuantum;
       spent += fuel + 8) {
    if (const Anchor* anchor = machine.frontier.anchorOf(machine.birth)) steps = anchor->steps + 1;
    stop = machine.run(fuel);
    chargeSkip();
    const Anchor* anchor = machine.frontier.anchorOf(machine.birth);
    if (anchor == nullptr) {
      stop = stop == Stop::Arrived && machine.reached == machine.birth ? stop : Stop::NoMore;
    } else if (Choice* choice = machine.choiceOn(anchor->level); choice != nullptr &&
                                                                 machine.isShareable(choice) &&
                                                                 machine.P != choice->alternative) {
      machine.skipTo(choice);
      stop = Stop::Paused;
      fuel = 0;
    } else {
      fuel = std::min(2 * fuel + 1, Machine::kMaxQuantum);
    }
  }
  chargeWork(machine.work() - before);
  if (stop == Stop::Paused && mayGoOn(task)) return;

  const Lock lock(mutex_);
  if (stop == Stop::Arrived) {
    machine.ledger.restart();
    machine.frontier.anchors.back().since += task.startedAt = task.gaveAt = machine.work();
    task.skipping = false;
    if (observer_ != nullptr) observer_->started(moment(worker));
    return;
  }
  if (!task.doomed) {
    const std::size_t index = indexOf(task);
    task.query->tasks[index - 1]->overshoot = {machine.birth, steps};
    drop(*task.query, index, index + 1);
  }
  release(worker, State::Ready);
}

void Scheduler::resumeDeferred(const Task& asker) {
  const Lock lock(mutex_);
  if (asker.doomed || busy_ >= capacityFor(asker)) return;
  for (const auto& task : asker.query->tasks) {
    if (task->state != State::Deferred) continue;
    task->state = State::Ready;
    recount();
    return wakeWorkers();
  }
}

}  // namespace orrery
