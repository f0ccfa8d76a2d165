// Running through the clauses of a table: for dynamic predicates, large static ones, clause/2 and
// retract/1. Looking one clause ahead spares the last its choice point.
#include "engine/machine/machine.hpp"
#include "engine/machine/native_compiler.hpp"
#include "engine/program/clause_search.hpp"

namespace orrery {
namespace {

/// Gives a function the fastest search that suits the table as it was in a generation.
template <class Work>
auto withSearch(const ClauseTable& table, Generation generation, const Store& store,
                std::span<Cell> head, Work work) {
  const ClauseTable* rows = table.rowsAt(generation);
  switch (rows != nullptr ? head.size() : 0) {
    case 1: return work(RowSearch<1>(*rows, store, head.data()));
    case 2: return work(RowSearch<2>(*rows, store, head.data()));
    case 3: return work(RowSearch<3>(*rows, store, head.data()));
    case 4: return work(RowSearch<4>(*rows, store, head.data()));
    default: return work(ClauseSearch(table, store, head));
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

/// On the heap, for a copy of it and what describes that.
std::size_t roomFor(const Clause& clause) { return clause.size + 16; }

/// Unifies the arguments with a row.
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

[[gnu::noinline]] Predicate& Machine::withOwnClauses(Predicate& frozen) {
  return linker_.database.mayHaveChanged(frozen) ? *lookUp(frozen.module, frozen.functor) : frozen;
}

[[gnu::flatten]] const Instruction* Machine::scan(Predicate& called, ScanMode mode,
                                                  Cell* arguments) {
  if (!due_ && called.dynamic) reads(called.watch);
  Predicate& predicate = called.frozen && called.dynamic ? withOwnClauses(called) : called;
  ClauseTable& table = predicate.clauses;
  if (due_ && mode != ScanMode::Retract && linker_.database.maySettle(predicate)) {
    const bool pays = table.settling.paysAtNextCall(table.size());
    table.settling.noteCall();
    if (pays) linker_.database.settle(*this, predicate);
  }
  return withSearch(
      table, table.generation(), *this, {arguments, predicate.arity()}, [&](auto search) {
        const auto head = search.head;
        holdsForEach(head, [&](std::size_t index) {
          head[index] = deref(head[index]);
          return true;
        });
        if (predicate.incremental && ledger.tables) [[unlikely]] {
          ledger.tables->noteCall(*this, predicate, head);
        }
        Cursor cursor = search.begin();
        Clause* clause = search.next(cursor);
        if (clause == nullptr) return stubs.fail;

        const Level cutLevel = levelOf(B);
        if (Clause* next = search.next(cursor)) {
          // Nothing may ask for this instruction to run again once the choice point is there.
          if (!search.kFindsRows || mode == ScanMode::Describe) ensureHeap(roomFor(*clause));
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
        if (search.kFindsRows && mode == ScanMode::Call) {
          return bindConstants(*this, head, *clause) ? stubs.proceed : stubs.fail;
        }
        return enterClause(predicate, *clause, mode, arguments, cutLevel);
      });
}

template <std::size_t kArity>
[[gnu::flatten]] std::uintptr_t Machine::lookUpRow(Machine* machine, Cell* arguments,
                                                   Predicate* predicate) noexcept try {
  machine->stubs.native->noteLeft();
  if (predicate->dynamic) {
    if (!machine->mayRead(predicate->watch)) return kMustScan;
    if (predicate->frozen) [[unlikely]] {
      predicate = &machine->withOwnClauses(*predicate);
    }
  }
  ClauseTable& table = predicate->clauses;
  const ClauseTable* rows = table.rowsAt(table.generation());
  const bool counts = machine->due_ && machine->linker_.database.maySettle(*predicate);
  if (rows == nullptr || (counts && table.settling.paysAtNextCall(table.size()))) {
    return kMustScan;
  }
  machine->fuel.spareQuanta = 0;
  if (predicate->incremental && machine->ledger.tables) [[unlikely]] {
    machine->ledger.tables->noteCall(*machine, *predicate, {arguments, kArity});
  }
  const RowSearch<kArity> search(*rows, *machine, arguments);
  Cursor cursor = search.begin();
  const Clause* row = search.next(cursor);
  if (row != nullptr && search.next(cursor) != nullptr) return kMustScan;
  if (counts) table.settling.noteCall();
  return row != nullptr ? reinterpret_cast<std::uintptr_t>(row->cells().data()) : kNoRow;
} catch (const std::bad_alloc&) {
  return kMustScan;
}

Machine::RowLookUp Machine::rowLookUpFor(std::size_t arity) {
  constexpr std::array<RowLookUp, 5> kLookUps = {nullptr, lookUpRow<1>, lookUpRow<2>, lookUpRow<3>,
                                                 lookUpRow<4>};
  return arity < kLookUps.size() ? kLookUps[arity] : nullptr;
}

bool Machine::scanClauses(Predicate& predicate, ScanMode mode, Cell* arguments) {
  if (mode == ScanMode::Clause && due_ && predicate.dynamic &&
      predicate.clauses.settling.isSettled() && linker_.database.maySettle(predicate)) {
    if (const Instruction* entry = linker_.inspectionOf(predicate)) {
      std::copy_n(arguments, predicate.arity() + 1, X.begin());
      goOnAt(entry);
      return true;
    }
  }
  return scan(predicate, mode, arguments) != stubs.fail;
}

[[gnu::flatten]] void Machine::rescan() {
  ScanState& state = B->scan();
  Predicate& predicate = *state.predicate;
  const ScanMode mode = state.mode;
  if (mode == ScanMode::Retract || state.isStranded) requireTurn();
  if (predicate.dynamic && !due_) reads(predicate.watch);
  undoTo(B->trailTop);
  H = B->heapTop;
  E = frameAt(B->frame);
  CP = B->continuation;
  Clause& clause = *state.next;
  if (!clause.flat || mode == ScanMode::Describe) ensureHeap(roomFor(clause));

  const std::span head(state.arguments(), predicate.arity());
  P = withSearch(predicate.clauses, state.cursor.generation, *this, head, [&](auto search) {
    // The instruction may run again after an exception, so the choice point changes last.
    Cursor cursor = state.cursor;
    state.next = search.next(cursor);
    state.cursor.keyed.next = cursor.keyed.next;
    if (!search.kFindsRows) {
      state.cursor.unkeyed.next = cursor.unkeyed.next;
      state.cursor.inherited = cursor.inherited;
    }
    const Level cutLevel = B->previous;
    if (state.next == nullptr) setChoice(choiceAt(cutLevel));
    if (search.kFindsRows && mode == ScanMode::Call) {
      return bindConstants(*this, search.head, clause) ? stubs.proceed : stubs.fail;
    }
    copyHead(search.head, X.data());
    if (mode != ScanMode::Call) X[head.size()] = state.arguments()[head.size()];
    return enterClause(predicate, clause, mode, X.data(), cutLevel);
  });
}

bool Machine::unifyChecked(Cell left, Cell right) {
  const std::array pair{left, deref(right)};
  return call(*linker_.database.find("$builtin"_atom, Cell::functor("="_atom, 2))->builtin,
              pair.data());
}

bool Machine::describeClause(const Predicate& predicate, const Clause& clause, Cell body,
                             Cell view) {
  if (body != "true"_cell && argument(view, 0) != Cell::atom(predicate.module)) {
    body = compound(":"_atom, {Cell::atom(linker_.database.bodyModuleOf(predicate, clause)), body});
  }
  return unify(argument(view, 1), body) &&
         unify(argument(view, 2), clauseReference(*this, predicate, clause.born));
}

[[gnu::noinline]] const Instruction* Machine::enterClause(Predicate& predicate, Clause& clause,
                                                          ScanMode mode, const Cell* arguments,
                                                          Level cutLevel) {
  const std::size_t arity = predicate.arity();
  const bool runsBody = mode == ScanMode::Call && !clause.isFact(arity);
  if (runsBody && !predicate.clauses.settling.isCold()) {
    Code* code = clause.code.load(std::memory_order_acquire);
    if (code == nullptr || (clause.frozen && !linker_.borrows())) {
      code = &linker_.codeOf(predicate, clause);
    }
    const Instruction* entry = code->entry();
    X[arity] = Cell::integer(cutLevel);
    if (code->form != nullptr) {
      Cell* input = &X[arity];
      for (const std::uint32_t index : code->form->parameters) *++input = clause.cells()[index];
    }
    if (entry->opcode != Opcode::End) return entry;
  }

  const Offset start = clause.flat ? 0 : loadCells(*this, clause.cells());
  const Cell* parts = clause.flat ? clause.cells().data() : &at(start);
  const bool hasBody = mode == ScanMode::Clause || mode == ScanMode::Retract;
  const bool isChecked = shared().settings.occursCheck != OccursCheck::Off && !clause.flat;
  for (std::size_t index = 0; index < arity + (hasBody ? 1 : 0); ++index) {
    const Cell argument = deref(arguments[index]);
    if (argument == parts[index]) continue;
    if (isChecked) [[unlikely]] {
      if (!unifyChecked(argument, at(start + index * sizeof(Cell)))) return stubs.fail;
      parts = &at(start);
    } else if (argument.isVariable() && !parts[index].isVariable()) {
      bind(argument, parts[index]);
    } else if (!unify(argument, parts[index])) {
      return stubs.fail;
    }
  }
  if (mode == ScanMode::Describe &&
      !describeClause(predicate, clause, parts[arity], deref(arguments[arity]))) {
    return stubs.fail;
  }
  noteGrowth();
  if (mode == ScanMode::Retract) linker_.database.erase(*this, predicate, clause);
  if (!runsBody) return stubs.proceed;

  // A rule that is cold, or too large to compile.
  X[0] = parts[arity];
  X[1] = Cell::atom(linker_.database.bodyModuleOf(predicate, clause));
  X[2] = Cell::integer(cutLevel);
  if (!fuel.isAlarmed()) return stubs.callBody->entry;
  return wakeBefore(*stubs.callBody).entry;
}

}  // namespace orrery
