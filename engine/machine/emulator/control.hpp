// The instructions for calls and choices.
#pragma once

#include "engine/machine/emulator/terms.hpp"

namespace orrery::emulator {

ORRERY_BODY(Allocate) {
  auto* frame = reinterpret_cast<Frame*>(r.machine.stackTop(r.E) + r.P->a * sizeof(Cell));
  *frame = {reinterpret_cast<std::byte*>(frame) - reinterpret_cast<std::byte*>(r.E), r.machine.CP};
  r.E = frame;
  return Flow::Next;
}

ORRERY_BODY(Deallocate) {
  r.machine.CP = r.E->continuation;
  r.E = r.E->caller();
  return Flow::Next;
}

ORRERY_INLINE Flow enter(Registers& r, Predicate& callee) {
  if (--r.machine.fuel.gauge < 0) [[unlikely]] {
    return r.slowly(&Machine::poll, callee);
  }
  return r.jump(callee.entry.load(std::memory_order_acquire));
}

ORRERY_BODY(Execute) {
  r.machine.caller = r.P;
  return enter(r, *r.P->callee);
}

ORRERY_BODY(Call) {
  r.machine.CP = r.P + 1;
  return execute<Opcode::Execute>(r);
}

ORRERY_BODY(Proceed) {
  if (r.machine.fuel.gauge < 0) [[unlikely]] {
    return r.slowly(&Machine::wakeOnReturn);
  }
  return r.jump(r.machine.CP);
}

ORRERY_BODY(Jump) { return r.jump(r.P->target); }
ORRERY_BODY(Fail) { return Flow::Fail; }

ORRERY_BODY(Reserve) {
  if (r.H <= r.machine.heapLimit && r.machine.stackTop(r.E) <= r.machine.stackLimit) [[likely]] {
    return Flow::Next;
  }
  return r.slowly(&Machine::reserve);
}

ORRERY_BODY(Wake) {
  if (r.machine.fuel.gauge >= 0) [[likely]] {
    return Flow::Next;
  }
  return r.slowly(&Machine::wakeInClause);
}

/// Spelt out, since a call to memcpy or a counted loop costs more than these few moves.
template <class Copy>
ORRERY_INLINE void forEachSaved(std::size_t count, Copy copy) {
  if (count > 0) copy(0);
  if (count > 1) copy(1);
  if (count > 2) copy(2);
  for (std::size_t index = 3; index < count; ++index) copy(index);
}

ORRERY_BODY(Try) {
  Machine& machine = r.machine;
  const std::size_t count = r.P->a;
  auto* choice = reinterpret_cast<Choice*>(machine.stackTop(r.E) + count * sizeof(Cell));
  *choice = {r.P->target, machine.levelOf(machine.B), machine.levelOf(r.E), machine.CP,
             r.H,         machine.trailTop()};
  forEachSaved(count, [&](std::size_t index) { choice->saved(index) = machine.X[index]; });
  machine.B = choice;
  machine.HB = r.H;
  if constexpr (kChecked) machine.renewSeal();
  if (choice->previous == machine.counter.skipLevel) [[unlikely]] {
    return r.slowly(&Machine::skipChoice);
  }
  return Flow::Next;
}

ORRERY_INLINE Choice& restore(Registers& r) {
  Machine& machine = r.machine;
  Choice& choice = *machine.B;
  if constexpr (kChecked) machine.renewSeal();
  machine.undoTo(choice.trailTop);
  r.H = choice.heapTop;
  r.E = machine.frameAt(choice.frame);
  machine.CP = choice.continuation;
  forEachSaved(r.P->a, [&](std::size_t index) { machine.X[index] = choice.saved(index); });
  return choice;
}

ORRERY_BODY(Retry) {
  restore(r).alternative = r.P->target;
  if constexpr (kChecked) r.machine.renewSeal();
  return Flow::Next;
}

ORRERY_BODY(Trust) {
  r.machine.setChoice(r.machine.choiceAt(restore(r).previous));
  return Flow::Next;
}

ORRERY_BODY(Mark) { return set(r.a(), Cell::integer(r.machine.levelOf(r.machine.B))); }
ORRERY_BODY(MarkBelow) { return set(r.a(), Cell::integer(r.machine.B->previous)); }
ORRERY_BODY(Level) { return set(r.a(), Cell::integer(r.machine.levelToCutTo(r.b()))); }

ORRERY_INLINE Flow cut(Registers& r, Level level) {
  if (level <= r.machine.fence) [[unlikely]] {
    return r.slowly(&Machine::cutAcrossFence, level);
  }
  r.machine.setChoice(r.machine.choiceAt(level));
  return Flow::Next;
}

ORRERY_BODY(Cut) {
  const Level level = r.a().asInteger();
  // Not above B either: '$cut'/1 may have removed the choice point at that level.
  return r.machine.choiceAt(level) >= r.machine.B ? Flow::Next : cut(r, level);
}

ORRERY_BODY(Pop) { return cut(r, r.machine.B->previous); }

ORRERY_BODY(SoftCut) {
  r.machine.softCut(r.a().asInteger());
  return Flow::Next;
}

ORRERY_BODY(Prepare) { return r.slowly(&Machine::prepare, *r.P->k.predicate); }
ORRERY_BODY(Qualify) { return r.slowly(&Machine::qualify, *r.P->k.predicate); }
ORRERY_BODY(Foreign) { return r.slowly(&Machine::callForeign); }
ORRERY_BODY(Scan) { return r.slowly(&Machine::callThroughTable); }
ORRERY_BODY(Rescan) { return r.slowly(&Machine::rescan); }
ORRERY_BODY(Resume) { return r.slowly(&Machine::resume); }
ORRERY_BODY(Stop) { return r.slowly(&Machine::finishQuery); }
ORRERY_BODY(End) { return Flow::Fail; }

ORRERY_BODY(MetaCall) {
  r.store();
  Predicate& callee = *r.machine.metaCall();
  r.load();
  return enter(r, callee);
}

}  // namespace orrery::emulator
