// Emits the code that brings the machine up to date with a State. `materialize` is its twin.
#include <algorithm>

#include "engine/native/emitter.hpp"

namespace orrery::native {
namespace {

Memory memberOf(const Memory& header, std::size_t offset) {
  return header.cloneAdjusted(static_cast<std::int64_t>(offset));
}

}  // namespace

void Emitter::levelOf(Gp result, Gp entry) {
  a_.mov(result, entry);
  a_.sub(result, ORRERY_MACHINE(stack));
}

/// As Machine::setChoice, for the real choice point.
void Emitter::refreshBoundary() {
  if (!std::exchange(state_.staleBoundary, false)) return;
  if (state_.spentSize) {
    a_.mov(rax, ORRERY_MEMBER(kB, Choice, previous));
    a_.add(rax, ORRERY_MACHINE(stack));
  }
  a_.mov(rax, ORRERY_MEMBER(state_.spentSize ? rax : kB, Choice, heapTop));
  a_.cmp(rax, ORRERY_MACHINE(copies.oldTop));
  a_.cmovb(rax, ORRERY_MACHINE(copies.oldTop));
  a_.mov(ORRERY_MACHINE(HB), rax);
}

void Emitter::dropSpentChoice() {
  if (!state_.spentSize) return;
  detach(Home::Choice);
  a_.mov(kB, ORRERY_MEMBER(kB, Choice, previous));
  a_.add(kB, ORRERY_MACHINE(stack));
  state_.spentSize.reset();
}

/// Puts them all on the real trail.
void Emitter::flushBindings() {
  if (state_.bindings.empty()) return;
  const unsigned pinned = pinned_;
  const Gp top = hold(temporary());
  a_.mov(top, ORRERY_MACHINE(TR));
  int bytes = 0;
  for (const ValueId variable : state_.bindings) {
    store(qword_ptr(top, std::exchange(bytes, bytes + kCellBytes)), variable);
  }
  a_.add(top, bytes);
  a_.mov(ORRERY_MACHINE(TR), top);
  state_.bindings.clear();
  for (VirtualChoice& choice : state_.choices) choice.bindings = 0;
  pinned_ = pinned;
}

/// Before the first virtual choice point is written over the spent one.
void Emitter::keepSavedInPlace() {
  const VirtualChoice& choice = state_.choices.front();
  forEachValue(state_.used, [&](ValueId id) {
    if (value(id).home != Home::Choice) return;
    const int offset = value(id).offset;
    const ValueId successor =
        offset < 0 ? choice.saved[-offset / kCellBytes - 1] : choice.continuation;
    if (successor != 0 && successor != id) detach(id);
  });
}

void Emitter::write(const VirtualFrame& frame, const Memory& header, const Memory& caller) {
  const Memory distance = memberOf(header, offsetof(Frame, distance));
  if (frame.caller != 0) {
    a_.mov(distance, header.offsetLo32() - caller.offsetLo32());
  } else {
    a_.lea(rax, header);
    a_.sub(rax, kE);
    a_.mov(distance, rax);
  }
  store(memberOf(header, offsetof(Frame, continuation)), frame.continuation);
  forEachIn(frame.slots,
            [&](int index, ValueId id) { store(header.cloneAdjusted(offsetBelow(index)), id); });
}

void Emitter::write(const VirtualChoice& choice, const Memory& header, const Memory& previous,
                    const Memory& frame, bool inPlace) {
  const auto storeLevel = [&](std::size_t member, const Memory& entry) {
    a_.lea(rax, entry);
    a_.sub(rax, ORRERY_MACHINE(stack));
    a_.mov(memberOf(header, member), rax);
  };
  const auto storeValue = [&](int offset, ValueId id) {
    if (inPlace && value(id).isAt(Home::Choice, offset)) return;
    store(header.cloneAdjusted(offset), id);
  };
  store(memberOf(header, offsetof(Choice, alternative)),
        std::bit_cast<std::uint64_t>(choice.alternative));
  if (!inPlace) {
    storeLevel(offsetof(Choice, previous), previous);
    storeLevel(offsetof(Choice, frame), frame);
  }
  storeValue(offsetof(Choice, continuation), choice.continuation);
  if (choice.pushed != 0) a_.lea(rax, ptr(kH, choice.pushed));
  const Gp heapTop = choice.pushed != 0 ? rax : kH;
  a_.mov(memberOf(header, offsetof(Choice, heapTop)), heapTop);
  if (&choice == &state_.choices.back()) a_.mov(ORRERY_MACHINE(HB), heapTop);
  if (choice.trailTop != 0) {
    load(rax, choice.trailTop);
  } else {
    a_.mov(rax, ORRERY_MACHINE(TR));
    if (choice.bindings != 0) a_.add(rax, choice.bindings * kCellBytes);
  }
  a_.sub(rax, ORRERY_MACHINE(trail));
  a_.mov(memberOf(header, offsetof(Choice, trailTop)), rax);
  forEachIn(choice.saved, [&](int index, ValueId id) { storeValue(offsetBelow(index), id); });
}

/// Makes the virtual frames and choice points real.
void Emitter::settleStack() {
  if (!state_.isVirtual()) return;
  const unsigned pinned = pinned_;
  const ValueSet touched = touched_;
  const auto& choices = state_.choices;
  const bool inPlace =
      !choices.empty() && choices.front().frames == 0 && state_.spentSize == choices.front().size();
  sweep();
  Memory top = qword_ptr(kB, -state_.spentSize.value_or(0) * kCellBytes);
  if (inPlace) {
    keepSavedInPlace();
  } else {
    dropSpentChoice();
    const Gp higher = hold(temporary());
    a_.lea(higher, ptr(kB, sizeof(Choice) - sizeof(Frame)));
    a_.cmp(higher, kE);
    a_.cmovb(higher, kE);
    top = qword_ptr(higher, sizeof(Frame));
  }

  // Where each will be. Those numbered 0 are the real ones.
  std::array<Memory, decltype(State::frames)::static_capacity + 1> frames{qword_ptr(kE)};
  std::array<Memory, decltype(State::choices)::static_capacity + 1> headers{qword_ptr(kB)};
  state_.layOut([&]<class Entry>(const Entry& /*entry*/, int number, int distance) {
    (std::is_same_v<Entry, VirtualFrame> ? frames[number] : headers[number]) =
        top.cloneAdjusted(distance);
  });
  forEachValue(choices.empty() ? 0 : state_.used, [&](ValueId id) {
    if (value(id).home != Home::Level) return;
    if (value(id).offset == 0) return detach(id);
    const int where = claim(Value::kNowhere);
    a_.lea(kPool[where], headers[value(id).offset]);
    a_.sub(kPool[where], ORRERY_MACHINE(stack));
    a_.lea(kPool[where], ptr(kIntegerTag, kPool[where], 3));
    value(id).home = Home::None;
    place(id, where);
    pinned_ &= ~(1U << where);
  });
  for (std::size_t index = 0; index < state_.frames.size(); ++index) {
    write(state_.frames[index], frames[index + 1], frames[state_.frames[index].caller]);
  }
  for (std::size_t index = 0; index < choices.size(); ++index) {
    write(choices[index], headers[index + 1], headers[index], frames[choices[index].frame],
          inPlace && index == 0);
  }

  const std::size_t newest = choices.size();
  const int heapTop = newest != 0 ? choices.back().pushed : 0;
  for (ValueId& id : state_.x) {
    while (id != 0 && value(id).link != 0) id = value(id).link;
  }
  state_.frames.clear();
  state_.choices.clear();
  forEachValue(newest != 0 ? state_.used : 0, [&](ValueId id) {
    Value& known = value(id);
    known.link = 0;
    known.young = known.home == Home::Heap && known.offset >= heapTop;
  });
  flushBindings();
  if (const int frame = std::exchange(state_.frame, 0); frame != 0) {
    detach(Home::Frame);
    a_.lea(kE, frames[frame]);
  }
  if (newest > (inPlace ? 1U : 0U)) {
    detach(Home::Choice);
    a_.lea(kB, headers[newest]);
  }
  if (newest != 0) {
    state_.spentSize.reset();
    state_.staleBoundary = false;
  }
  state_.hasRoom = false;
  pinned_ = pinned;
  touched_ = touched;
}

/// No value may have its home on the heap any longer.
void Emitter::settleHeap() {
  if (state_.pushed != 0) a_.add(kH, std::exchange(state_.pushed, 0));
}

void Emitter::storeInMachine(ValueId id, int offset) {
  if (value(id).isAt(Home::Machine, offset)) return;
  forEachValue(state_.reachable(), [&](ValueId other) {
    if (value(other).isAt(Home::Machine, offset)) detach(other);
  });
  store(qword_ptr(kMachine, offset), id);
}

void Emitter::settleRegisters(int kept, bool keepsContinuation) {
  touched_ = pinned_ = 0;
  settleStack();
  if (!keepsContinuation) storeInMachine(state_.continuation, offsetof(Machine, CP));
  state_.continuation = 0;
  for (int index = kept; index < kTracked; ++index) {
    if (state_.x[index] != 0) storeInMachine(state_.x[index], offsetOfX(index));
    state_.x[index] = 0;
  }
  dropSpentChoice();
  refreshBoundary();
}

/// Makes moves between registers, each a target and a source, as if all at once.
void Emitter::shuffle(std::span<std::pair<int, int>> moves) {
  constexpr int kScratch = -1;
  const auto move = [this](int to, int from) {
    const auto general = [](int where) { return where == kScratch ? rax : kPool[where]; };
    const auto floating = [](int where) { return where == kScratch ? xmm0 : floatRegister(where); };
    if (std::max(to, from) >= Value::kFirstFloat) {
      a_.movaps(floating(to), floating(from));
    } else {
      a_.mov(general(to), general(from));
    }
  };
  while (!moves.empty()) {
    const auto ready = std::ranges::find_if(moves, [&](const std::pair<int, int>& each) {
      return std::ranges::count(moves, each.first, &std::pair<int, int>::second) == 0;
    });
    if (ready == moves.end()) {
      // Only cycles are left, and one is finished before the next is broken.
      move(kScratch, std::exchange(moves.front().second, kScratch));
      continue;
    }
    move(ready->first, ready->second);
    *ready = moves.back();
    moves = moves.first(moves.size() - 1);
  }
}

void Emitter::settle(const Signature& signature) {
  settleRegisters(kX.size(), signature.continuation != nullptr);
  const auto forEachArgument = [&](bool unboxed, auto visit) {
    for (int index = 0; index < std::ssize(kX); ++index) {
      const ValueId id = state_.x[index];
      if (id != 0 && signature.x[index].unboxed == unboxed) visit(index, id);
    }
  };
  forEachArgument(false, [this](int /*index*/, ValueId id) { box(id); });
  for (const bool unboxed : {true, false}) {
    const int first = unboxed ? Value::kFirstFloat : 0;
    const auto isInRegister = [&](ValueId id) { return value(id).where >= first; };
    State::Few<std::pair<int, int>, kX.size()> moves;
    forEachArgument(unboxed, [&](int index, ValueId id) {
      const int where = value(id).where;
      if (isInRegister(id) && where != first + index) moves.emplace_back(first + index, where);
    });
    shuffle({moves.data(), moves.size()});
    forEachArgument(unboxed, [&](int index, ValueId id) {
      if (isInRegister(id)) return;
      if (unboxed) return loadFloat(xmm(kFirstFloatRegister + index), id);
      load(kX[index], id);
    });
  }
  settleHeap();
}

}  // namespace orrery::native
