// The instructions for choice points, failure and cuts.
#include <algorithm>

#include "engine/native/emitter.hpp"

namespace orrery::native {

/// Whose alternative is the instruction's target.
void Emitter::pushChoice() {
  // A float that was boxed later would lie above the choice point's heap top.
  boxAll();
  if (state_.choices.size() == state_.choices.capacity()) settleStack();
  VirtualChoice choice{.alternative = at_->target,
                       .saved = {},
                       .continuation = state_.continuation,
                       .trailTop = 0,
                       .frame = state_.frame,
                       .frames = static_cast<std::uint8_t>(state_.frames.size()),
                       .bindings = static_cast<std::uint16_t>(state_.bindings.size()),
                       .pushed = state_.pushed};
  for (int index = 0; index < std::min<int>(at_->a, kTracked); ++index) {
    if (at_->target->k.site->registers[index]) choice.saved[index] = peek(index);
  }
  state_.choices.push_back(choice);
}

/// While a task skips, a choice point of its generator is not made. The steps that it would give
/// are counted, and its last alternative goes on with the registers as they are. So a generator
/// runs as if it had its recursive clause alone, with no second version of its code.
void Emitter::skipChoice() {
  int steps = 1;
  const Instruction* last = at_->target;
  for (; last->opcode == Opcode::Retry; last = last->target) ++steps;
  const Gp count = hold(temporary());
  a_.mov(rax, ORRERY_MACHINE(counter.steps));
  a_.mov(count, qword_ptr(rax));
  a_.add(count, steps);
  a_.cmp(count, ORRERY_MACHINE(counter.limit));
  exitIf(Condition::kAE, Kind::Rare, at_);
  a_.mov(qword_ptr(rax), count);
  StepCounter& counter = machine_.counter;
  if (*counter.steps + steps < counter.limit) {
    *counter.steps += steps;
    return goTo(last + 1);
  }
  next_ = last + 1;
  stepped_ = diverged_ = true;
}

ORRERY_EMITTER(Try) {
  if (!state_.aboveFence) {
    const Level level = machine_.levelOf(machine_.B);
    if (state_.spentSize) {
      a_.mov(rax, ORRERY_MEMBER(kB, Choice, previous));
    } else {
      levelOf(rax, kB);
    }
    if (level > machine_.fence) {
      a_.cmp(rax, ORRERY_MACHINE(fence));
      restartIf(Condition::kLE);
      state_.aboveFence = true;
    } else {
      // Code for a real choice point would do above the fence too, but would be slow for ever.
      if (attempts_ == 0) {
        a_.cmp(rax, ORRERY_MACHINE(fence));
        restartIf(Condition::kG);
      }
      const bool isSkipped = level == machine_.counter.skipLevel;
      if (isSkipped && !isShareable(*at_->target->k.site)) return callOut();
      a_.cmp(rax, ORRERY_MACHINE(counter.skipLevel));
      restartIf(isSkipped ? Condition::kNotEqual : Condition::kEqual);
      if (isSkipped) return skipChoice();
    }
  }
  pushChoice();
  if (!state_.aboveFence || at_->a > kTracked) settleStack();
  for (int index = kTracked; index < at_->a; ++index) {
    a_.mov(rax, machineRegister(index));
    a_.mov(qword_ptr(kB, offsetBelow(index)), rax);
  }
}

/// Drops the virtual choice points but for the first so many.
void Emitter::popChoices(std::size_t kept) {
  state_.choices.resize(kept);
  dropDeadFrames();
  forEachValue(state_.used, [&](ValueId id) {
    Value& known = value(id);
    known.linkDepth = std::min(known.linkDepth, static_cast<std::uint8_t>(kept));
    if (known.home == Home::Level && known.offset > std::ssize(state_.choices)) {
      known.offset = static_cast<std::int16_t>(kept);
    }
  });
  if (kept != 0) return;
  applyLinks();
  for (; !state_.bindings.empty(); state_.bindings.pop_back()) {
    const unsigned pinned = pinned_;
    trail(state_.bindings.back());
    pinned_ = pinned;
  }
}

void Emitter::backtrackVirtually() {
  const VirtualChoice choice = state_.choices.back();
  const std::size_t older = state_.choices.size() - 1;
  for (; state_.bindings.size() > choice.bindings; state_.bindings.pop_back()) {
    const ValueId variable = state_.bindings.back();
    const Gp self = hold(variable);
    a_.mov(onHeap(self), self);
    value(variable).dereferenced = true;
    pinned_ = 0;
  }
  if (choice.trailTop != 0) {
    const Gp entry = hold(temporary());
    undoTrail(hold(choice.trailTop), entry, false);
  }
  forEachValue(state_.used, [&](ValueId id) {
    if (value(id).linkDepth > older) value(id).link = 0;
  });
  state_.x = choice.saved;
  state_.continuation = choice.continuation;
  state_.frame = choice.frame;
  state_.pushed = choice.pushed;
  popChoices(older);
  state_.shallow = true;
  goTo(choice.alternative);
}

ORRERY_EMITTER(Fail) {
  if (!state_.choices.empty()) return backtrackVirtually();
  state_.x = {};
  state_.continuation = 0;
  state_.frames.clear();
  touched_ = 0;
  dropSpentChoice();
  refreshBoundary();
  settleHeap();
  const Label fenced = a_.newLabel();
  a_.mov(rax, ORRERY_MEMBER(kB, Choice, previous));
  a_.cmp(rax, ORRERY_MACHINE(fence));
  a_.short_().jle(fenced);
  a_.mov(rax, ORRERY_MEMBER(kB, Choice, alternative));
  emitJumpToInstruction(a_);
  a_.bind(fenced);
  a_.jmp(slotOf(&Fragments::Table::fence));
  ended_ = true;
}

/// Down to `top`. Only a builtin overwrites cells, so there is none under a virtual choice point.
void Emitter::undoTrail(Gp top, Gp entry, bool mayMeetAssignment) {
  const Gp before = mayMeetAssignment ? hold(temporary()) : Gp(rax);
  const Label next = a_.newLabel();
  const Label undone = a_.newLabel();
  a_.mov(entry, ORRERY_MACHINE(TR));
  a_.cmp(entry, top);
  a_.short_().je(undone);
  a_.mov(ORRERY_MACHINE(TR), top);
  if (mayMeetAssignment) {
    const Label tagged = a_.newLabel();
    const Label reset = a_.newLabel();
    const Label onward = a_.newLabel();
    a_.bind(next);
    a_.mov(rax, qword_ptr(entry, -kCellBytes));
    a_.test(al, Cell::kTagMask);
    a_.short_().jnz(tagged);
    a_.mov(onHeap(rax), rax);
    a_.bind(onward);
    a_.sub(entry, kCellBytes);
    a_.cmp(entry, top);
    a_.jne(next);
    a_.short_().jmp(undone);
    // An attributed variable is reset to itself, and an overwritten cell to the entry below.
    a_.bind(tagged);
    a_.mov(before, rax);
    a_.test(al, static_cast<int>(Tag::Header) & ~static_cast<int>(Tag::Attributed));
    a_.short_().jz(reset);
    a_.sub(entry, kCellBytes);
    a_.mov(before, qword_ptr(entry, -kCellBytes));
    a_.bind(reset);
    a_.and_(rax, ~static_cast<int>(Cell::kTagMask));
    a_.mov(onHeap(rax), before);
    a_.short_().jmp(onward);
  } else {
    a_.bind(next);
    a_.mov(rax, qword_ptr(entry, -kCellBytes));
    a_.mov(onHeap(rax), rax);
    a_.sub(entry, kCellBytes);
    a_.cmp(entry, top);
    a_.jne(next);
  }
  a_.bind(undone);
}

/// From the real choice point, at the start of a trace.
void Emitter::restore() {
  state_.x = {};
  const Gp top = hold(temporary());
  const Gp entry = hold(temporary());
  a_.mov(top, ORRERY_MEMBER(kB, Choice, trailTop));
  a_.add(top, ORRERY_MACHINE(trail));
  undoTrail(top, entry, true);
  a_.mov(kH, ORRERY_MEMBER(kB, Choice, heapTop));
  a_.mov(kE, ORRERY_MEMBER(kB, Choice, frame));
  a_.add(kE, ORRERY_MACHINE(stack));
  state_.continuation = inMemory(Home::Choice, offsetof(Choice, continuation));
  for (int index = 0; index < at_->a; ++index) {
    touched_ = 0;
    if (at_->k.site->registers[index]) define(index, inMemory(Home::Choice, offsetBelow(index)));
  }
}

ORRERY_EMITTER(Retry) {
  if (std::exchange(state_.shallow, false)) return pushChoice();
  restore();
  store(ORRERY_MEMBER(kB, Choice, alternative), std::bit_cast<std::uint64_t>(at_->target));
}

ORRERY_EMITTER(Trust) {
  if (std::exchange(state_.shallow, false)) return;
  restore();
  state_.spentSize = at_->a;
  state_.staleBoundary = true;
}

ValueId Emitter::levelOfChoice(std::size_t number) {
  return make(
      {.offset = static_cast<std::int16_t>(number), .types = types::kSmall, .home = Home::Level});
}

ORRERY_EMITTER(Mark) { define(at_->a, levelOfChoice(state_.choices.size())); }

ORRERY_EMITTER(MarkBelow) {
  if (!state_.choices.empty()) return define(at_->a, levelOfChoice(state_.choices.size() - 1));
  dropSpentChoice();
  produce(at_->a, types::kSmall, [this](Gp level) {
    a_.mov(level, ORRERY_MEMBER(kB, Choice, previous));
    a_.lea(level, ptr(kIntegerTag, level, 3));
  });
}

/// To a real choice point: the one at the level given, or else the one before B.
void Emitter::cutReal(std::optional<ValueId> given) {
  dropSpentChoice();
  detach(Home::Choice);
  const auto isLevel = [this](ValueId id) { return value(id).home == Home::Level; };
  bool hasLevels = false;
  forEachValue(state_.used, [&](ValueId id) { hasLevels = hasLevels || isLevel(id); });
  if (hasLevels) {
    settleStack();
    detach(Home::Choice);
    detach(Home::Level);
  }
  const Label done = a_.newLabel();
  if (given) {
    load(rax, *given);
    a_.sar(rax, 3);
    a_.cmp(rax, ORRERY_MEMBER(kB, Choice, previous));
    a_.short_().jg(done);
  } else {
    a_.mov(rax, ORRERY_MEMBER(kB, Choice, previous));
  }
  a_.cmp(rax, ORRERY_MACHINE(fence));
  slowIf(Condition::kLE);
  a_.mov(kB, ORRERY_MACHINE(stack));
  a_.add(kB, rax);
  a_.bind(done);
  state_.staleBoundary = true;
  state_.aboveFence = state_.aboveFence || !given;
  popChoices(0);
  // The machine may have cut across the fence, where this code leaves. If the trace led it on, it
  // would fail into choice points that the trace takes for virtual, and count no steps at them.
  step();
  if (state_.aboveFence && machine_.levelOf(machine_.B) <= machine_.fence) diverged_ = true;
}

ORRERY_EMITTER(Cut) {
  const ValueId level = peek(at_->a);
  if (value(level).home == Home::Level) return popChoices(value(level).offset);
  cutReal(level);
}

ORRERY_EMITTER(Pop) {
  if (!state_.choices.empty()) return popChoices(state_.choices.size() - 1);
  cutReal({});
}

ORRERY_EMITTER(Level) { callOut(); }
ORRERY_EMITTER(SoftCut) { callOut(); }

}  // namespace orrery::native
