// Where a search for an optimum may prune by the best cost so far, and how a rehearsal of one ends.
#include "engine/machine/machine.hpp"
#include "engine/program/goals.hpp"

namespace orrery {
namespace {

/// Of a control construct that is being interpreted. A large one is taken to have a cut.
bool hasCut(const Store& store, Cell body) {
  std::vector<Cell> pending{store.deref(body)};
  for (int budget = 10'000; !pending.empty(); --budget) {
    const Cell goal = pending.back();
    pending.pop_back();
    if (goal == "!"_cell || budget == 0) return true;
    if (!goal.isStructure() || store.functorOf(goal).arity() != 2) continue;
    if (!isControlFunctor(store.functorOf(goal))) continue;
    pending.insert(pending.end(), {store.argument(goal, 0), store.argument(goal, 1)});
  }
  return false;
}

}  // namespace

bool Machine::isBetweenSteps() const {
  const Choice* choice = B;
  for (auto anchor = frontier.anchors.rbegin(); anchor != frontier.anchors.rend(); ++anchor) {
    if (anchor->boundaries.empty()) continue;
    while (choice->previous > anchor->level) choice = choiceAt(choice->previous);
    if (choice->previous != anchor->level || !choice->isShareable()) return true;
  }
  return false;
}

std::optional<std::size_t> Machine::framesUpTo(Atom library, Level choice) const {
  if (!ledger.bags.empty() && ledger.bags.back().level >= choice) return {};
  if (ledger.fillingFrom() >= choice) return {};
  std::size_t frames = 0;
  const Instruction* point = CP;
  for (Frame* frame = E; frame->distance != 0; frame = frame->caller(), ++frames) {
    if (point == stubs.resume) return {};
    const Site& site = siteOf(std::exchange(point, frame->continuation));
    const Predicate* const owner = site.code->owner;
    if (owner == nullptr || !site.levels.empty()) return {};
    if (owner->internal && owner->module == library) return frames;
    if (interpretsGoals(*this, site)) {
      const auto cuts = [&](std::uint16_t slot) { return hasCut(*this, frame->slot(slot)); };
      if (std::ranges::any_of(site.slots, cuts)) return {};
    } else if (frames != 0 && owner->internal) {
      // maplist/2 and its kin are the libraries' only predicates that are known to count nothing.
      if (owner != stubs.catcher && !text(owner->module).ends_with("apply")) return {};
    }
  }
  return {};
}

void Machine::leaveRehearsal(Incumbent& incumbent) {
  incumbent.isSpoiled = true;
  abandonTo(choiceAt(validLevel(Cell::integer(incumbent.level))));
}

}  // namespace orrery
