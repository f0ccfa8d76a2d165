// Reading a Backtrace off the stack. Native code and other workers leave the frames that the
// emulator would have made, so it is the same wherever a ball is thrown.
#include "engine/machine/machine.hpp"

namespace orrery {
namespace {

using FrameKind = Backtrace::Kind;

/// For the frames that stay, which might be walked again and again.
constexpr std::size_t kMostOuterFrames = 4000;

void addFrame(Backtrace& trace, const Stubs& stubs, const Code& code, const Instruction& at,
              std::size_t times = 1) {
  const Predicate* owner = code.owner;
  if (owner == nullptr) return;
  if (owner == stubs.wake) return trace.add({FrameKind::Woken});
  if (owner->internal) {
    const bool callsBack = infoOf(at.opcode).calls() &&
                           (isMetaCall(at.callee->functor) || at.callee == stubs.callBody);
    return trace.addLibraryFrame(*owner, callsBack);
  }
  const Origin origin = code.originOf(at);
  trace.add({code.form != nullptr ? FrameKind::SharedGoal : FrameKind::Goal, owner,
             code.birthOf(origin), origin.goal, times});
}

}  // namespace

/// Adds the instruction at P, and the callers whose frames lie above a level. Returns whether those
/// were no more than `most`.
bool Machine::traceDownTo(Level level, std::size_t most, Backtrace& trace) const {
  const auto addCaller = [&](const Instruction* continuation, std::size_t times) {
    if (times != 0) addFrame(trace, stubs, *siteOf(continuation).code, continuation[-1], times);
  };
  bool isCallerInCP = true;
  if (P->opcode == Opcode::Prepare) {
    trace.addLibraryFrame(*P->k.predicate, false);
  } else if (const Code& code = Code::containing(P); code.compiled) {
    const Origin origin = code.originOf(*P);
    addFrame(trace, stubs, code, *P);
    // Of an instruction that can only run out of memory, it is not known whether it has a frame.
    isCallerInCP =
        origin.clause != 0 ? origin.hasFrame == 0 : P == code.entry() || siteOf(CP).code != &code;
  } else if (code.owner != nullptr && P->opcode != Opcode::MetaCall) {
    addFrame(trace, stubs, code, *P);
  }
  // A last call has left no frame, but nothing has been called since.
  if (infoOf(P->opcode).isStub() && P->opcode != Opcode::Rescan && caller != nullptr &&
      caller->opcode == Opcode::Execute) {
    addFrame(trace, stubs, Code::containing(caller), *caller);
  }
  // The frames of a recursion are counted, and added at once.
  const Instruction* continuation = CP;
  std::size_t times = isCallerInCP ? 1 : 0;
  Frame* frame = E;
  for (; levelOf(frame->caller()) > level && most != 0; frame = frame->caller(), --most, ++times) {
    if (frame->continuation == continuation) continue;
    addCaller(std::exchange(continuation, frame->continuation), std::exchange(times, 0));
  }
  addCaller(continuation, times);
  return levelOf(frame->caller()) <= level;
}

void Machine::traceCallers(Backtrace& trace) const {
  if (!traceDownTo(kBaseLevel, kMostOuterFrames, trace)) {
    trace.add({.kind = FrameKind::Omitted, .times = 0});
  }
}

/// Goes as far as the nearest catch/3. If that throws the ball on, the trace is taken up again.
void Machine::traceThrow(Cell ball) {
  const Predicate* thrower = P->opcode == Opcode::Prepare ? nullptr : Code::containing(P).owner;
  const bool isOurs = thrower != nullptr && thrower->internal;
  const Cell caught = root(Root::Caught);
  // An atom is the same whoever throws it, so only our own handlers can be known to pass one on.
  const bool isPassedOn = caught != kNil && argument(caught, 0) == deref(ball) &&
                          (deref(ball).isCompound() || (isOurs && P->opcode == Opcode::Inline));
  if (isPassedOn) {
    trace_.unpack(*this, argument(caught, 1));
    // A cleanup handler may lie off the way from the throw to the catch, which is traced already.
    if (thrower == stubs.cleaner) return;
    if (!isOurs) trace_.add({FrameKind::Rethrown});
    trace_.addLibraryFrame(*stubs.catcher, true);
  } else {
    trace_.clear();
  }
  const Choice* catcher = activeCatcherFrom(B);
  traceDownTo(catcher != nullptr ? levelOf(catcher) : kBaseLevel, SIZE_MAX, trace_);
}

}  // namespace orrery
