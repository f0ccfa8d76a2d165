// Shares a *pile*: the choice points that a generator leaves if it recurs in its first clause.
//
// Each has one step, so a pile is cut in the middle and not at its oldest choice point. Walking to
// the middle is slow, and so is copying the stack beneath it. So a task walks a pile once, and then
// only watches how fast it sinks, until that shows that a hand-over would pay.
#include <algorithm>

#include "engine/machine/sharing/races.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

/// How many workers the lower half would repay a copy for.
std::uint64_t sharesOf(const SharingPolicy& policy, const Task::Pile& pile, Level top,
                       const SiteEstimate& site) {
  const Level half = (top - pile.bottom) / 2;
  return policy.pileShares(site, static_cast<std::size_t>(pile.bottom + half),
                           static_cast<std::size_t>(half / pile.stride));
}

}  // namespace

/// Whether the task is still on the pile that it last saw, and should keep all of it for now.
bool Scheduler::keepsPile(Task& task) {
  std::optional<Task::Pile>& pile = task.giving.pile;
  const Level top = task.machine->levelOf(task.machine->newestToShare());
  if (!pile || top <= pile->bottom || isRacing(*task.machine)) return false;
  if (top > pile->peak) {
    pile->peak = top;
    pile->sinksFrom = 0;
  } else if (pile->sinksFrom == 0) {
    pile->sinksFrom = top;
    pile->sinksSince = now();
  } else {
    const auto time = static_cast<float>(now() - pile->sinksSince);
    const Level steps = std::max<Level>((pile->sinksFrom - top) / pile->stride, 1);
    estimates_.update(pile->site,
                      [&](SiteEstimate& site) { site.step = time / static_cast<float>(steps); });
  }
  return sharesOf(policy_, *pile, top, estimates_[pile->site]) == 0;
}

bool Scheduler::halvePile(Worker& worker, Task::Pile pile, Choice* middle) {
  Task& task = *worker.task;
  Machine& machine = *task.machine;
  const SiteEstimate site = estimates_[pile.site];
  const auto team = static_cast<unsigned>(std::min<std::uint64_t>(
      sharesOf(policy_, pile, machine.levelOf(machine.newestToShare()), site), idleFor(task)));
  if (team > 0 && policy_.isPileRipe(site, now() - task.giving.gaveAt) &&
      hasRoomFor(task, *middle)) {
    machine.frontier.dropFrom(middle->previous + 1);
    machine.frontier.anchorAt(middle->previous).gauge = {.site = pile.site,
                                                         .born = task.giving.gaveAt};
    dismissHelpers(task);
    if (handOver(worker, middle, 1, 0, readyMachineFor(task, middle, team))) return true;
  }
  task.giving.pile = pile;
  return false;
}

}  // namespace orrery
