// Running through the clauses of a table: for dynamic predicates, large static ones, clause/2 and
// retract/1. Looking one clause ahead spares the last its choice point.
#include "engine/machine/machine.hpp"
#include "engine/program/clause_search.hpp"

namespace orrery {
namespace {

/// Gives a function the arguments as a span whose size, if it is a usual one, is a constant.
template <class Work>
auto withHead(Cell* arguments, std::size_t arity, Work work) {
  switch (arity) {
    case 1: return work(std::span<Cell, 1>(arguments, 1));
    case 2: return work(std::span<Cell, 2>(arguments, 2));
    case 3: return work(std::span<Cell, 3>(arguments, 3));
    case 4: return work(std::span<Cell, 4>(arguments, 4));
    default: return work(std::span(arguments, arity));
  }
}

/// Returns the end of the copy.
template <std::size_t kArity>
Cell* copyHead(std::span<Cell, kArity> head, Cell* copy) {
  holdsForEach(head, [&](std::size_t index) {
    copy[index] = head[index];
    return true;
  });
  return copy + head.size();
}

/// Unifies the arguments with a flat clause's.
template <std::size_t kArity>
bool bindConstants(Store& store, std::span<Cell, kArity> head, const Clause& clause) {
  const Cell* constants = clause.cells().data();
  return holdsForEach(head, [&](std::size_t index) {
    const Cell argument = store.deref(head[index]);
    if (!argument.isVariable()) return argument == constants[index];
    store.bind(argument, constants[index]);
    return true;
  });
}

}  // namespace

std::size_t ScanState::count() const {
  return predicate->arity() + (mode == ScanMode::Call ? 0 : 1);
}

[[gnu::flatten]] const Instruction* Machine::scan(Predicate& predicate, ScanMode mode,
                                                  Cell* arguments) {
  ClauseTable& table = predicate.clauses;
  if (predicate.dynamic && !due_) {
    reads(predicate.watch);
  } else if (predicate.dynamic && mode == ScanMode::Call && !linker_.database.hasParallel() &&
             !predicate.shareable && table.settling.noteCall(table.size())) {
    linker_.database.settle(*this, predicate, [&] { linker_.prepare(predicate); });
  }
  return withHead(
      arguments, predicate.arity(), [&]<std::size_t kArity>(std::span<Cell, kArity> head) {
        holdsForEach(head, [&](std::size_t index) {
          head[index] = deref(head[index]);
          return true;
        });
        const ClauseSearch<kArity> search(table, *this, head);
        Cursor cursor = search.begin();
        Clause* clause = search.next(cursor);
        if (clause == nullptr) return stubs.fail;

        const Level cutLevel = levelOf(B);
        if (Clause* next = search.next(cursor)) {
          // Nothing may ask for this instruction to run again once the choice point is there.
          if (!clause->flat) ensureHeap(clause->size);
          if (stackTop(E) > stackLimit) reserve();
          Cell* saved = copyHead(head, reinterpret_cast<Cell*>(stackTop(E)));
          if (mode != ScanMode::Call) *saved++ = arguments[head.size()];
          auto* choice =
              reinterpret_cast<Choice*>(new (saved) ScanState{cursor, next, &predicate, mode} + 1);
          *choice = {mode == ScanMode::Call ? P + 1 : stubs.rescan,
                     cutLevel,
                     levelOf(E),
                     CP,
                     H,
                     trailTop()};
          setChoice(choice);
          if (cutLevel == counter.skipLevel && choice->isShareable()) return stubs.fail;
        }
        if (mode == ScanMode::Call && clause->flat && clause->isFact(head.size())) {
          return bindConstants(*this, head, *clause) ? stubs.proceed : stubs.fail;
        }
        return enterClause(predicate, *clause, mode, arguments, cutLevel);
      });
}

bool Machine::scanClauses(Predicate& predicate, ScanMode mode, Cell* arguments) {
  return scan(predicate, mode, arguments) != stubs.fail;
}

[[gnu::flatten]] void Machine::rescan() {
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
  if (!clause.flat) ensureHeap(clause.size);

  P = withHead(state.arguments(), predicate.arity(),
               [&]<std::size_t kArity>(std::span<Cell, kArity> head) {
                 // The instruction may run again after an exception, so the choice point changes
                 // last.
                 Cursor cursor = state.cursor;
                 state.next = ClauseSearch<kArity>(predicate.clauses, *this, head).next(cursor);
                 state.cursor.keyed.next = cursor.keyed.next;
                 state.cursor.unkeyed.next = cursor.unkeyed.next;
                 const Level cutLevel = B->previous;
                 if (state.next == nullptr) setChoice(choiceAt(cutLevel));
                 if (mode == ScanMode::Call && clause.flat && clause.isFact(head.size())) {
                   return bindConstants(*this, head, clause) ? stubs.proceed : stubs.fail;
                 }
                 copyHead(head, X.data());
                 if (mode != ScanMode::Call) X[head.size()] = head.data()[head.size()];
                 return enterClause(predicate, clause, mode, X.data(), cutLevel);
               });
}

[[gnu::noinline]] const Instruction* Machine::enterClause(Predicate& predicate, Clause& clause,
                                                          ScanMode mode, const Cell* arguments,
                                                          Level cutLevel) {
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
