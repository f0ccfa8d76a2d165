// Terms that backtracking leaves on the heap: what nb_setarg/3 assigns, and the values of global
// variables.
//
// To keep such a term, choice points have their heap tops lifted above it. Only the newest few are
// lifted at once. The fence does the others as failures and cuts come near them, so that an
// assignment takes constant time under any number of choice points.
#include <algorithm>

#include "engine/machine/machine.hpp"

namespace orrery {
namespace {

/// Of a number or a string in a global variable.
constexpr std::size_t kMostCellsLoadedAfresh = 16;

/// Shows the heap as backtracking would leave it, for as long as it lives.
class Unwound {
 public:
  explicit Unwound(Store& store) : store_(store), top_(store.TR) {
    store.forEachChange(0, [&](const Store::Change& change) {
      changes_.emplace_back(change.cell, store.at(change.cell));
    });
    store.undoTo(0);
  }
  ~Unwound() {
    for (const auto& [cell, value] : changes_) store_.at(cell) = value;
    store_.TR = top_;
  }
  Unwound(const Unwound&) = delete;
  Unwound& operator=(const Unwound&) = delete;

 private:
  Store& store_;
  Cell* top_;
  std::vector<std::pair<Offset, Cell>> changes_;
};

}  // namespace

Offset Machine::heapTopOf(const Choice& choice) const {
  const bool pending = levelOf(&choice) < pendingLift_.below && choice.heapTop > pendingLift_.cell;
  return pending ? std::max(choice.heapTop, pendingLift_.top) : choice.heapTop;
}

/// From now on, no backtracking that keeps the cell takes anything off the heap as it is now.
void Machine::keepHeapWith(Offset cell) {
  seal.discard();
  Level level = levelOf(B);
  for (std::size_t count = 1; level != 0 && heapTopOf(*choiceAt(level)) > cell; ++count) {
    choiceAt(level)->heapTop = H;
    if (count == kLiftedAtOnce) {
      pendingLift_ = {level, pendingLift_.below != 0 ? std::min(cell, pendingLift_.cell) : cell, H};
      updateFence();
      break;
    }
    level = choiceAt(level)->previous;
  }
  setChoice(B);
}

/// The choice points above the level are gone, or have been lifted.
void Machine::liftHeapTopsFrom(Level level, std::size_t most) {
  for (; level != 0 && choiceAt(level)->heapTop > pendingLift_.cell;
       level = choiceAt(level)->previous) {
    seal.discard();
    choiceAt(level)->heapTop = std::max(choiceAt(level)->heapTop, pendingLift_.top);
    pendingLift_.below = level;
    if (--most == 0) return;
  }
  pendingLift_ = {};
}

/// The tasks that started from such a choice point have their own copies of the cell.
void Machine::revokeYoungerThan(Offset cell) {
  while (!frontier.anchors.empty() && B->heapTop > cell) {
    Anchor& anchor = frontier.anchors.back();
    if (heapTopOf(*choiceAt(anchor.level)) <= cell) {
      if (anchor.choice == 0 || anchor.choiceAtStep != anchor.steps) {
        const Choice* choice = choiceOn(anchor.level);
        if (choice == nullptr) return;
        anchor.choice = levelOf(choice);
        anchor.choiceAtStep = anchor.steps;
      }
      if (heapTopOf(*choiceAt(anchor.choice)) <= cell) return;
    }
    revokeFrom(anchor.level);
  }
}

void Machine::assignPermanently(Offset cell, Cell value) {
  if (const Incumbent* incumbent = rehearsal()) [[unlikely]] {
    const Choice& start = *choiceAt(validLevel(Cell::integer(incumbent->level)));
    if (cell < heapTopOf(start) || !globalCopies.empty()) refuseInRehearsal();
  }
  value = deref(value);
  if (!value.isImmediate()) keepHeapWith(cell);
  revokeYoungerThan(cell);
  // The trail will not show the change, which only a tenured cell that points nowhere can do
  // without.
  if (cell < (value.isImmediate() ? copies.sharedTop : copies.oldTop)) {
    forgetCopies();
    collectAt_ = std::max(collectAt_, collectAllAt_);
  }
  globalsChanged_ = !globalCopies.empty();
  seal.discard();
  at(cell) = value;
}

/// Whether a binding that is newer than the last choice point is on the trail depends on the fence.
/// So the arguments of a compound that is as new are made to hold their values themselves.
void Machine::linkPermanently(Offset cell, Cell value) {
  if (value.isCompound() && value.offset() >= heapTopOf(*B)) {
    for (std::size_t index = 0; index < functorOf(value).arity(); ++index) {
      const Offset part = argumentsOf(value) + index * sizeof(Cell);
      if (deref(at(part)) != at(part)) assignPermanently(part, at(part));
    }
  }
  assignPermanently(cell, value);
}

Cell Machine::valueOf(Atom key, const Globals::Variable& variable) {
  const std::span<const Cell> record = variable.value().cells();
  if (record.front().isImmediate()) return record.front();
  if (record.front().isBox() && record.size() <= kMostCellsLoadedAfresh)
    return variable.value().load(*this);
  Globals::Copy& copy = globalCopies[key];
  if (copy.revision == variable.revision) return copy.value;
  copy = {variable.revision, variable.value().load(*this)};
  keepHeapWith(0);
  // Variables are ordered by age, so no later task may make these afresh.
  if (!record.front().isBox() && std::ranges::any_of(record, &Cell::isVariable)) {
    setRoot(Root::Globals, root(Root::Globals));
    revokeFrom(0);
  }
  return copy.value;
}

void Machine::saveGlobals() {
  if (!globalsChanged_) return;
  const Unwound unwound(*this);
  for (auto& [key, copy] : globalCopies) {
    Globals::Variable& variable = shared().globals.variables.at(key);
    if (copy.revision != variable.revision) continue;
    Record record(*this, copy.value);
    if (std::ranges::equal(record.cells(), variable.value().cells())) continue;
    stopSpeculation();
    variable.set(std::move(record));
    copy.revision = variable.revision;
  }
  globalsChanged_ = false;
}

}  // namespace orrery
