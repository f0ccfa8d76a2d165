// Calls that are not a plain jump: builtins, unresolved predicates and call/N.
#include "engine/arithmetic/evaluables.hpp"
#include "engine/machine/machine.hpp"
#include "engine/terms/errors.hpp"
#include "engine/terms/numbers.hpp"

namespace orrery {

bool Machine::beginEffect(const Builtin& row) {
  refuseInRehearsal();
  ++impurities;
  if (!waitsForTurn(row.effect)) return true;
  if (!due_) return stopWith(Stop::NeedsTurn);
  if (row.effect == Effect::Host && !onHostThread) return stopWith(Stop::NeedsHost);
  if (row.effect == Effect::Host) yieldToHost();
  if (row.effect == Effect::Exclusive) coordinator_.stopSpeculation();
  return true;
}

void Machine::argumentOf() {
  const std::array arguments{deref(X[P->b]), deref(X[P->c]), variable()};
  const bool success = invoke(*P->k.builtin, arguments.data());
  X[P->a] = arguments[2];
  proceedIf(success);
}

void Machine::makeSkeleton() { buildFrom({variable(), deref(X[P->b]), deref(X[P->c])}); }
void Machine::compose() { buildFrom({variable(), cons(deref(X[P->b]), deref(X[P->c]))}); }

/// For a builtin whose first argument is the result.
void Machine::buildFrom(const std::array<Cell, 3>& arguments) {
  const bool success = invoke(*P->k.builtin, arguments.data());
  X[P->a] = deref(arguments[0]);
  proceedIf(success);
}

void Machine::listArguments() {
  const Cell term = deref(X[P->b]);
  const std::size_t arity = functorOf(term).arity();
  ensureHeap(2 * arity);  // so that the arguments do not move
  X[P->a] = list({cells(term) + 1, arity});
  noteGrowth();
  ++P;
}

void Machine::apply() {
  const Cell left = deref(X[P->b]);
  const Cell right = deref(X[P->c]);
  if (!isNumber(left) || !isNumber(right)) return arithmetic();
  const Evaluable& function = *P->k.evaluable;
  X[P->a] = function(*this, Number::of(*this, left), Number::of(*this, right)).toCell(*this);
  noteGrowth();
  ++P;
}

void Machine::arithmetic() {
  const Instruction& instruction = *P;
  const DialectId dialect = instruction.dialect();
  const auto value = [&](std::size_t index) { return evaluate(*this, X[index], dialect); };
  const Instruction* next = P + 1;
  if (instruction.opcode == Opcode::IfCompare || instruction.opcode == Opcode::IfCompareWith) {
    const Cell left = value(instruction.a);
    const Cell right =
        instruction.opcode == Opcode::IfCompare ? value(instruction.b) : instruction.k.cell;
    const unsigned relation = relations::between(compareNumbers(*this, left, right), 0);
    bool passes = (relation & instruction.c) != 0;
    if (areUnordered(*this, left, right, dialect)) {
      const unsigned written = instruction.writtenRelation();
      const bool isNegated = ((written ^ instruction.c) & relations::kEqual) != 0;
      passes = (written == relations::kUnequal) != isNegated;
    }
    if (!passes) next = instruction.target;
  } else if (instruction.opcode == Opcode::Evaluate) {
    X[instruction.a] = value(instruction.b);
  } else if (instruction.opcode == Opcode::AddConstant) {
    const Evaluable& plus = *findEvaluable(atoms(), Cell::functor("+"_atom, 2), dialect);
    X[instruction.a] = applyEvaluable(*this, plus, value(instruction.b), instruction.k.cell);
  } else {
    // A function of one argument has it twice, but `X = random(9), Y is X + X` draws two numbers.
    const Cell left = value(instruction.b);
    const bool unary = instruction.k.evaluable->arity == 1;
    const Cell right = unary ? left : value(instruction.c);
    X[instruction.a] = applyEvaluable(*this, *instruction.k.evaluable, left, right);
  }
  noteGrowth();
  P = next;
}

void Machine::prepare(Predicate& called) {
  if (linker_.supplier != nullptr) {
    P = linker_.supplier->require(called.module, called.functor).entry;
    return;
  }
  if (const Instruction* entry = called.frozen ? linker_.borrowedEntry(called) : nullptr) {
    P = entry;
    return;
  }
  Predicate& slot = called.frozen ? *lookUp(called.module, called.functor) : called;
  if (linker_.wouldMakeParallel(slot)) {
    // Other tasks may have counted their steps without it.
    requireTurn();
    stopSpeculation();
  }
  if (linker_.prepare(slot)) {
    P = slot.entry;
    return;
  }
  Cell name = indicator(slot.functor);
  if (slot.home != "user"_atom && !linker_.database.isInternal(slot.home)) {
    name = compound(":"_atom, {Cell::atom(slot.home), name});
  }
  switch (linker_.database.onUnknownIn(slot.home)) {
    case OnUnknown::Error: existenceError(*this, "procedure", name);
    case OnUnknown::Fail: return backtrack();
    case OnUnknown::Warning: X[0] = name; P = stubs.warnUnknown->entry;
  }
}

void Machine::qualify(const Predicate& link) {
  const Predicate& definition = *link.definition;
  ensureHeap(3 * link.arity());
  for (std::size_t index = 0; index < link.arity(); ++index) {
    if (!definition.qualifies(index)) continue;
    const Cell argument = deref(X[index]);
    if (argument.isStructure() && *cells(argument) == Cell::functor(":"_atom, 2)) continue;
    X[index] = compound(":"_atom, {Cell::atom(definition.qualifierOf(index, link)), argument});
  }
  P = &link == &definition ? P + 1 : definition.entry.load();
}

Predicate* Machine::lookUp(Atom module, Cell functor) {
  Predicate*& recent =
      recentCallees_[scatter((functor.bits >> 24) + functor.arity() +
                             (std::uint64_t{static_cast<unsigned>(module)} << 20)) >>
                     56];
  if (recent == nullptr || recent->functor != functor || recent->module != module) {
    if (linker_.supplier != nullptr) return recent = &linker_.supplier->require(module, functor);
    Database& database = linker_.database;
    // Slots are never freed, so a branch that may never be reached must not invent names for ever.
    if (!due_ && !database.hasSlot(module, functor)) {
      const bool isKnown =
          module == "user"_atom || database.hasModule(module) || database.isInternal(module);
      if (!isKnown || database.resolve(module, functor) == nullptr) requireTurn();
    }
    recent = &database.slot(module, functor);
  }
  return recent;
}

/// Null for a control construct.
[[gnu::noinline]] Predicate* Machine::findCallee(Atom module, Cell goal, std::size_t extra) {
  const Cell closure = functorOf(goal);
  if (closure == Cell::functor(":"_atom, 2)) {
    if (argument(goal, 0).isVariable()) instantiationError(*this);
    typeError(*this, "module", argument(goal, 0));
  }
  const std::size_t arity = closure.arity() + extra;
  if (arity > Predicate::kMaxArity) representationError(*this, "max_procedure_arity");
  Atom name = closure.name();
  // With more arguments, a list cell is a list no longer, and has the name that its dialect shows.
  if (closure == kListFunctor && extra != 0) {
    name = traitsOf(linker_.database.dialectOf(module)).listName;
  }
  const Cell functor = Cell::functor(name, arity);
  return isControlFunctor(functor) ? nullptr : lookUp(module, functor);
}

/// Loads the argument registers, and returns the predicate to call.
Predicate* Machine::metaCall() {
  const std::size_t extra = P->a - 1;
  Atom module = P->k.cell.asAtom();
  Cell goal = deref(X[0]);
  const auto isQualified = [&] {
    return goal.isStructure() && *cells(goal) == Cell::functor(":"_atom, 2);
  };
  // One qualifier is usual.
  if (isQualified() && argument(goal, 0).isAtom()) {
    module = argument(goal, 0).asAtom();
    goal = argument(goal, 1);
    if (isQualified()) {
      const Qualified inner = stripModule(*this, goal, module);
      module = inner.module;
      goal = inner.term;
    }
  }
  if (goal.isVariable()) instantiationError(*this);
  if (!goal.isCallable()) typeError(*this, "callable", goal);
  const Cell closure = functorOf(goal);
  const std::size_t own = closure.arity();
  const std::uint64_t site = ClosureCache::siteOf(module, extra);
  ClosureCache::Entry& known = closures.entryFor(closure, site);
  if (known.functor != closure || known.site != site) [[unlikely]] {
    Predicate* found = findCallee(module, goal, extra);
    if (found == nullptr) {
      const Cell first = own > 0 ? argument(goal, 0) : X[1];
      X[0] = convertToBody(*this, extra == 0 ? goal : compound(closure.name(), {first, X[extra]}));
      X[1] = Cell::atom(module);
      X[2] = Cell::integer(levelOf(B));
      return stubs.callBody;
    }
    known = {closure, site, found};
  }
  Predicate* callee = known.callee;
  if (own == 0) {
    for (std::size_t index = 0; index < extra; ++index) X[index] = X[index + 1];
    return callee;
  }
  for (std::size_t index = extra; index > 0; --index) X[own + index - 1] = X[index];
  const Cell* arguments = &at(argumentsOf(goal));
  for (std::size_t index = 0; index < own; ++index) X[index] = arguments[index];
  return callee;
}

}  // namespace orrery
