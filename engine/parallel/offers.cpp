// Measures the choice points that a task could share, and asks the SharingPolicy what to do.
//
// A task looks only when a worker is idle. It puts an anchor under its oldest choice point that has
// steps to spare, and so learns how long a step takes. With a fixed grain there is no policy: it
// shares what it finds, as often as the grain allows.
#include <algorithm>

#include "engine/machine/sharing/races.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

constexpr std::int64_t kMostSpareQuanta = 15;
/// A worker that falls idle may have to wait for one part in so many of a task's age.
constexpr std::int64_t kBusyPerDelay = 8;
/// At a fixed grain, so many inferences with no hand-over make a quantum one longer.
constexpr std::uint64_t kBarrenPerLook = 8192;
/// At a fixed grain, a task earns the bytes that it sends to another rank, beyond a few.
constexpr std::size_t kSmallImage = std::size_t{256} << 10;
constexpr std::size_t kImageBytesForInference = 64;
// All in inferences.
/// While a worker is idle and there may soon be work for it, a quantum is no longer than this.
constexpr std::int64_t kShortQuantum = 192;
/// Looks that find nothing grow further apart, up to this.
constexpr std::int64_t kLongestGap = 32'768;
/// A look at many choice points is followed by so long a gap for each.
constexpr std::int64_t kGapForVisit = 128;
/// Between two looks at whether workers should be recalled.
constexpr std::int64_t kRecallGap = 4096;

/// A list or a table that is this long counts as endless, until a task runs off its end.
constexpr std::uint64_t kLongestSurvey = 1024;

/// So many choice points of one clause, one upon another, are a pile.
constexpr std::size_t kLeastPile = 48;
/// In bytes of stack.
constexpr Level kLeastDeepPile = 32 << 10;

std::uint64_t draw(Worker& worker, std::uint64_t bound) {
  worker.random = worker.random * 6364136223846793005 + 1442695040888963407;
  return (worker.random >> 33) % bound;
}

/// The step that is under way at the anchor of a choice point, or is about to be.
std::uint64_t presentStep(const Machine& machine, const Choice* choice, const Anchor& anchor) {
  return anchor.steps + (machine.isFailingInto(choice) ? 1 : 0);
}

/// The oldest few shareable choice points with alternatives that are still this task's.
class OpenChoices {
 public:
  explicit OpenChoices(Machine& machine) {
    const auto& anchors = machine.frontier.anchors;
    const auto bounded = std::find_if(anchors.rbegin(), anchors.rend(), [](const Anchor& anchor) {
      return !anchor.boundaries.empty();
    });
    if (bounded != anchors.rend()) floor = bounded->level;
    for (Choice* choice = machine.newestToShare(); choice->previous >= floor;
         choice = machine.choiceAt(choice->previous), ++visited) {
      const bool full = bounded != anchors.rend() && choice->previous == floor &&
                        presentStep(machine, choice, *bounded) + 1 >= bounded->limit();
      if (!full && choice->isShareable()) ring_[count_++ % ring_.size()] = choice;
    }
  }

  /// From the oldest on; null after the last.
  Choice* operator[](std::size_t index) const {
    return index < std::min(count_, ring_.size()) ? ring_[(count_ - 1 - index) % ring_.size()]
                                                  : nullptr;
  }

  /// If they are a pile, the one in the middle; or else null.
  Choice* middleOfPile(const Machine& machine) const {
    if (count_ < ring_.size() || (*this)[0]->alternative != (*this)[3]->alternative ||
        (count_ < kLeastPile && !isTopOfDeepPile(machine))) {
      return nullptr;
    }
    Choice* choice = machine.newestToShare();
    for (std::size_t above = count_ / 2; !choice->isShareable() || above-- != 0;) {
      choice = machine.choiceAt(choice->previous);
    }
    return choice->alternative == (*this)[0]->alternative ? choice : nullptr;
  }

  Task::Pile asPile(const Machine& machine, std::uint64_t site) const {
    const Level bottom = (*this)[0]->previous;
    const Level top = machine.levelOf(machine.newestToShare());
    return {site, bottom, (top - bottom) / static_cast<Level>(count_), top};
  }

  Level floor = Machine::kBaseLevel;
  std::int64_t visited = 0;

 private:
  /// The rest of the pile has been given away, but each hand-over would still copy it.
  bool isTopOfDeepPile(const Machine& machine) const {
    const Choice* choice = (*this)[0];
    if (machine.levelOf(choice) < kLeastDeepPile) return false;
    for (std::size_t height = count_; height < kLeastPile; ++height) {
      choice = machine.choiceAt(choice->previous);
      if (choice->alternative != (*this)[0]->alternative) return false;
    }
    return true;
  }

  std::array<Choice*, 4> ring_ = {};
  std::size_t count_ = 0;
};

/// Stands for the generator and the place that called it. It holds no address, so that a simulation
/// is repeatable.
std::uint64_t siteKey(const Choice& choice) {
  const Code& caller = *siteOf(choice.continuation).code;
  std::uint64_t key = scatter(choice.site().code->owner->functor.bits) >> 7;
  key = scatter(key + (caller.owner != nullptr ? caller.owner->functor.bits : 0)) >> 7;
  return scatter(key + static_cast<std::uint64_t>(choice.continuation - caller.entry())) | 1;
}

/// The anchor under a choice point, with a gauge on it.
Anchor& watch(Machine& machine, const Choice& choice, const SiteEstimates& estimates,
              Nanoseconds present) {
  Anchor& anchor = machine.frontier.anchorAt(choice.previous);
  if (anchor.gauge.continuation == choice.continuation) return anchor;
  std::uint64_t site = siteKey(choice);
  // Each level of a recursion has steps of its own size.
  for (const Anchor* older = machine.frontier.anchors.data(); older != &anchor; ++older) {
    if (older->gauge.continuation != choice.continuation) continue;
    site = scatter(site + static_cast<std::uint64_t>(anchor.level - older->level)) | 1;
    break;
  }
  anchor.gauge = {.continuation = choice.continuation,
                  .site = site,
                  .born = present,
                  .heapTop = choice.heapTop,
                  .since = present,
                  .stepsBefore = anchor.steps,
                  .lastSeen = anchor.steps,
                  .firstSeenAt = present,
                  .expectedSteps = estimates[site].progress};
  return anchor;
}

/// Drops the anchors that only measure, as far as they are newer than the choice point.
void stopWatchingAbove(Machine& machine, const Choice& choice) {
  machine.frontier.dropFrom(choice.previous + 1);
}

std::size_t bytesBelow(const Machine& machine, const Choice& choice) {
  return choice.heapTop + choice.trailTop + static_cast<std::size_t>(machine.levelOf(&choice));
}

/// A search for an optimum starts afresh with each better bound, which may prune all that workers
/// far to the right are doing.
Nanoseconds ageOfSearch(Task& task, Nanoseconds present) {
  const Nanoseconds born = task.machine->frontier.anchors.front().gauge.born;
  const Incumbent* incumbent = task.machine->rehearsal();
  if (incumbent == nullptr) return present - born;
  const std::uint64_t improvements = incumbent->improvements;
  if (std::exchange(task.giving.improvements, improvements) != improvements) {
    task.giving.improvedAt = present;
  }
  return present - std::max(born, task.giving.improvedAt);
}

}  // namespace

bool Scheduler::isSharing() const {
  const Sharing sharing = shared_.settings.sharing;
  return (workerCount_ > 1 || ranks_ != nullptr) && sharing != Sharing::None &&
         (sharing == Sharing::All || shared_.settings.isGuest() || linker_.database.hasParallel());
}

/// More threads than cores would only take time from the due task. A race needs them all the same,
/// and so does a user who sets the grain.
unsigned Scheduler::capacityFor(const Task& task) const {
  const unsigned workers = shared_.settings.threads != nullptr ? workersAtHand() : workerCount_;
  if (workers <= coreCount_ || shared_.settings.grain || isRacing(*task.machine)) return workers;
  return coreCount_;
}

/// The workers that have no task, and that no task has claimed.
unsigned Scheduler::idleFor(const Task& task) const {
  const unsigned capacity = capacityFor(task);
  return capacity - std::min(capacity, busy_.load(std::memory_order_relaxed) +
                                           claimed_.load(std::memory_order_relaxed));
}

/// A new task is no exception. If it could give at once, each would keep one step and pass the rest
/// on.
bool Scheduler::hasRunGrain(const Task& task) const {
  const auto run = static_cast<std::uint64_t>(task.machine->work() - task.giving.gaveAtWork);
  return run >= shared_.settings.grain.value_or(0);
}

/// The length varies, so that a loop's period cannot hide part of it from sampling.
std::int64_t Scheduler::quantumFor(Worker& worker) const {
  const Task& task = *worker.task;
  std::uint64_t longest = kMaxQuantum;
  if (!task.skipping && isSharing()) {
    // With every worker busy there is no chance to share, and so no need to look often.
    bool wanted = idleFor(task) > 0;
    if (const std::optional<std::uint64_t>& grain = shared_.settings.grain) {
      wanted = wanted || (ranks_ != nullptr && ranks_->request != 0);
      // A task that has long had nothing to give looks less and less often.
      const auto barren = static_cast<std::uint64_t>(task.machine->work() - task.giving.gaveAtWork);
      longest = std::clamp<std::uint64_t>(std::max(*grain, barren / kBarrenPerLook),
                                          wanted ? 2 : 32, longest);
    } else if (wanted) {
      longest = std::clamp<std::int64_t>(task.giving.nextLook - task.machine->work(), kShortQuantum,
                                         kMaxQuantum);
    }
  }
  return static_cast<std::int64_t>(longest - draw(worker, longest / 4 + 2) % (longest + 1));
}

/// A task that nobody is likely to want soon need not stop after each quantum.
std::int64_t Scheduler::spareQuantaFor(const Task& task) const {
  const Settings& settings = shared_.settings;
  // The modelled clock must not depend on which code is native.
  if (task.query->limitsInferences.load(std::memory_order_relaxed) || settings.isModelled())
    return 0;
  if (!isSharing()) return kMostSpareQuanta;
  if (task.skipping || settings.grain) return 0;
  const std::int64_t work = task.machine->work();
  const std::int64_t undisturbed = idleFor(task) > 0
                                       ? task.giving.nextLook - work
                                       : (work - task.giving.gaveAtWork) / kBusyPerDelay;
  return std::clamp<std::int64_t>(undisturbed / kMaxQuantum - 1, 0, kMostSpareQuanta);
}

void Scheduler::considerSharing(Worker& worker) {
  worker.next = Worker::Next::Run;
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  if (machine.isCounted()) return;
  if (!hasMachines_.load(std::memory_order_relaxed) && !hasMachines_.exchange(true)) {
    orderMachines(capacityFor(task) + 1, {}, nullptr);
  }
  if (ranks_ != nullptr && task.giving.helpers == 0) offerAbroad(worker);
  if (task.giving.helpers == 0 && idleFor(task) == 0) {
    task.giving.offeringSince = -1;
    if (machine.work() >= task.giving.nextRecall) considerRecalling(task);
    return;
  }
  if (machine.work() >= task.giving.nextLook && hasRunGrain(task)) offer(worker);
  if (worker.next == Worker::Next::Offer) return;
  dismissHelpers(task);
  if (deferred_.load(std::memory_order_relaxed) != 0) resumeDeferred(task);
}

void Scheduler::offer(Worker& worker) {
  using Kind = SharingPolicy::Decision::Kind;
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  if (keepsPile(task)) return noteFruitlessLook(task, 0);
  task.giving.pile.reset();
  const OpenChoices open(machine);
  if (open[0] != nullptr && shared_.settings.grain) {
    offerAtGrain(worker, open[0]);
    task.giving.nextLook = machine.work() + (open.visited < 64 ? 0 : 8 * open.visited);
    return;
  }
  if (Choice* middle = open.middleOfPile(machine); middle != nullptr && !isRacing(machine)) {
    const Task::Pile pile = open.asPile(machine, scatter(siteKey(*middle)) | 1);
    if (!halvePile(worker, pile, middle)) noteFruitlessLook(task, open.visited / 16);
    return;
  }
  const Nanoseconds present = open[0] != nullptr ? now() : 0;
  for (std::size_t index = 0; Choice* choice = open[index]; ++index) {
    const SharingPolicy::Offer offer = measure(machine, choice, present);
    const SharingPolicy::Decision decision = policy_.decide(offer, crewFor(worker, present));
    if (decision.kind == Kind::PassOver) continue;
    stopWatchingAbove(machine, *choice);
    if (decision.kind == Kind::Split && split(worker, choice, offer, decision)) return;
    return noteFruitlessLook(task, open.visited);
  }
  noteFruitlessLook(task, open.visited);
  // The generator may be between two of its choice points.
  task.giving.pausesAtChoice = open[0] == nullptr && !task.giving.pausesAtChoice;
  if (task.giving.pausesAtChoice) {
    machine.pauseAtChoice(open.floor);
    task.giving.nextLook = machine.work();
  }
}

/// Looks for work to give to another rank, if one has asked.
void Scheduler::offerAbroad(Worker& worker) {
  using Kind = SharingPolicy::Decision::Kind;
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  Task::Giving& giving = task.giving;
  const std::uint64_t request = ranks_->request.load(std::memory_order_relaxed);
  if (request == 0) return;
  if (std::exchange(giving.request, request) != request) {
    giving.hasMetRequest = false;
    giving.nextLookAbroad = 0;
  }
  if (giving.hasMetRequest || machine.work() < giving.nextLookAbroad || !hasRunGrain(task)) return;
  const auto give = [&](auto handOver) {
    if (ranks_->giftsWanted-- <= 0) return;
    giving.hasMetRequest = handOver();
    ranks_->alert();
  };
  const OpenChoices open(machine);
  giving.nextLookAbroad = machine.work() + gapAfterLook(task, open.visited);
  if (open[0] == nullptr) {
    giving.pausesAtChoice = idleFor(task) > 0 ? giving.pausesAtChoice : !giving.pausesAtChoice;
    if (!giving.pausesAtChoice) return;
    if (idleFor(task) == 0) machine.pauseAtChoice(open.floor);
    giving.nextLookAbroad = machine.work();
    return;
  }
  if (shared_.settings.grain) {
    const std::size_t bytes = bytesBelow(machine, *open[0]);
    const auto alone = static_cast<std::size_t>(machine.work() - giving.gaveAtWork);
    if (bytes > kSmallImage + kImageBytesForInference * alone) return;
    return give([&] { return offerAtGrain(worker, open[0], Task::Errand::Gift); });
  }
  const Nanoseconds present = now();
  Choice* const middle = open.middleOfPile(machine);
  for (std::size_t index = 0; Choice* choice = middle != nullptr ? middle : open[index]; ++index) {
    SharingPolicy::Offer offer = measure(machine, choice, present);
    const Nanoseconds age = present - machine.frontier.anchors.front().gauge.born;
    // The halves of a pile count as two steps.
    if (middle != nullptr) offer = {.inStep = present - giving.startedAt, .room = 2};
    const double step = std::max(policy_.stepTime(offer), static_cast<double>(offer.inStep));
    const SharingPolicy::Decision decision = ranks_->decide(
        offer, step, middle != nullptr ? offer.inStep : age, bytesBelow(machine, *choice));
    if (decision.kind == Kind::PassOver && middle == nullptr) continue;
    if (decision.kind != Kind::Split || !hasRoomFor(task, *choice)) return;
    stopWatchingAbove(machine, *choice);
    return give([&] {
      return handOver(worker, choice, decision.kept, 0, anyMachineFor(machine), Task::Errand::Gift);
    });
  }
}

/// The longer a task has gone without giving, the less often it looks.
std::int64_t Scheduler::gapAfterLook(const Task& task, std::int64_t visited) const {
  const std::int64_t alone = task.machine->work() - task.giving.gaveAtWork;
  const std::int64_t gap = shared_.settings.grain ? 0 : alone / 16;
  return std::min(gap, kLongestGap) + (visited < 16 ? 0 : kGapForVisit * visited);
}

void Scheduler::noteFruitlessLook(Task& task, std::int64_t visited) const {
  task.giving.nextLook = task.machine->work() + gapAfterLook(task, visited);
}

bool Scheduler::offerAtGrain(Worker& worker, Choice* choice, Task::Errand errand) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  if (!hasRoomFor(task, *choice)) return false;
  const SharingPolicy::Offer offer = measure(machine, choice, now());
  stopWatchingAbove(machine, *choice);
  const Anchor& anchor = machine.frontier.anchors.back();
  const std::uint64_t half = (anchor.limit() - presentStep(machine, choice, anchor)) / 2;
  std::uint64_t kept = 1;
  if (shared_.settings.grain == 0) {
    // Any split must give the same result, so the finest grain tries near ones and far ones.
    kept += draw(worker, 2) == 0 ? 0 : draw(worker, draw(worker, 4) == 0 ? 24 : 4);
    takeRarePath(machine, choice, draw(worker, 24));
  } else if (offer.stepsSeen > 0) {
    kept = offer.stepsSeen;
  }
  return handOver(worker, choice, std::min(kept, half), 0, anyMachineFor(machine), errand);
}

SharingPolicy::Offer Scheduler::measure(Machine& machine, Choice* choice,
                                        Nanoseconds present) const {
  Anchor& anchor = watch(machine, *choice, estimates_, present);
  Gauge& gauge = anchor.gauge;
  if (std::exchange(gauge.lastSeen, anchor.steps) != anchor.steps) gauge.firstSeenAt = present;
  SharingPolicy::Offer offer{
      .site = estimates_[gauge.site],
      .watched = present - gauge.since,
      .stepsSeen = anchor.steps - gauge.stepsBefore,
      .inStep = machine.isFailingInto(choice) ? 0 : present - gauge.firstSeenAt,
      .age = present - gauge.born,
      .expectedSteps = gauge.expectedSteps,
      .stackBytes = static_cast<std::size_t>(machine.levelOf(choice)),
      .collecting = !machine.ledger.bags.empty(),
      .racing = isRacing(machine)};
  offer.rested = std::max<Nanoseconds>(present - offer.site.gaveAt, 0);
  if (gauge.lastStep <= anchor.steps && (policy_.isRipe(offer) || SharingPolicy::isStuck(offer))) {
    // A generator that has outlived the last guess will probably go on for as long again.
    const std::uint64_t outlived = gauge.lastStep == 0 ? 0 : anchor.steps;
    const std::uint64_t left = machine.stepsLeft(choice, kLongestSurvey);
    gauge.lastStep = anchor.steps + std::max(left == kLongestSurvey ? kEndless : left, outlived);
  }
  const std::uint64_t step = presentStep(machine, choice, anchor);
  offer.extent = gauge.lastStep < kEndless ? gauge.lastStep : std::min(anchor.limit(), 2 * step);
  offer.room = std::max(step, std::min(anchor.limit(), gauge.lastStep + 1)) - step;
  return offer;
}

SharingPolicy::Crew Scheduler::crewFor(const Worker& worker, Nanoseconds present) {
  Task& task = *worker.task;
  const std::uint64_t order = task.order.load(std::memory_order_relaxed);
  std::atomic<std::uint64_t>& place = places_[worker.index];
  if (place.load(std::memory_order_relaxed) != order) place.store(order, std::memory_order_relaxed);
  const auto rank = std::ranges::count_if(places_, [order](const auto& other) {
    return other.load(std::memory_order_relaxed) - 1 < order - 1;
  });
  if (task.giving.offeringSince < 0) task.giving.offeringSince = present;
  return {.size = capacityFor(task),
          .busy = busy_.load(std::memory_order_relaxed),
          .idle = idleFor(task),
          .helpers = task.giving.helpers,
          .rank = static_cast<unsigned>(rank),
          .waited = present - task.giving.offeringSince,
          .searchAge = present - task.machine->frontier.anchors.front().gauge.born};
}

bool Scheduler::split(Worker& worker, Choice* choice, const SharingPolicy::Offer& offer,
                      SharingPolicy::Decision decision) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  if (!hasRoomFor(task, *choice)) return false;
  if (task.giving.helpers == 0) {
    unsigned claimed = claimed_.load(std::memory_order_relaxed);
    if (idleFor(task) < decision.team ||
        !claimed_.compare_exchange_strong(claimed, claimed + decision.team)) {
      return false;
    }
    task.giving.helpers = decision.team;
  }
  estimates_.update(machine.frontier.anchors.back().gauge.site, [&](SiteEstimate& site) {
    site.step = static_cast<float>(policy_.stepTime(offer));
    site.hasSeenStep = site.hasSeenStep || offer.stepsSeen > 0;
  });
  collectBeforeCopy(machine, *choice);
  std::unique_ptr<Machine> target = SharingPolicy::isStuck(offer)
                                        ? anyMachineFor(machine)
                                        : readyMachineFor(task, choice, decision.team);
  if (!handOver(worker, choice, decision.kept, decision.passedOn, std::move(target))) return false;
  if (task.giving.helpers > 0) worker.next = Worker::Next::Offer;
  return true;
}

void Scheduler::restartGauges(Task& task, Nanoseconds present) {
  for (Anchor& anchor : task.machine->frontier.anchors) {
    anchor.gauge.since = present;
    anchor.gauge.stepsBefore = anchor.steps;
  }
  Task::Giving& giving = task.giving;
  giving.startedAt = giving.gaveAt = present;
  giving.startedAtWork = giving.gaveAtWork = task.machine->work();
  giving.nextLook = giving.nextLookAbroad = task.machine->work();
  giving.offeringSince = -1;
  giving.pile.reset();
  task.worked.store(0, std::memory_order_relaxed);
}

/// Time in the scheduler is no part of a step. If it counted, a busy lock would make steps look
/// long, and so chunks short, and the lock busier still.
void Scheduler::pauseGauges(Task& task, Nanoseconds pause) {
  for (Anchor& anchor : task.machine->frontier.anchors) {
    anchor.gauge.since += pause;
    anchor.gauge.firstSeenAt += pause;
  }
}

Nanoseconds Scheduler::workedAhead(const Task& task, Nanoseconds time) {
  return SharingPolicy::workedAhead(time, task.worked.load(std::memory_order_relaxed),
                                    task.giving.pace);
}

/// The task has run its steps at the newest anchor to their end.
void Scheduler::noteChunk(const Machine& machine) {
  const Anchor& anchor = machine.frontier.anchors.back();
  const Task& task = *machine.task;
  // A task that began further in has seen only a part of its first step.
  if (shared_.settings.grain || task.giving.birthLevel > anchor.level) return;
  const std::uint64_t steps = std::max<std::uint64_t>(anchor.steps - anchor.gauge.stepsBefore, 1);
  const Nanoseconds watched = now() - anchor.gauge.since;
  estimates_.update(anchor.gauge.site, [&](SiteEstimate& site) {
    site.step = static_cast<float>(
        policy_.stepTime({.site = site, .watched = watched, .stepsSeen = steps}));
    site.hasSeenStep = true;
    if (!machine.isDue() && steps > 1) site.waits = false;
  });
}

/// Its worker is about to be free, and the alternatives would be out of reach while it waits.
void Scheduler::shareBeforeWaiting(Worker& worker) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  // A step that has been counted but not yet taken would be counted twice.
  if (machine.P == machine.B->alternative) return;
  Choice* choice = OpenChoices(machine)[0];
  if (choice == nullptr || !hasRunGrain(task)) return;
  const Nanoseconds present = now();
  const Anchor& anchor = watch(machine, *choice, estimates_, present);
  if (!shared_.settings.grain) {
    estimates_.update(anchor.gauge.site, [](SiteEstimate& site) { site.waits = true; });
    const Nanoseconds worked = workedAhead(task, present - task.giving.startedAt);
    if (!policy_.sharesBeforeWaiting(estimates_[anchor.gauge.site], worked)) return;
    if (shared_.settings.isGuest() && !ranks_->repaysJourney(worked, bytesBelow(machine, *choice)))
      return;
  }
  if (!hasRoomFor(task, *choice)) return;
  stopWatchingAbove(machine, *choice);
  dismissHelpers(task);
  handOver(worker, choice, 1, 0,
           shared_.settings.grain ? anyMachineFor(machine) : readyMachineFor(task, choice, 0));
}

/// A task may yet cut away all that those to its right are doing. So once it has gone on alone for
/// a fair part of the search, the right half of the running tasks give way. Solutions that are
/// being collected are seldom cut. In a race every branch has the same right, but one that is stuck
/// takes the workers of the tasks that come after the race.
void Scheduler::considerRecalling(Task& task) {
  Machine& machine = *task.machine;
  const std::int64_t work = machine.work();
  task.giving.nextRecall = work + std::max(kRecallGap, (work - task.giving.gaveAtWork) / 16);
  const std::optional<Race> race = innermostRace(machine);
  if (!race && (machine.frontier.anchors.empty() || !machine.ledger.bags.empty())) return;
  const Nanoseconds present = now();
  const Nanoseconds searchAge = race ? 0 : ageOfSearch(task, present);
  if (!policy_.recallsWorkers(present - task.giving.gaveAt, searchAge)) return;
  Choice* choice = OpenChoices(machine)[0];
  if (choice == nullptr) return;
  const SharingPolicy::Offer offer = measure(machine, choice, present);
  if (race ? !SharingPolicy::isStuck(offer)
           : !shared_.settings.grain && !policy_.isWorthRecalling(offer, searchAge)) {
    return;
  }
  task.giving.gaveAt = present;

  const Lock lock(*this);
  if (task.isDropped) return;
  const Row& row = task.query->tasks;
  const std::span running = row.inState(Task::State::Running);
  const auto rank =
      std::ranges::count_if(running, [&](Task* other) { return other->order < task.order; });
  std::ptrdiff_t staying = race ? 0 : (std::ssize(running) + 1) / 2 - rank - 1;
  if (staying < 0) return;
  Task* other = task.right;
  while (race && other != nullptr && !other->isEdge() &&
         !race->comesAfter(other->start.boundary, other->start.level)) {
    other = other->right;
  }
  for (; other != nullptr && !other->isEdge(); other = other->right) {
    if (other->state == Task::State::Running && staying-- <= 0) {
      other->hasChanged = other->mustGiveWay = true;
    }
  }
}

void Scheduler::resumeDeferred(Task& asker) {
  const Nanoseconds present = now();
  if (asker.giving.offeringSince < 0) asker.giving.offeringSince = present;
  if (!SharingPolicy::resumesDeferred(present - asker.giving.offeringSince)) return;
  asker.giving.offeringSince = -1;
  const Lock lock(*this);
  if (asker.isDropped) return;
  Row& row = asker.query->tasks;
  for (unsigned idle = idleFor(asker); idle > 0; --idle) {
    Task* task = row.leftmost(Task::State::Deferred);
    if (task == nullptr) return;
    task->since = present;
    row.setState(*task, Task::State::Ready);
  }
}

void Scheduler::dismissHelpers(Task& task) {
  if (task.giving.helpers != 0) claimed_ -= std::exchange(task.giving.helpers, 0);
}

}  // namespace orrery
