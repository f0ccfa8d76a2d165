// Guards make sure at run time of what the emitter sees in the machine. One that fails starts its
// instruction again, so all of them must come before the instruction changes anything.
#include <algorithm>

#include "engine/native/emitter.hpp"

namespace orrery::native {
namespace {

constexpr unsigned kTagOfBoxes = types::of(Tag::Box);
/// A search for a clash looks at so many pairs of arguments.
constexpr int kMostClashPairs = 12;
/// An instruction whose terms clash in more ways than this is left to a walk.
constexpr int kMostClashes = 4;

unsigned tagsOf(unsigned possible) {
  return (possible & ~kBoxed) | ((possible & kBoxed) != 0 ? kTagOfBoxes : 0);
}

/// The tags that have none of the bits once `lowered` has been taken off them.
constexpr unsigned tagsWithout(unsigned bits, unsigned lowered) {
  unsigned tags = 0;
  for (unsigned tag = 0; tag <= Cell::kTagMask; ++tag) {
    if (((tag - lowered) & bits) == 0) tags |= 1U << tag;
  }
  return tags;
}

Cell keyIn(const Store& store, Cell bound) {
  return bound.isCompound() ? store.functorOf(bound) : bound;
}

/// Finds the way, as distances from one pointer to the next cell, to two different constants or
/// functors at the same place in two terms.
bool findClash(const Store& store, Cell left, Cell right, std::vector<int>& path, int& budget) {
  if (left.isVariable() || right.isVariable() || left.isBox() || right.isBox()) return false;
  if (keyIn(store, left) != keyIn(store, right)) return true;
  if (left == right) return false;
  const int first = left.isList() ? -kListTag : kCellBytes - kStructureTag;
  for (std::uint32_t index = 0; index < store.functorOf(left).arity() && --budget >= 0; ++index) {
    path.push_back(first + static_cast<int>(index) * kCellBytes);
    if (findClash(store, store.argument(left, index), store.argument(right, index), path, budget)) {
      return true;
    }
    path.pop_back();
  }
  return false;
}

}  // namespace

/// Laid out so that a term like `raw` takes no jump. Uses rax.
void Emitter::dereference(Gp term, Cell raw) {
  const Detour detour{a_.newLabel(), a_.newLabel(), term};
  a_.test(term.r8(), Cell::kTagMask);
  if (!raw.isVariable()) {
    a_.jz(detour.start);
  } else if (machine_.deref(raw) == raw) {
    a_.short_().jnz(detour.back);
    a_.cmp(term, onHeap(term));
    a_.jne(detour.start);
  } else {
    a_.short_().jnz(detour.back);
    a_.mov(term, onHeap(term));
    a_.test(term.r8(), Cell::kTagMask);
    a_.jz(detour.start);
  }
  a_.bind(detour.back);
  detours_.push_back(detour);
}

/// The same through attributed variables that have been bound, at which other code stops.
void Emitter::dereferenceFully(Gp term) {
  const Label next = a_.newLabel();
  const Label done = a_.newLabel();
  a_.bind(next);
  a_.test(term.r8(), kKindBits);
  a_.short_().jnz(done);
  a_.mov(rax, term);
  a_.and_(term, ~static_cast<int>(Cell::kTagMask));
  a_.mov(term, onHeap(term));
  a_.cmp(rax, term);
  a_.jne(next);
  a_.bind(done);
}

void Emitter::emitDetours() {
  for (const auto& [start, back, term] : detours_) {
    emitReferenceLoop(a_, term, start, back);
    a_.jmp(back);
  }
}

/// The reference itself stays as it is for whatever else holds it, as in the emulator.
ValueId Emitter::follow(ValueId id, Cell raw) {
  const Cell reached = pastReferences(raw);
  const bool passesAttributes =
      reached.isAttributed() && machine_.deref(reached) != reached && !value(id).is(types::kBound);
  if (!passesAttributes) {
    if (value(id).dereferenced || (value(id).types & kReference) == 0) return id;
    if (machine_.deref(raw) == raw && !at_->hasMetReference()) return id;
  }
  const Gp reference = hold(id);
  const int where = value(id).where;
  ValueId target = 0;
  if (value(id).home != Home::None || (state_.reachable() & setOf(id)) == 0) {
    place(id, Value::kNowhere);
    place(target = make({}), where);
  } else {
    target = temporary();
    a_.mov(hold(target), reference);
  }
  value(target).dereferenced = true;
  passesAttributes ? dereferenceFully(hold(target)) : dereference(hold(target), raw);
  return target;
}

ValueId Emitter::follow(int index) {
  const ValueId given = operand(index);
  if (index < kTracked) {
    // Its register is found while it is still known to be this argument.
    if (value(given).types & kReference) hold(given);
    state_.x[index] = 0;
  }
  const ValueId id = follow(given, machine_.X[index]);
  // Later instructions count on finding it in the register.
  if (index < kTracked || id != given) define(index, id);
  return id;
}

ValueId Emitter::field(ValueId compound, int distance) {
  const Memory source = cellAt(compound, distance);
  const ValueId id = temporary();
  a_.mov(hold(id), source);
  return id;
}

/// Finds the shortest test that tells the accepted tags from the other possible ones. Returns the
/// condition under which the term is accepted.
Condition Emitter::testTags(Gp term, unsigned accepted, unsigned possible) {
  for (unsigned lowered = 0; lowered <= Cell::kTagMask; ++lowered) {
    for (unsigned bits = lowered == 0 ? 1 : kKindBits; bits <= Cell::kTagMask; ++bits) {
      const unsigned clear = tagsWithout(bits, lowered) & possible;
      if (clear != accepted && clear != (possible & ~accepted)) continue;
      if (lowered != 0) a_.lea(eax, ptr(term, -static_cast<int>(lowered)));
      a_.test(lowered != 0 ? al : term.r8(), bits);
      return clear == accepted ? Condition::kZero : Condition::kNotZero;
    }
  }
  a_.mov(eax, accepted * 0x01010101U);
  a_.bt(eax, term.r32());
  return Condition::kC;
}

/// References must not be among the types. Boxes are not told apart.
void Emitter::requireTypes(ValueId id, unsigned accepted) {
  if ((accepted & kBoxed) != 0) accepted |= kBoxed;
  const unsigned possible = value(id).types;
  if (value(id).is(accepted)) return;
  check((possible & accepted) != 0, "the machine contradicts what a trace knows");
  const Condition holds = testTags(hold(id), tagsOf(possible & accepted), tagsOf(possible));
  value(id).types = possible & ~accepted;
  restartIf(negateCond(holds));
  value(id).types = possible & accepted;
}

void Emitter::requireUnbound(ValueId id) {
  if (value(id).isUnbound()) return;
  const Gp term = hold(id);
  if (!value(id).is(kReference)) {
    a_.test(term.r8(), Cell::kTagMask);
    value(id).types &= ~kReference;
    restartIf(Condition::kNotZero);
    value(id).types = kReference;
  }
  if (!value(id).dereferenced) {
    a_.cmp(term, onHeap(term));
    restartIf(Condition::kNotEqual);
  }
  value(id).dereferenced = true;
}

void Emitter::requireLike(ValueId id, Cell term) {
  if (term.isAttributed()) {
    requireTypes(id, types::of(Tag::Attributed));
    const Gp variable = hold(id);
    a_.cmp(variable, onHeap(variable, -kAttributedTag));
    return restartIf(Condition::kNotEqual);
  }
  if (term.isVariable()) return requireUnbound(id);
  requireTypes(id, types::kBound);
}

void Emitter::requireFloat(ValueId id) {
  requireTypes(id, kBoxed);
  if (value(id).is(types::kFloat)) return;
  a_.cmp(cellAt(id, -kBoxTag), kFloatHeader.bits);
  restartIf(Condition::kNotEqual);
  value(id).types = types::kFloat;
}

void Emitter::requireKeyOf(ValueId id, Cell term) { testKey(id, term, keyIn(machine_, term), at_); }

bool Emitter::testKey(ValueId id, Cell term, Cell key, const Instruction* other) {
  const bool holds = !term.isBox() && keyIn(machine_, term) == key;
  const auto leaveUnless = [&](bool equal) {
    exitIf(equal ? Condition::kNotEqual : Condition::kEqual,
           other == at_ ? Kind::Restart : Kind::Branch, other);
  };
  const Tag tag = key.isImmediate() ? key.tag() : key == kListFunctor ? Tag::List : Tag::Structure;
  const unsigned type = types::of(tag);
  if (value(id).key) return holds;
  if (key.isImmediate() && term.isImmediate()) {
    if (!holds && value(id).is(types::kBound & ~type)) return false;
    // To be equal, it need not have been seen to be bound.
    if (holds && !value(id).is(types::kBound)) other = at_;
    if (!holds) requireTypes(id, types::kBound);
    compare(hold(id), key.bits);
    leaveUnless(holds);
  } else if (term.tag() != tag) {
    // The end of a list is nearly always tested for next.
    if (tag == Tag::List && term == kNil && !value(id).is(types::kBound & ~type)) {
      requireKeyOf(id, term);
    }
    requireTypes(id, types::kBound & ~type);
  } else {
    requireTypes(id, type);
    if (tag == Tag::List) return true;
    const Memory header = cellAt(id, -kStructureTag);
    a_.mov(rax, key.bits);
    a_.cmp(header, rax);
    leaveUnless(holds);
  }
  if (holds) {
    value(id).key = key;
    value(id).types = static_cast<TypeSet>(type);
  }
  return holds;
}

/// If two bound terms differ near their tops, makes sure that they differ there, and returns true.
bool Emitter::requireClash(ValueId left, ValueId right, Cell first, Cell second) {
  std::vector<int> path;
  int budget = kMostClashPairs;
  if (attempts_ >= kMostClashes || !findClash(machine_, first, second, path, budget)) return false;
  for (Cell a = first, b = second; const int distance : path) {
    a = machine_.at(a.bits + distance);
    b = machine_.at(b.bits + distance);
    if (meetsAttributes(a) || meetsAttributes(b)) return false;
    a = machine_.deref(a);
    b = machine_.deref(b);
  }
  for (const int distance : path) {
    requireKeyOf(left, first);
    requireKeyOf(right, second);
    const auto descend = [&](ValueId& id, Cell& term) {
      const Cell raw = machine_.at(term.bits + distance);
      id = follow(field(id, distance), raw);
      term = machine_.deref(raw);
    };
    descend(left, first);
    descend(right, second);
    touched_ = setOf(left) | setOf(right);
    pinned_ = 0;
  }
  if (first.isImmediate() || second.isImmediate()) {
    requireTypes(left, first.isImmediate() ? kImmediate : types::kBound);
    requireTypes(right, first.isImmediate() ? types::kBound : kImmediate);
    compare(left, right);
  } else {
    requireTypes(left, types::of(first.tag()));
    requireTypes(right, types::of(second.tag()));
    if (first.tag() != second.tag()) return true;
    const Memory one = cellAt(left, -kStructureTag);
    const Memory another = cellAt(right, -kStructureTag);
    a_.mov(rax, one);
    a_.cmp(rax, another);
  }
  restartIf(Condition::kEqual);
  return true;
}

}  // namespace orrery::native
