// Adding and erasing clauses, and freeing what no task can reach any more.
#include <algorithm>

#include "engine/program/database_state.hpp"
#include "engine/terms/record.hpp"

namespace orrery {
namespace {

/// The head's arguments and the body, as a record. It is valid until the heap next grows, or the
/// buffer changes.
class ClauseRecord {
 public:
  ClauseRecord(Store& store, Cell head, Cell body, std::vector<Cell>& buffer) {
    head = store.deref(head);
    const std::size_t arity = store.functorOf(head).arity();
    const Offset parts = store.allocate(arity + 1);
    Cell* part = &store.at(parts);
    for (std::size_t index = 0; index < arity; ++index) part[index] = store.argument(head, index);
    part[arity] = body;
    // A fact of constants is its own record.
    cells = {part, arity + 1};
    if (!std::ranges::all_of(cells, &Cell::isImmediate)) {
      buffer.clear();
      isTree = appendTerms(store, parts, cells.size(), buffer, Attributes::Drop);
      cells = buffer;
    }
    store.H = parts;
  }

  std::span<const Cell> cells;
  bool isTree = true;
};

constexpr std::size_t kLargestSpareCells = 1024;
/// A generous guess, so that code which is only a luxury never fills the budget.
constexpr std::size_t kCodeBytesOfClause = std::size_t{16} << 10;

bool mentionsAssignment(Cell cell) {
  const auto assigns = [](Atom name) {
    return name == "nb_setarg"_atom || name == "nb_linkarg"_atom;
  };
  return cell.isAtom() ? assigns(cell.asAtom()) : cell.tag() == Tag::Header && assigns(cell.name());
}

}  // namespace

void Database::beforeChange(Context& context, Predicate& predicate) {
  const bool wasSettled = predicate.clauses.settling.noteChange();
  if (predicate.dynamic && !wasSettled) {
    context.writes(predicate.watch);
    changedWatches_[static_cast<std::size_t>(predicate.watch)] = true;
    return;
  }
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  if (predicate.inherited) leaveBase();
  listener_->onDefinitionChanged(predicate);
  if (std::exchange(predicate.foundHarmless, false)) noteMoreMutables();
}

void Database::tellTables(Context& context, const Predicate& predicate,
                          std::span<const Cell> clause) const {
  if (shared_.tables) shared_.tables->beforeChange(context, predicate, clause);
}

void Database::settle(Context& context, Predicate& predicate) {
  if (predicate.dynamic &&
      (predicate.internal || mutables().isInUse() ||
       !commons_.caches.hasRoom(kCodeBytesOfClause * predicate.clauses.size()))) {
    return;
  }
  context.requireTurn();
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  predicate.clauses.settling.settle();
  predicate.growth = {};
  listener_->onDefinitionChanged(predicate);
}

void Database::stopSettling(Context& context) {
  // Where there are tasks that run ahead, nothing settles anyway.
  if (!dynamicMaySettle_ || !context.takeTurnIfDue()) return;
  context.stopSpeculation();
  dynamicMaySettle_ = false;
  forEachSlot([&](Predicate& predicate) {
    if (predicate.dynamic && predicate.clauses.settling.isSettled())
      beforeChange(context, predicate);
  });
}

void Database::makeCold(Predicate& predicate) const {
  if (!isFrozen() && !predicate.dynamic && !predicate.shareable)
    predicate.clauses.settling.makeCold();
}

void Database::addClause(Context& context, Predicate& predicate, Cell head, Cell body,
                         DialectId dialect, ClauseTable::End end, SourcePlace place) {
  beforeChange(context, predicate);
  std::vector<Cell> buffer = std::move(spareBuffer_);
  const ClauseRecord record(context, head, body, buffer);
  if (predicate.incremental) tellTables(context, predicate, record.cells);
  ClauseTable& table = predicate.clauses;
  context.requireRoom(commons_.storage, [&] { return table.growthFor(record.cells.size()); });
  if (table.hasIndexes()) {
    context.requireRoom(commons_.caches, [] { return sizeof(ClauseNode); });
  }
  noteAssignmentsIn(context, record.cells);
  if (predicate.dynamic && body != "true"_cell) noteDynamicRule(context, predicate);
  table.add(record.cells, record.isTree, end, place, dialect);
  if (buffer.capacity() <= kLargestSpareCells) spareBuffer_ = std::move(buffer);
}

void Database::addInternalClause(Store& store, Predicate& predicate, Cell head, Cell body) {
  std::vector<Cell> buffer;
  const ClauseRecord record(store, head, body, buffer);
  predicate.clauses.add(record.cells, record.isTree, ClauseTable::End::Back, {}, predicate.dialect);
}

void Database::erase(Context& context, Predicate& predicate, Clause& clause) {
  if (predicate.clauses.isErased(clause)) return;
  if (predicate.incremental) tellTables(context, predicate, clause.cells());
  beforeChange(context, predicate);
  if (predicate.clauses.garbageCount() == 0) state_->withGarbage.insert(&predicate);
  predicate.clauses.erase(clause);
  garbage_ += 1 + clause.size / 64;
}

void Database::noteMutable(Context& context, Cell functor) {
  if (mutables().forPredicate(false).contains(functor)) return;
  context.requireTurn();
  context.stopSpeculation();
  if (commons_.mutables.add(functor.name(), atoms())) noteMoreMutables();
}

void Database::noteAssignmentsIn(Context& context, std::span<const Cell> cells) {
  const auto matters = [](Cell cell) {
    return cell == "occurs_check"_cell || mentionsAssignment(cell);
  };
  if (std::ranges::none_of(cells, matters)) return;
  // The clause that turns the check on must be ready for it itself.
  if (std::ranges::count(cells, "occurs_check"_cell) != 0) prepareOccursCheck(context);
  if (std::ranges::none_of(cells, mentionsAssignment)) return;
  context.stopSpeculation();
  if (commons_.mutables.addTargetsIn(cells, atoms())) noteMoreMutables();
}

void Database::prepareOccursCheck(Context& context) {
  if (mayCheckOccurs_) return;
  context.stopSpeculation();
  const std::lock_guard lock(state_->mutex);
  leaveBase();
  mayCheckOccurs_ = true;
  listener_->onOccursCheck();
}

void Database::noteDynamicRule(Context& context, const Predicate& predicate) {
  if (hasDynamicRules_ || predicate.internal) return;
  context.stopSpeculation();
  hasDynamicRules_ = true;
  if (mutables().isInUse()) noteMoreMutables();
}

void Database::noteMoreMutables() {
  const std::lock_guard lock(state_->mutex);
  leaveBase();
  listener_->onMoreMutables();
}

void Database::reclaim(std::vector<OpenCursor> cursors) {
  const std::lock_guard lock(state_->mutex);
  garbage_ = 0;
  std::ranges::sort(cursors, {}, &OpenCursor::generation);
  std::unordered_map<const Predicate*, std::vector<Generation>> open;
  for (const OpenCursor& cursor : cursors) open[cursor.predicate].push_back(cursor.generation);
  std::erase_if(state_->withGarbage, [&](Predicate* predicate) {
    predicate->clauses.reclaim(open[predicate]);
    garbage_ += predicate->clauses.erasedClauses().size();
    return predicate->clauses.garbageCount() == 0;
  });
}

void Database::forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const {
  const std::lock_guard lock(state_->mutex);
  const auto visitClause = [&](const Clause* clause) {
    const Cell file = Cell::atom(clause->place.file);
    visit({&file, 1});
    visit(clause->cells());
  };
  for (const Predicate& predicate : state_->predicates) {
    const ClauseTable& table = predicate.clauses;
    std::ranges::for_each(isFrozen() ? table.list() : table.listOwn(), visitClause);
    std::ranges::for_each(table.erasedClauses(), visitClause);
  }
}

}  // namespace orrery
