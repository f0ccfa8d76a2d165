// Running through the clauses of a table: for dynamic predicates, large static ones, clause/2 and
// retract/1. Looking one clause ahead spares the last its choice point.
#include "engine/machine/machine.hpp"

namespace orrery {

std::size_t ScanState::count() const {
  return predicate->arity() + (mode == ScanMode::Call ? 0 : 1);
}

const Instruction* Machine::scan(Predicate& predicate, ScanMode mode, Cell* arguments) {
  if (predicate.dynamic && !due_) reads(predicate.watch);
  const std::span head(arguments, predicate.arity());
  for (Cell& argument : head) argument = deref(argument);
  const ClauseTable& table = predicate.clauses;
  Cursor cursor = table.select(*this, head);
  Clause* clause = table.advance(cursor, *this, head);
  if (clause == nullptr) return stubs.fail;

  const Level cutLevel = levelOf(B);
  if (Clause* next = table.advance(cursor, *this, head)) {
    // Nothing may ask for this instruction to run again once the choice point is there.
    ensureHeap(clause->size);
    if (stackTop(E) > stackLimit) reserve();
    const ScanState state{cursor, next, &predicate, mode};
    auto* choice =
        reinterpret_cast<Choice*>(stackTop(E) + state.count() * sizeof(Cell) + sizeof(ScanState));
    *choice = {
        mode == ScanMode::Call ? P + 1 : stubs.rescan, cutLevel, levelOf(E), CP, H, trailTop()};
    choice->scan() = state;
    std::copy_n(arguments, state.count(), choice->scan().arguments());
    setChoice(choice);
    if (cutLevel == counter.skipLevel && choice->isShareable()) return stubs.fail;
  }
  return enterClause(predicate, *clause, mode, arguments, cutLevel);
}

bool Machine::scanClauses(Predicate& predicate, ScanMode mode, Cell* arguments) {
  return scan(predicate, mode, arguments) != stubs.fail;
}

void Machine::rescan() {
  ScanState& state = B->scan();
  Predicate& predicate = *state.predicate;
  const ScanMode mode = state.mode;
  if (mode == ScanMode::Retract) requireTurn();
  if (predicate.dynamic && !due_) reads(predicate.watch);
  undoTo(B->trailTop);
  H = B->heapTop;
  E = frameAt(B->frame);
  CP = B->continuation;
  Clause& clause = *state.next;
  ensureHeap(clause.size);
  std::copy_n(state.arguments(), state.count(), X.data());

  const Level cutLevel = B->previous;
  // The instruction may run again after an exception, so the choice point changes last.
  Cursor cursor = state.cursor;
  state.next = predicate.clauses.advance(cursor, *this, std::span(X).first(predicate.arity()));
  state.cursor = cursor;
  if (state.next == nullptr) setChoice(choiceAt(cutLevel));
  P = enterClause(predicate, clause, mode, X.data(), cutLevel);
}

const Instruction* Machine::enterClause(Predicate& predicate, Clause& clause, ScanMode mode,
                                        const Cell* arguments, Level cutLevel) {
  const std::size_t arity = predicate.arity();
  const bool runsBody = mode == ScanMode::Call && !clause.isFact(arity);
  if (runsBody) {
    Code* code = clause.code.load(std::memory_order_acquire);
    if (code == nullptr) code = &linker_.codeOf(predicate, clause);
    const Instruction* entry = code->entry();
    // No quantum ends at the start of a rule that is called through its table.
    if (isEmulated(*entry)) addHeat(*code, 1);
    X[arity] = Cell::integer(cutLevel);
    if (code->form != nullptr) {
      Cell* input = &X[arity];
      for (const std::uint32_t index : code->form->parameters) *++input = clause.cells()[index];
    }
    if (entry->opcode != Opcode::End) return entry;
  }

  const Cell* parts = clause.flat ? clause.cells().data() : &at(loadCells(*this, clause.cells()));
  for (std::size_t index = 0; index < arity + (mode == ScanMode::Call ? 0 : 1); ++index) {
    const Cell argument = deref(arguments[index]);
    if (argument == parts[index]) continue;
    if (argument.isVariable() && !parts[index].isVariable()) {
      bind(argument, parts[index]);
    } else if (!unify(argument, parts[index])) {
      return stubs.fail;
    }
  }
  noteGrowth();
  if (mode == ScanMode::Retract) linker_.database.erase(*this, predicate, clause);
  if (!runsBody) return stubs.proceed;

  // A rule too large to compile.
  X[0] = parts[arity];
  X[1] = Cell::atom(predicate.module);
  X[2] = Cell::integer(cutLevel);
  if (!fuel.isAlarmed()) return stubs.callBody->entry;
  return wakeBefore(*stubs.callBody).entry;
}

}  // namespace orrery
