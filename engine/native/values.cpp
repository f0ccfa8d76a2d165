// Gives values their registers, in one pass forward. A value that has a home is not loaded until it
// is needed. A register is taken back from the value that will miss it least.
#include <algorithm>

#include "engine/native/emitter.hpp"

namespace orrery::native {
namespace {

bool fitsImmediate(std::uint64_t bits) {
  return static_cast<std::int64_t>(bits) == static_cast<std::int32_t>(bits);
}

}  // namespace

ValueId Emitter::make(Value made) {
  if (~state_.used == 0) sweep();
  if (~state_.used == 0) failCheck("a trace has too many values");
  const auto id = static_cast<ValueId>(std::countr_one(state_.used));
  made.born = state_.pushed;
  value(id) = made;
  state_.used |= setOf(id);
  touched_ |= setOf(id);
  lastUse_[id] = static_cast<std::uint16_t>(length_);
  return id;
}

ValueId Emitter::constant(Cell cell) {
  return make({.key = cell, .types = static_cast<TypeSet>(types::of(cell.tag()))});
}

ValueId Emitter::address(const Instruction* instruction) {
  return make({.key = std::bit_cast<Cell>(instruction), .types = types::kSmall});
}

ValueId Emitter::inMemory(Home home, int offset) {
  return make({.offset = static_cast<std::int16_t>(offset), .home = home});
}

ValueId Emitter::temporary(int preferred) {
  const ValueId id = make({});
  place(id, claim(preferred));
  return id;
}

ValueId Emitter::resolve(ValueId id) {
  while (value(id).link != 0) id = value(id).link;
  touched_ |= setOf(id);
  return id;
}

ValueId Emitter::peek(int index) {
  if (index >= kTracked) {
    const ValueId id = temporary();
    a_.mov(hold(id), machineRegister(index));
    return id;
  }
  check(state_.x[index] != 0, "a trace reads a register that holds nothing");
  return state_.x[index] = resolve(state_.x[index]);
}

ValueId Emitter::operand(int index) {
  const ValueId id = peek(index);
  if (value(id).home == Home::Level && value(id).offset != 0) settleStack();
  return id;
}

void Emitter::define(int index, ValueId id) {
  if (index < kTracked) {
    state_.x[index] = id;
    return;
  }
  if (value(id).home == Home::Level) settleStack();
  store(machineRegister(index), id);
}

void Emitter::releaseOperands(int index) {
  if (index < kTracked) state_.x[index] = 0;
  keepOnly(at_[1].notes.live);
  touched_ = pinned_ = 0;
}

void Emitter::produce(int index, unsigned possible, const std::function<void(Gp)>& compute) {
  releaseOperands(index);
  const ValueId id = temporary(index < std::ssize(kX) ? index : Value::kNowhere);
  value(id).types = static_cast<std::uint8_t>(possible);
  compute(hold(id));
  define(index, id);
}

void Emitter::keepOnly(unsigned live) {
  forEachIn(state_.x, [&](int index, ValueId /*id*/) {
    if ((live >> index & 1) == 0) state_.x[index] = 0;
  });
}

void Emitter::sweep() {
  const ValueSet live = state_.reachable() | touched_;
  forEachValue(state_.used & ~live, [this](ValueId id) { place(id, Value::kNowhere); });
  state_.used &= live;
}

/// Emits nothing but a spill, so rax and the flags are kept.
int Emitter::claim(int preferred) {
  const auto isFree = [this](int where) {
    return owners_[where] == 0 && (pinned_ >> where & 1) == 0;
  };
  int best = preferred;
  if (best == Value::kNowhere || !isFree(best)) {
    sweep();
    // Those at the end of the pool are the least likely to be wanted for an argument.
    for (int where = Value::kFirstFloat - 1; best == Value::kNowhere || !isFree(best); --where) {
      if ((best = where) < 0) break;
    }
  }
  if (best < 0) {
    const auto worth = [this](int where) {
      const ValueId id = owners_[where];
      return std::tuple((pinned_ >> where & 1) != 0, std::ranges::count(state_.x, id) != 0,
                        value(id).home == Home::None && !value(id).isConstant(), lastUse_[id]);
    };
    best = 0;
    for (int where = 1; where < Value::kFirstFloat; ++where) {
      if (worth(where) < worth(best)) best = where;
    }
    check((pinned_ >> best & 1) == 0, "an instruction needs more registers than there are");
    evict(best);
  }
  pinned_ |= 1U << best;
  return best;
}

int Emitter::claimForFloat() {
  sweep();
  const auto floats = std::span(owners_).subspan(Value::kFirstFloat);
  const auto best = std::ranges::min_element(
      floats, {}, [this](ValueId id) { return id == 0 ? -1 : int{lastUse_[id]}; });
  if (*best != 0) box(*best);
  return Value::kFirstFloat + static_cast<int>(best - floats.begin());
}

void Emitter::evict(int where) {
  const ValueId id = owners_[where];
  Value& known = value(id);
  if (known.home == Home::None && !known.isConstant()) {
    known.home = Home::Spill;
    known.offset = static_cast<std::int16_t>(offsetof(NativeFrame, spills) + id * sizeof(Cell));
    a_.mov(homeOf(known), kPool[where]);
  }
  place(id, Value::kNowhere);
}

void Emitter::clobber(Gp wanted) {
  const auto where = static_cast<int>(std::ranges::find(kPool, wanted) - kPool.begin());
  sweep();
  pinned_ |= 1U << where;
  const ValueId id = owners_[where];
  if (id == 0) return;
  for (int other = 0; other < std::ssize(kX); ++other) {
    if (owners_[other] != 0 || (pinned_ >> other & 1) != 0) continue;
    a_.mov(kPool[other], wanted);
    return place(id, other);
  }
  evict(where);
}

void Emitter::place(ValueId id, int where) {
  Value& known = value(id);
  if (known.where != Value::kNowhere) owners_[known.where] = 0;
  if (where != Value::kNowhere) owners_[where] = id;
  known.where = static_cast<std::int8_t>(where);
}

/// May change the flags and rax, unless the value is already in a register.
Gp Emitter::hold(ValueId id) {
  touched_ |= setOf(id);
  lastUse_[id] = static_cast<std::uint16_t>(length_);
  box(id);
  if (value(id).where == Value::kNowhere) {
    const auto index = std::ranges::find(state_.x, id) - state_.x.begin();
    const int where = claim(index < std::ssize(kX) ? static_cast<int>(index) : Value::kNowhere);
    load(kPool[where], id);
    place(id, where);
  }
  pinned_ |= 1U << value(id).where;
  return kPool[value(id).where];
}

Memory Emitter::homeOf(const Value& known) const {
  switch (known.home) {
    case Home::Machine: return qword_ptr(kMachine, known.offset);
    case Home::Frame: return qword_ptr(kE, known.offset);
    case Home::Choice: return qword_ptr(kB, known.offset);
    default: check(known.home == Home::Spill, "a value is nowhere");
  }
  return qword_ptr(rsp, known.offset);
}

Memory Emitter::cellAt(ValueId pointer, int distance) {
  box(pointer);
  const Value& known = value(pointer);
  return known.home == Home::Heap ? onHeap(kH, known.offset + distance)
                                  : onHeap(hold(pointer), distance);
}

void Emitter::load(Gp target, ValueId id) {
  box(id);
  const Value& known = value(id);
  if (known.where != Value::kNowhere) {
    if (kPool[known.where] != target) a_.mov(target, kPool[known.where]);
  } else if (known.isConstant()) {
    a_.mov(known.key.bits <= UINT32_MAX ? target.r32() : target, known.key.bits);
  } else if (known.home == Home::Heap) {
    a_.lea(target, ptr(kH, known.offset));
  } else if (known.home == Home::Level) {
    check(known.offset == 0, "the level of a virtual choice point is needed");
    if (state_.spentSize) {
      a_.mov(target, ORRERY_MEMBER(kB, Choice, previous));
    } else {
      levelOf(target, kB);
    }
    a_.lea(target, ptr(kIntegerTag, target, 3));
  } else {
    a_.mov(target, homeOf(known));
  }
}

/// Uses rax.
void Emitter::loadFloat(Xmm target, ValueId id) {
  const Value& known = value(id);
  if (known.isUnboxed()) {
    if (floatRegister(known.where) != target) a_.movaps(target, floatRegister(known.where));
    return;
  }
  const Gp pointer = known.where != Value::kNowhere ? kPool[known.where] : rax;
  load(pointer, id);
  a_.movsd(target, onHeap(pointer, kCellBytes - kBoxTag));
}

/// Uses rax, as do the next three.
void Emitter::store(const Memory& target, ValueId id) {
  box(id);
  const Value& known = value(id);
  if (known.where == Value::kNowhere && known.isConstant()) return store(target, known.key.bits);
  const Gp source = known.where != Value::kNowhere ? kPool[known.where] : rax;
  load(source, id);
  a_.mov(target, source);
}

void Emitter::store(const Memory& target, std::uint64_t bits) {
  if (fitsImmediate(bits)) {
    a_.mov(target, static_cast<std::int32_t>(bits));
  } else {
    a_.mov(rax, bits);
    a_.mov(target, rax);
  }
}

void Emitter::compare(Gp left, std::uint64_t bits) {
  if (fitsImmediate(bits)) {
    a_.cmp(left, static_cast<std::int32_t>(bits));
  } else {
    a_.mov(rax, bits);
    a_.cmp(left, rax);
  }
}

void Emitter::compare(ValueId left, ValueId right) {
  const Gp first = hold(left);
  if (value(right).isConstant()) return compare(first, value(right).key.bits);
  a_.cmp(first, hold(right));
}

Memory Emitter::nextCell() {
  state_.pushed += kCellBytes;
  return onHeap(kH, state_.pushed - kCellBytes);
}

/// Does nothing unless it is an unboxed float. It keeps rax and the flags.
void Emitter::box(ValueId id) {
  Value& known = value(id);
  if (!known.isUnboxed()) return;
  known.home = Home::Heap;
  known.offset = static_cast<std::int16_t>(state_.pushed + kBoxTag);
  a_.mov(nextCell(), kFloatHeader.bits);
  a_.movsd(nextCell(), floatRegister(known.where));
  place(id, Value::kNowhere);
}

void Emitter::boxAll() {
  const auto floats = std::span(owners_).subspan(Value::kFirstFloat);
  if (std::ranges::count(floats, 0) == kFloatRegisters) return;
  sweep();
  for (const ValueId id : floats) {
    if (id != 0) box(id);
  }
}

void Emitter::detach(ValueId id) {
  const unsigned pinned = pinned_;
  const ValueSet touched = touched_;
  if (!value(id).isConstant()) hold(id);
  value(id).home = Home::None;
  pinned_ = pinned;
  touched_ = touched;
}

void Emitter::detach(Home home) {
  sweep();
  forEachValue(state_.used, [&](ValueId id) {
    if (value(id).home == home) detach(id);
  });
}

}  // namespace orrery::native
