// Makes a new task out of a choice point, and sees it through its skipping.
#include <algorithm>

#include "engine/machine/verify.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

/// A generator that has built less than this since the last copy is copied with its garbage.
constexpr Offset kLeastCollectedBytes = 1024;
/// After a collection that saved little, the next waits for so many times the bytes that it left.
constexpr float kGrowthForRetry = 4;

/// Moves an estimate a quarter of the way to a new measurement.
void blend(float& estimate, double measured) {
  estimate = static_cast<float>(estimate == 0 ? measured : (3 * estimate + measured) / 4);
}

/// A task that has only just started is still cold, and its own pace means little.
double paceOf(const Task& task, Nanoseconds present) {
  const std::int64_t work = task.worked;
  if (task.giving.pace != 0 && (!task.machine->isDue() || work < kMaxQuantum)) {
    return task.giving.pace;
  }
  return static_cast<double>(present - task.giving.startedAt) / static_cast<double>(work + 1);
}

std::size_t excess(std::size_t amount, std::size_t over) { return amount - std::min(amount, over); }

}  // namespace

unsigned Scheduler::longestRow() const {
  return 8 * (workerCount_ + shared_.settings.ranks - 1) + 32;
}

/// The due task may pass the limit on tasks a little, since all the others may be waiting for it.
bool Scheduler::hasRoomFor(const Task& giver, const Choice& choice) const {
  const Machine& machine = *giver.machine;
  const unsigned longest = longestRow() + (machine.isDue() ? workerCount_ : 0);
  return rowLength_.load(std::memory_order_relaxed) < longest &&
         speculativeBytes_ + choice.heapTop <= machine.memoryLimit() / 2;
}

/// Null only if memory has run out.
std::unique_ptr<Machine> Scheduler::anyMachineFor(const Machine& source) {
  try {
    std::unique_ptr<Machine> machine = pool_.takeClosest(source);
    return machine ? std::move(machine) : pool_.take();
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

/// A machine that lacks little of the giver's heap. If there is none, it takes the next step toward
/// having one for each of the team, and returns null.
std::unique_ptr<Machine> Scheduler::readyMachineFor(Task& giver, Choice* choice, unsigned team) {
  Machine& source = *giver.machine;
  const Offset top = choice->heapTop;
  const auto depth = static_cast<Offset>(source.levelOf(choice));
  const Nanoseconds began = now();
  const Nanoseconds age = began - source.frontier.anchors.back().gauge.born;
  const auto lacksLittle = [&](const Machine& machine) {
    return policy_.isSmallCopy(excess(top, machine.heapSharedWith(source)), age);
  };
  std::unique_ptr<Machine> target = pool_.takeClosest(source);
  const bool hasPages = target && policy_.isSmallCopy(excess(top, target->touchedHeap()) +
                                                      excess(depth, target->touchedStack()));
  if (hasPages && lacksLittle(*target)) return target;

  const Offset missing = excess(top, target ? target->heapSharedWith(source) : 0);
  const std::size_t affordable =
      excess(source.memoryLimit() / 2, speculativeBytes_) / (top + depth);
  // Small machines are cheap, and the other idle workers will soon need theirs.
  const bool isSmall = policy_.isSmallCopy(top + depth);
  const unsigned wanted = isSmall ? team + idleFor(giver) + 2 : team;
  const auto count =
      static_cast<unsigned>(std::max<std::size_t>(std::min<std::size_t>(affordable, wanted), 1));
  // A heap that has grown will probably go on growing, and the next copy may be of the whole stack.
  const MachinePool::Pages pages =
      isSmall ? MachinePool::Pages{}
              : MachinePool::Pages{top + top / 8, static_cast<Offset>(source.levelOf(source.B))};
  const auto ask = [&](std::shared_ptr<const Machine> model) {
    if (target) pool_.put(std::move(target));
    orderMachines(count, pages, std::move(model));
    return nullptr;
  };
  if (policy_.isSmallCopy(missing, age)) return ask(nullptr);
  if (auto model = pool_.model(); model && lacksLittle(*model)) return ask(std::move(model));
  if (!mayInvest(source, choice, missing, began)) {
    if (target) pool_.put(std::move(target));
    return nullptr;
  }
  if (!hasPages) return ask(nullptr);
  try {
    noteCopy(target->copyFrom(source, choice, uniqueId()));
    debtUntil_ = SharingPolicy::afterInvesting(debtUntil_, began, now() - began);
    if (count == 1) return target;
    return ask(std::move(target));
  } catch (const std::bad_alloc&) {
    return nullptr;
  }
}

void Scheduler::orderMachines(unsigned count, MachinePool::Pages pages,
                              std::shared_ptr<const Machine> model) {
  pool_.order(count, pages, std::move(model));
  // Releasing the lock wakes the workers.
  if (pool_.ordered() != 0) const Lock lock(*this);
}

bool Scheduler::mayInvest(Machine& source, Choice* choice, std::size_t bytes, Nanoseconds present) {
  if (present < debtUntil_) return false;
  Gauge& gauge = source.frontier.anchors.back().gauge;
  if (!gauge.repaysCopy) {
    const std::uint64_t needed = policy_.stepsToRepayCopy(bytes, estimates_[gauge.site]);
    const std::uint64_t left = source.stepsLeft(choice, needed);
    gauge.repaysCopy = left >= needed && left != kEndless;
  }
  return *gauge.repaysCopy || policy_.hasEarnedCopy(bytes, present - gauge.born);
}

void Scheduler::noteCopy(std::size_t bytes) {
  shared_.statistics.bytesCopied += bytes;
  charge({.copiedBytes = bytes});
}

/// Backtracking frees nothing of what a chain builds on its way, so every machine would get a copy.
void Scheduler::collectBeforeCopy(Machine& machine, const Choice& choice) {
  const Gauge& gauge = machine.frontier.anchors.back().gauge;
  const Offset unshared = excess(choice.heapTop, machine.copies.sharedTop);
  const Offset earlier = excess(gauge.heapTop, machine.copies.sharedTop);
  const auto kept = 2 * earlier > unshared ? &SiteEstimate::keptEarlier : &SiteEstimate::keptOwn;
  if (machine.copies.sharedTop == 0 || unshared < kLeastCollectedBytes ||
      !policy_.isSmallCopy(earlier) ||
      static_cast<float>(unshared) < kGrowthForRetry * estimates_[gauge.site].*kept) {
    return;
  }
  charge({.collections = 1, .keptBytes = machine.collectYoung()});
  const Offset left = excess(choice.heapTop, machine.copies.sharedTop);
  if (2 * left <= unshared) return;
  estimates_.update(gauge.site, [&](SiteEstimate& site) { site.*kept = static_cast<float>(left); });
}

/// At grain 0, small programs must meet what otherwise only a large heap leads to.
void Scheduler::takeRarePath(Machine& source, Choice* choice, std::uint64_t which) try {
  if (which < 3) {
    source.collectYoung();
  } else if (which == 3) {
    std::unique_ptr<Machine> spare = pool_.take();
    source.takePagesOf(*spare);
    pool_.put(std::move(spare));
  } else if (which == 4) {
    std::unique_ptr<Machine> model = pool_.take();
    model->copyFrom(source, choice, uniqueId());
    const MachinePool::Pages pages{source.H, static_cast<Offset>(source.levelOf(source.B))};
    MachinePool::Chore chore{pool_.take(), pages, std::move(model)};
    pool_.perform(chore);
    if (chore.machine) pool_.put(std::move(chore.machine));
  }
} catch (const std::bad_alloc&) {
  // None of it is needed.
}

/// The choice point lies on the newest anchor. The new task gets the giver's worker or one of its
/// helpers, and so many more helpers of its own. A gift is for another rank instead.
bool Scheduler::handOver(Worker& worker, Choice* choice, std::uint64_t kept, unsigned helpers,
                         std::unique_ptr<Machine> target, Task::Errand errand) {
  if (!target) return false;
  Task& task = *worker.task;
  Machine& source = *task.machine;
  const Nanoseconds began = now();
  Anchor& anchor = source.frontier.anchors.back();
  const std::uint64_t step = anchor.steps + (source.isFailingInto(choice) ? 1 : 0) + kept;
  const BoundaryId id = uniqueId();
  std::size_t bytes = 0;
  Nanoseconds copiedAt = 0;
  try {
    auto child = std::make_unique<Task>();
    anchor.boundaries.push_back({step, id});
    bytes = target->copyFrom(source, choice, id);
    target->task = child.get();
    child->machine = std::move(target);
    child->id = id;
    child->query = task.query;
    child->errand = errand;
    if (errand == Task::Errand::Gift) child->state = Task::State::Leaving;
    child->start = {id, anchor.level, step, anchor.gauge.site};
    child->giving.birthLevel = anchor.level;
    child->giving.pace = paceOf(task, began);
    child->accountedBytes = choice->heapTop;
    // With nothing to skip, the first failure is the boundary.
    child->skipping = step > anchor.steps + 1;
    if (child->skipping) {
      child->machine->startSkipping();
    } else {
      child->machine->stopSkipping();
    }
    if constexpr (kChecked) {
      verifyHandOver(source, *child->machine, child->start.level, child->start.step)
          .enforce("after a hand-over");
    }
    noteCopy(bytes);
    charge({.handOvers = 1});
    copiedAt = now();

    const Lock lock(*this);
    if (task.isDropped) return false;
    Task& added = task.query->tasks.insertAfter(&task, std::move(child));
    added.epoch = source.isDue() ? ++epoch_ : task.epoch;
    added.since = now();
    added.account.cost = policy_.costToSearch(added.since - began, task.due, capacityFor(task));
    added.giving.helpers = helpers;
    if (errand == Task::Errand::Gift) {
      added.account = {};
    } else if (task.giving.helpers > 0) {
      task.giving.helpers -= helpers + 1;
      publishCounts();
      --claimed_;
    }
    speculativeBytes_ += added.accountedBytes;
    ++speculating_;
    ++shared_.statistics.handOvers;
    if (observer_ != nullptr) {
      observer_.load()->handedOver(moment(worker), began, id, *choice->site().code->owner,
                                   step - anchor.steps, bytes);
    }
  } catch (const std::bad_alloc&) {
    source.frontier.forget(id);
    return false;
  }
  task.giving.gaveAt = now();
  estimates_.update(anchor.gauge.site, [&](SiteEstimate& site) {
    site.gaveAt = task.giving.gaveAt;
    blend(site.copiedBytes, static_cast<double>(bytes));
    // Waking a thread, or losing the core, says little of the next time.
    const auto queued = static_cast<float>(task.giving.gaveAt - copiedAt);
    site.queueing += (std::min(queued, 2 * site.queueing + 1000) - site.queueing) / 4;
  });
  pauseGauges(task, task.giving.gaveAt - began);
  task.giving.nextLook = task.giving.gaveAtWork = source.work();
  task.giving.offeringSince = -1;
  return true;
}

/// Acts on the end of a quantum of skipping.
void Scheduler::onSkipped(Worker& worker) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  Anchor* anchor = machine.frontier.anchorOf(machine.birth);
  const Nanoseconds present = now();
  std::optional<std::uint64_t> lastStep;
  if (anchor == nullptr) {
    lastStep = machine.frontier.stepsWhenPruned;
  } else if (worker.stop == Stop::Paused) {
    Gauge& gauge = anchor->gauge;
    if (std::exchange(gauge.lastSeen, anchor->steps) != anchor->steps) gauge.firstSeenAt = present;
    if (SharingPolicy::hasOvershot(estimates_[gauge.site],
                                   present - std::max(gauge.firstSeenAt, gauge.since))) {
      lastStep = anchor->steps;
    } else if (mayGoOn(task)) {
      return;
    }
  }
  if (anchor != nullptr && worker.stop == Stop::Arrived) {
    check(machine.reached == machine.birth, "a task has skipped past its start");
    const auto steps = static_cast<double>(anchor->steps - anchor->gauge.stepsBefore);
    estimates_.update(anchor->gauge.site, [&](SiteEstimate& site) {
      if (steps >= 16) blend(site.skip, static_cast<double>(present - anchor->gauge.since) / steps);
    });
    machine.stopSkipping();
    task.since = present;
    task.worked = 0;
    task.skipping = false;
    worker.next = Worker::Next::Begin;
    if (observer_ == nullptr) return;
    const Lock lock(*this);
    if (observer_ != nullptr) observer_.load()->started(moment(worker));
    return;
  }
  const Lock lock(*this);
  if (!task.isDropped) {
    if (lastStep) task.left->overshoot = {machine.birth, *lastStep};
    drop(task);
  }
  leaveTask(worker, Task::State::Ready);
}

}  // namespace orrery
