// Waking the goals of attributed variables, at a call, at a return, or in the middle of a clause.
#include "engine/machine/machine.hpp"

namespace orrery {

void Machine::onWake() {
  if (fuel.setAlarm(true)) updateFence();
}

void Machine::silenceAlarm() {
  woken_.clear();
  if (fuel.setAlarm(false)) updateFence();
}

/// A list of Attributes-Value.
Cell Machine::takeWoken() {
  // With room for all that follows, nothing can fail once the list of variables is gone.
  ensureHeap(5 * woken_.size() + 2 * kRegisters);
  Cell pairs = kNil;
  for (auto variable = woken_.rbegin(); variable != woken_.rend(); ++variable) {
    pairs = cons(compound("-"_atom, {cells(*variable)[1], cells(*variable)[0]}), pairs);
  }
  silenceAlarm();
  return pairs;
}

/// Turns the call that is about to be made into one that first runs the woken goals.
Predicate& Machine::wakeBefore(Predicate& callee) {
  const Cell woken = takeWoken();
  if (woken == kNil) return callee;
  const Cell goal = compound(callee.functor.name(), std::span(X).first(callee.arity()));
  X[1] = compound(":"_atom, {Cell::atom(callee.module), goal});
  X[0] = woken;
  return *stubs.wake;
}

void Machine::bindAttributed(Cell variable, Cell value) { bind(variable, value); }

void Machine::wakeOnReturn() {
  X[0] = takeWoken();
  X[1] = "true"_cell;
  P = X[0] == kNil ? CP : stubs.wake->entry.load();
}

void Machine::wakeInClause() {
  reserve();
  const Cell woken = takeWoken();
  if (woken == kNil) return;
  callFromMidClause(*stubs.wake);
  X[0] = woken;
  X[1] = "true"_cell;
}

/// Calls a predicate from the middle of a clause, to come back to the instruction at P. A clause
/// with no frame gets an empty one, and a second frame keeps the live registers.
void Machine::callFromMidClause(Predicate& handler) {
  const Site& site = *P->k.site;
  Cell live = kNil;
  for (std::size_t left = site.registers.count(), index = 0; left != 0; ++index) {
    if (!site.registers[index]) continue;
    live = cons(X[index], live);
    --left;
  }
  const auto push = [this](std::size_t slots, const Instruction* continuation) {
    auto* frame = reinterpret_cast<Frame*>(stackTop(E) + slots * sizeof(Cell));
    *frame = {levelOf(frame) - levelOf(E), continuation};
    E = frame;
  };
  if (!site.hasFrame) push(0, CP);
  push(1, P + 1);
  E->slot(0) = live;
  CP = stubs.resume;
  P = handler.entry;
}

void Machine::resume() {
  P = E->continuation - 1;
  const Site& site = *P->k.site;
  Cell live = E->slot(0);
  for (std::size_t index = kRegisters; live != kNil;) {
    if (!site.registers[--index]) continue;
    X[index] = cells(live)[0];
    live = cells(live)[1];
  }
  E = E->caller();
  if (site.hasFrame) return;
  CP = E->continuation;
  E = E->caller();
}

}  // namespace orrery
