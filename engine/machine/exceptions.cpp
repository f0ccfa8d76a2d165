// catch/3 and setup_call_cleanup/3 are Prolog predicates whose second clauses handle a ball. So
// throwing is a cut to the choice point of one, and then a failure.
#include <chrono>

#include "engine/machine/machine.hpp"

namespace orrery {
namespace {

std::string_view comparisonName(unsigned accepted) {
  constexpr std::array<std::string_view, 7> kNames = {"", "<", "=:=", "=<", ">", "=\\=", ">="};
  return kNames.at(accepted);
}

/// The conditionals inside a predicate have choice points too.
bool isClauseChoiceOf(const Choice& choice, const Predicate* owner) {
  return choice.site().searches && choice.site().code->owner == owner;
}

}  // namespace

void Machine::raise(Cell ball) {
  ball_ = Record(*this, ball);
  traceThrow(ball);
  Choice* handler = B;
  for (; levelOf(handler) != kBaseLevel; handler = choiceAt(handler->previous)) {
    if (isClauseChoiceOf(*handler, stubs.cleaner) || isActiveCatcher(*handler)) break;
  }
  abandonTo(handler);
}

/// The argument that '$catch'/4 keeps is bound while its goal is not running.
bool Machine::isActiveCatcher(Choice& choice) const {
  return isClauseChoiceOf(choice, stubs.catcher) && deref(choice.keptArgument()).isVariable();
}

Choice* Machine::activeCatcherFrom(Choice* choice) const {
  for (; levelOf(choice) != kBaseLevel; choice = choiceAt(choice->previous)) {
    if (isActiveCatcher(*choice)) return choice;
  }
  return nullptr;
}

Cell Machine::takeBall() {
  if (ball_.empty()) return {};
  const Cell ball = ball_.load(*this);
  setRoot(Root::Caught, compound("$saved"_atom, {ball, trace_.pack(*this)}));
  stampPath(PathEvent::Caught);
  ball_ = {};
  return ball;
}

void Machine::guardCleanup() {
  if (B->site().code->owner != stubs.cleaner || cleanups.hasAbove(B->previous)) return;
  cleanups.push(levelOf(B));
  updateFence();
}

void Machine::raiseFromBuiltin(Cell ball) {
  ball = deref(ball);
  if (hasFunctor(ball, "error"_atom, 2) && argument(ball, 1).isVariable()) {
    if (const Cell context = errorContext()) {
      ball = compound("error"_atom, {argument(ball, 0), context});
    }
  }
  raise(ball);
}

/// Name/Arity of what raised an error, inside context/2 if a predicate of the program called it.
Cell Machine::errorContext() {
  const auto named = [this](std::string_view name, std::size_t arity) {
    return Cell::functor(atoms().intern(name), arity);
  };
  Cell functor;
  DialectId dialect = DialectId::Iso;
  const Instruction* from = P;
  switch (P->opcode) {
    case Opcode::Foreign: from = caller; [[fallthrough]];
    case Opcode::Inline:
    case Opcode::ArgumentOf:
    case Opcode::Compose:
    case Opcode::Skeleton:
      functor = named(P->k.builtin->name, P->k.builtin->arity);
      dialect = P->k.builtin->dialect;
      if (functor.name() == "$bag_open"_atom) functor = named("findall", 3);
      if (functor.name() == "$arg"_atom) functor = named("arg", 3);
      break;
    case Opcode::Prepare:
      functor = P->k.predicate->functor;
      dialect = P->k.predicate->dialect;
      from = caller;
      break;
    case Opcode::MetaCall:
      functor = named("call", P->a);
      dialect = linker_.database.dialectOf(P->k.cell.asAtom());
      from = caller;
      break;
    case Opcode::IfCompare:
    case Opcode::IfCompareWith:
      functor = named(comparisonName(P->writtenRelation()), 2);
      dialect = P->dialect();
      break;
    default:
      if (!infoOf(P->opcode).isArithmetic()) return {};
      functor = named("is", 2);
      dialect = P->dialect();
  }
  const Predicate* owner = from == nullptr ? nullptr : Code::containing(from).owner;
  const bool hasCaller = owner != nullptr && !owner->internal;
  // A helper of the system's is reported as the predicate that it serves.
  const bool isHelper = text(functor.name()).starts_with('$') && P->opcode != Opcode::Prepare;
  Cell culprit = indicator(isHelper && owner != nullptr && !hasCaller ? owner->functor : functor);
  if (traitsOf(dialect).wrapsErrorContexts) {
    if (P->opcode != Opcode::Prepare) culprit = compound(":"_atom, {"system"_cell, culprit});
  } else if (!hasCaller) {
    return culprit;
  }
  return compound("context"_atom,
                  {culprit, hasCaller ? indicator(owner->shown().functor) : variable()});
}

std::pair<const Predicate*, const Predicate*> Machine::currentAndCaller() const {
  const auto ownerOf = [](const Instruction* instruction) -> const Predicate* {
    return instruction == nullptr ? nullptr : Code::containing(instruction).owner;
  };
  switch (P->opcode) {
    case Opcode::Foreign:
    case Opcode::Scan: return {ownerOf(P), ownerOf(caller)};
    case Opcode::Rescan: return {B->scan().predicate, nullptr};
    case Opcode::Inline: {
      const Cell functor = Cell::functor(atoms().intern(P->k.builtin->name), P->k.builtin->arity);
      return {linker_.database.find("$builtin"_atom, functor), ownerOf(P)};
    }
    case Opcode::Prepare: return {};
    default: return {nullptr, ownerOf(P)};
  }
}

void Machine::raiseOutOfMemory() {
  Reserve::release();
  // The slack has room for the ball even if the heap has none.
  const Offset limit = std::exchange(heapLimit, H + kLastBallBytes);
  const Cell ball =
      compound("error"_atom, {compound("resource_error", {atom("memory")}), variable()});
  heapLimit = limit;
  raise(ball);
  fuel.drain();
}

/// A task that is not due leaves it to the one that is.
bool Machine::isPastDeadline() const {
  const Cell deadline = root(Root::Deadline);
  if (!deadline.isSmallInteger() || !due_) return false;
  const std::int64_t end = std::abs(deadline.asInteger());
  return Cell::integer(end) != spentDeadline_ &&
         std::chrono::steady_clock::now().time_since_epoch() >= std::chrono::microseconds(end);
}

void Machine::checkDeadline(bool inWait) {
  const std::int64_t deadline = root(Root::Deadline).asInteger();
  if (!isPastDeadline() || (deadline < 0 && !inWait)) return;
  spentDeadline_ = Cell::integer(std::abs(deadline));
  raise(atom("time_limit_exceeded"));
}

/// A limit strikes once, so that cleanup handlers can run. It is put out of reach in a way that
/// library/control/limits.pl can undo.
void Machine::checkInferenceLimit() {
  const Cell limit = root(Root::Limit);
  if (limit == kNil || !due_ || P == stubs.fail ||
      static_cast<std::int64_t>(inferences()) <= argument(limit, 0).asInteger()) {
    return;
  }
  constexpr std::int64_t kOutOfReach = std::int64_t{1} << 59;
  assignPermanently(argumentsOf(limit),
                    Cell::integer(argument(limit, 0).asInteger() | kOutOfReach));
  raise(atom("inference_limit_exceeded"));
}

}  // namespace orrery
