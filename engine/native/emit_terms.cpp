// The instructions that move, build, unify and test terms.
#include <algorithm>

#include "engine/native/emitter.hpp"

namespace orrery::native {
namespace {

constexpr unsigned kImmediate = types::kSmall | types::of(Tag::Atom);
constexpr unsigned kUnattributed = types::kAny & ~types::of(Tag::Attributed);
constexpr unsigned kBoxed = types::of(Tag::Box) | types::kFloat;

Fact constantFact(Cell constant) { return {true, types::of(constant.tag()), constant}; }

Fact pointerFact(Cell pointer) {
  return Fact::of(pointer.isBox() ? kBoxed : types::of(pointer.tag()));
}

}  // namespace

// Shared pieces.

/// The loop of a dereference. `value` is a variable at first, and is not one when it ends. An
/// attributed variable is left to the emulator, so native code never holds one dereferenced.
void Emitter::follow(int index, Gp value, Label unbound) {
  const Label again = here();
  a_.test(value.r8(), kAttributedTag);
  a_.jnz(emulator());
  a_.mov(rax, onHeap(value));
  a_.cmp(rax, value);
  a_.je(unbound);
  a_.mov(value, rax);
  if (index >= std::ssize(kX)) a_.mov(machineRegister(index), rax);
  a_.test(al, kKindBits);
  a_.jz(again);
}

Gp Emitter::deref(int index, Gp scratch, Expect expect) {
  const Gp value = use(index, scratch);
  if (fact(index).dereferenced) return value;
  const Label done = a_.newLabel();
  a_.test(value.r8(), kKindBits);
  if (expect == Expect::Unbound) {
    a_.jnz(done);
    follow(index, value, done);
  } else {
    a_.jz(outOfLine([=, this] {
      follow(index, value, done);
      a_.jmp(done);
    }));
  }
  a_.bind(done);
  fact(index) = Fact::of(kUnattributed);
  return value;
}

Gp Emitter::derefOr(int index, Gp scratch, const std::function<Label()>& unbound) {
  const Gp value = use(index, scratch);
  const Fact before = fact(index);
  if (before.is(types::kBound)) return value;
  fact(index) = Fact::of(before.types & types::of(Tag::Reference));
  const Label variable = unbound();
  fact(index) = Fact::of(before.types & types::kBound);
  a_.test(value.r8(), kKindBits);
  if (before.dereferenced) {
    a_.jz(variable);
    return value;
  }
  const Label done = a_.newLabel();
  a_.jz(outOfLine([=, this] {
    follow(index, value, variable);
    a_.jmp(done);
  }));
  a_.bind(done);
  return value;
}

/// Uses rax, after reading `value`.
void Emitter::bind(Gp variable, Gp value, const Fact& known) {
  if (known.mayBe(types::of(Tag::Attributed))) {
    a_.test(variable.r8(), kAttributedTag);
    a_.jnz(emulator());
  }
  emitBinding(a_, variable, value);
}

Memory Emitter::nextCell() { return onHeap(kH, pushed_++ * std::int64_t{sizeof(Cell)}); }

void Emitter::settleHeapTop() {
  if (pushed_ != 0) a_.add(kH, std::exchange(pushed_, 0) * sizeof(Cell));
}

void Emitter::callFragment(const void* fragment, Gp left, Gp right) {
  if (left != rdx) a_.mov(rdx, left);
  if (right != rcx) a_.mov(rcx, right);
  a_.call(fragment);
  a_.cmp(eax, Fragments::kTrouble);
  a_.je(emulator());
}

// Moving and building.

ORRERY_EMITTER(Move) { define(at_->a, use(at_->b, target(at_->a, rax)), fact(at_->b)); }
ORRERY_EMITTER(Save) { a_.mov(below(kE, at_->b), use(at_->a, rax)); }

ORRERY_EMITTER(Load) {
  a_.mov(target(at_->a, rax), below(kE, at_->b));
  define(at_->a, target(at_->a, rax));
}

ORRERY_EMITTER(Constant) {
  a_.mov(target(at_->a, rax), at_->k.cell.bits);
  define(at_->a, target(at_->a, rax), constantFact(at_->k.cell));
}

ORRERY_EMITTER(Field) {
  a_.mov(target(at_->a, rax), onHeap(use(at_->b, rax), at_->k.number));
  define(at_->a, target(at_->a, rax));
}

ORRERY_EMITTER(Variable) {
  const Gp variable = target(at_->a, rax);
  a_.lea(variable, ptr(kH, pushed_ * int{sizeof(Cell)}));
  a_.mov(nextCell(), variable);
  define(at_->a, variable, Fact::of(types::of(Tag::Reference)));
}

ORRERY_EMITTER(NewTerm) {
  a_.lea(target(at_->a, rax), ptr(kH, static_cast<int>(at_->k.number)));
  define(at_->a, target(at_->a, rax), pointerFact(at_->k.cell));
}

ORRERY_EMITTER(BindNew) {
  a_.lea(rax, ptr(kH, static_cast<int>(at_->k.number)));
  bind(use(at_->a, rdx), rax, fact(at_->a));
  forgetVariables();
}

ORRERY_EMITTER(PushConstant) { store(nextCell(), at_->k.cell.bits); }
ORRERY_EMITTER(PushVariable) { emit<Opcode::Variable>(); }
ORRERY_EMITTER(PushValue) { a_.mov(nextCell(), use(at_->a, rax)); }

ORRERY_EMITTER(PushPointer) {
  a_.lea(rax, ptr(kH, static_cast<int>(at_->k.number + pushed_ * std::int64_t{sizeof(Cell)})));
  a_.mov(nextCell(), rax);
}

ORRERY_EMITTER(PushSlot) {
  a_.mov(rax, below(kE, at_->b));
  a_.mov(nextCell(), rax);
}

// Unifying.

ORRERY_EMITTER(GetConstant) {
  const Label done = a_.newLabel();
  const Gp term = derefOr(at_->a, rdx, [&] {
    return outOfLine([this, done] {
      a_.mov(rax, at_->k.cell.bits);
      bind(target(at_->a, rdx), rax, fact(at_->a));
      a_.jmp(done);
    });
  });
  compare(term, at_->k.cell.bits);
  a_.jne(failure());
  a_.bind(done);
  fact(at_->a) = {};
  forgetVariables();
}

/// For two different cells, neither of them a variable.
void Emitter::unifyBound(Gp left, Gp right, Label done) {
  if (fact(at_->a).is(kImmediate) || fact(at_->b).is(kImmediate)) {
    a_.jmp(failure());
    return;
  }
  a_.mov(eax, left.r32());
  a_.not_(eax);
  a_.test(al, kKindBits);
  a_.jz(failure());
  a_.jmp(outOfLine([=, this] {
    callFragment(fragments_.unify, left, right);
    a_.test(eax, eax);
    a_.jnz(failure());
    a_.cmp(ORRERY_MACHINE(fuel.gauge), 0);
    a_.jge(done);
    a_.jmp(emulator(1));
  }));
}

/// The usual case, of one variable and one bound term, takes each dereference straight to its end.
ORRERY_EMITTER(GetValue) {
  const Label done = a_.newLabel();
  const Label leftUnbound = a_.newLabel();
  const Label rightUnbound = a_.newLabel();
  const Fact plain = Fact::of(types::of(Tag::Reference));
  const Fact first = fact(at_->a);
  const Fact second = fact(at_->b);
  const auto reach = [this](int index, Gp value, const Fact& known, Label unbound) {
    if (known.is(types::kBound)) return;
    const Label bound = a_.newLabel();
    a_.test(value.r8(), kKindBits);
    if (known.dereferenced) {
      a_.jz(unbound);
      return;
    }
    a_.jnz(bound);
    follow(index, value, unbound);
    a_.bind(bound);
  };
  const Gp left = use(at_->a, rdx);
  const Gp right = use(at_->b, rcx);
  if (!first.is(types::kVariable)) {
    reach(at_->a, left, first, leftUnbound);
    reach(at_->b, right, second, rightUnbound);
    a_.cmp(left, right);
    a_.je(done);
    unifyBound(left, right, done);
  }
  if (first.mayBe(types::kVariable)) {
    const Label bindLeft = a_.newLabel();
    a_.bind(leftUnbound);
    reach(at_->b, right, second, outOfLine([=, this] {
            a_.cmp(left, right);
            a_.je(done);
            a_.ja(bindLeft);
            a_.jmp(rightUnbound);
          }));
    a_.bind(bindLeft);
    bind(left, right, plain);
    if (second.mayBe(types::kVariable)) a_.jmp(done);
  }
  a_.bind(rightUnbound);
  if (second.mayBe(types::kVariable)) bind(right, left, plain);
  a_.bind(done);
  forgetVariables();
}

/// For a bound, dereferenced value in register a.
void Emitter::requireKey(Gp value, Tag tag, Label otherwise) {
  if (!fact(at_->a).is(types::of(tag))) {
    testTag(value, tag);
    a_.jnz(otherwise);
  }
  if (tag == Tag::Structure) {
    a_.mov(rax, at_->k.cell.bits);
    a_.cmp(rax, onHeap(value, -static_cast<int>(tag)));
    a_.jne(otherwise);
  }
  fact(at_->a) = Fact::of(types::of(tag));
}

void Emitter::getCompound(Tag tag) {
  const Gp term = derefOr(at_->a, rdx, [this] { return toward(at_->target); });
  requireKey(term, tag, failure());
}

ORRERY_EMITTER(GetList) { getCompound(Tag::List); }
ORRERY_EMITTER(GetStructure) { getCompound(Tag::Structure); }

// Testing.

void Emitter::ifCompound(Tag tag) {
  const Gp term = deref(at_->a, rdx);
  Fact other = fact(at_->a);
  if (tag == Tag::List) other.types &= ~types::of(tag);
  requireKey(term, tag, toward(at_->target, at_->a, other));
}

ORRERY_EMITTER(IfList) { ifCompound(Tag::List); }
ORRERY_EMITTER(IfFunctor) { ifCompound(Tag::Structure); }

void Emitter::ifConstant(bool equal) {
  compare(deref(at_->a, rdx), at_->k.cell.bits);
  a_.j(equal ? Condition::kNotEqual : Condition::kEqual, toward(at_->target));
  if (equal) fact(at_->a) = constantFact(at_->k.cell);
}

ORRERY_EMITTER(IfConstant) { ifConstant(true); }
ORRERY_EMITTER(IfNotConstant) { ifConstant(false); }

ORRERY_EMITTER(IfType) {
  const unsigned accepted = at_->c;
  const bool wantsVariable = (accepted & types::kBound) == 0;
  const Gp term = deref(at_->a, rdx, wantsVariable ? Expect::Unbound : Expect::Bound);
  const Fact known = fact(at_->a).dereferenced ? fact(at_->a) : Fact::of(types::kAny);
  if (known.is(accepted)) return;
  const Label otherwise = toward(at_->target, at_->a, Fact::of(known.types & ~accepted));
  fact(at_->a).types &= accepted;
  if (accepted == types::of(Tag::Reference) || accepted == types::kVariable) {
    a_.test(term.r8(), accepted == types::kVariable ? kKindBits : Cell::kTagMask);
    a_.jnz(otherwise);
    return;
  }
  if (accepted == types::kBound || accepted == types::kAtomic) {
    a_.test(term.r8(), accepted == types::kBound ? kKindBits : kBoxTag);
    a_.jz(otherwise);
    return;
  }
  const auto byTag = [=, this] {
    a_.mov(ecx, term.r32());
    a_.and_(ecx, Cell::kTagMask);
    if ((accepted & kBoxed) != 0 && (accepted & kBoxed) != kBoxed) {
      const Label ready = a_.newLabel();
      a_.cmp(ecx, kBoxTag);
      a_.jne(ready);
      a_.cmp(onHeap(term, -kBoxTag), kFloatHeader.bits);
      a_.jne(ready);
      a_.mov(ecx, kHeaderTag);
      a_.bind(ready);
    }
    a_.mov(eax, accepted);
    a_.bt(eax, ecx);
    a_.jnc(otherwise);
  };
  if ((accepted & ~types::kNumber) != 0 || (accepted & types::kSmall) == 0) return byTag();
  const Label done = a_.newLabel();
  testTag(term, Tag::Integer);
  a_.jnz(outOfLine([=, this] {
    byTag();
    a_.jmp(done);
  }));
  a_.bind(done);
}

ORRERY_EMITTER(IfSame) {
  a_.cmp(use(at_->a, rdx), use(at_->b, rcx));
  a_.jne(toward(at_->target));
}

ORRERY_EMITTER(IfMayUnify) {
  const Gp left = deref(at_->a, rdx);
  const Gp right = deref(at_->b, rcx);
  const Label may = a_.newLabel();
  a_.cmp(left, right);
  a_.je(may);
  a_.mov(eax, left.r32());
  a_.and_(eax, right.r32());
  a_.not_(eax);
  a_.test(al, kKindBits);
  a_.jz(toward(at_->target));
  // Other clashes are left to the unification that follows.
  a_.bind(may);
}

/// Sets the flags as a signed comparison of the terms would.
void Emitter::orderTerms(Gp left, Gp right, bool onlyEquality) {
  const Label done = a_.newLabel();
  a_.mov(eax, left.r32());
  if (onlyEquality) {
    a_.not_(eax);
    a_.test(al, kKindBits);
  } else {
    a_.and_(eax, right.r32());
    testTag(rax, Tag::Integer);
  }
  a_.jnz(outOfLine([=, this] {
    a_.cmp(left, right);
    a_.je(done);
    if (onlyEquality) {
      a_.mov(eax, left.r32());
      a_.xor_(eax, right.r32());
      a_.test(al, Cell::kTagMask);
      a_.jnz(done);
      a_.lea(eax, ptr(left, -kListTag));
      a_.and_(eax, Cell::kTagMask);
      a_.cmp(eax, kBoxTag - kListTag);
      a_.ja(done);  // two variables
    }
    callFragment(onlyEquality ? fragments_.identical : fragments_.compare, left, right);
    a_.cmp(eax, relations::kEqual);
    a_.jmp(done);
  }));
  a_.cmp(left, right);
  a_.bind(done);
}

ORRERY_EMITTER(IfOrder) {
  const Gp left = deref(at_->a, rdx);
  orderTerms(left, deref(at_->b, rcx), at_->c == relations::mirrored(at_->c));
  jumpUnless(at_->c, false);
}

ORRERY_EMITTER(OrderOf) {
  const Gp left = deref(at_->b, rdx);
  orderTerms(left, deref(at_->c, rcx), false);
  a_.mov(eax, "="_cell.bits);
  a_.mov(ecx, "<"_cell.bits);
  a_.cmovl(eax, ecx);
  a_.mov(ecx, ">"_cell.bits);
  a_.cmovg(eax, ecx);
  define(at_->a, rax, Fact::of(types::of(Tag::Atom)));
}

/// The key is in rcx.
void Emitter::searchCases(std::span<const SwitchTable::Case> cases, Label otherwise) {
  const auto jumpIfEqual = [this](const SwitchTable::Case& entry) {
    const Cell key = entry.key;
    const Tag tag = key == kListFunctor ? Tag::List : Tag::Structure;
    --placeOf(entry.target).unseenJumps;
    compare(rcx, key.bits);
    a_.je(toward(entry.target, at_->a,
                 key.isImmediate() ? constantFact(key) : Fact::of(types::of(tag))));
  };
  if (cases.size() <= 4) {
    std::ranges::for_each(cases, jumpIfEqual);
    a_.jmp(otherwise);
    return;
  }
  const std::size_t middle = cases.size() / 2;
  const Label above = a_.newLabel();
  jumpIfEqual(cases[middle]);
  a_.ja(above);
  searchCases(cases.first(middle), otherwise);
  a_.bind(above);
  searchCases(cases.subspan(middle + 1), otherwise);
}

ORRERY_EMITTER(Switch) {
  std::vector<SwitchTable::Case> cases = at_->k.table->cases();
  std::ranges::sort(cases, {}, [](const SwitchTable::Case& entry) { return entry.key.bits; });
  const Gp term = deref(at_->a, rdx);
  const Label keyed = a_.newLabel();
  a_.mov(rcx, term);
  // A pointer that is left in rcx equals no key.
  if (!std::ranges::all_of(cases, &Cell::isImmediate, &SwitchTable::Case::key)) {
    testTag(term, Tag::Structure);
    a_.jnz(outOfLine([=, this] {
      testTag(term, Tag::List);
      a_.jnz(keyed);
      a_.mov(rcx, kListFunctor.bits);
      a_.jmp(keyed);
    }));
    a_.mov(rcx, onHeap(term, -kStructureTag));
  }
  a_.bind(keyed);
  searchCases(cases, toward(at_->target));
}

// Builtins.

ORRERY_EMITTER(FunctorOf) {
  const Gp term = deref(at_->c, rdx);
  const Label unpack = a_.newLabel();
  const Label done = a_.newLabel();
  testTag(term, Tag::Structure);
  a_.jnz(outOfLine([=, this] {
    testTag(term, Tag::List);
    a_.mov(rax, kListFunctor.bits);
    a_.jz(unpack);
    a_.mov(rax, term);
    a_.mov(ecx, Cell::integer(0).bits);
    a_.jmp(done);
  }));
  a_.mov(rax, onHeap(term, -kStructureTag));
  a_.bind(unpack);
  a_.mov(ecx, eax);
  a_.shr(ecx, 1);
  a_.or_(ecx, kIntegerTag);
  a_.shr(rax, 32);
  a_.lea(rax, ptr(kAtomTag, rax, 3));
  a_.bind(done);
  define(at_->b, rcx, Fact::of(types::kSmall));
  define(at_->a, rax, Fact::of(types::kAtomic));
}

ORRERY_EMITTER(ArgumentOf) {
  const Gp index = integer(at_->b, rcx);
  const Gp term = deref(at_->c, rdx);
  testTag(term, Tag::Structure);
  a_.jnz(emulator());
  // The index, less one, and the arity, both times eight.
  a_.lea(rcx, ptr(index, -static_cast<int>(Cell::integer(1).bits)));
  a_.mov(eax, onHeap(term, -kStructureTag).cloneResized(4));
  a_.shr(eax, 4);
  a_.shl(eax, 3);
  a_.cmp(rcx, rax);
  a_.jae(emulator());
  a_.add(rcx, term);
  a_.mov(target(at_->a, rax), onHeap(rcx, std::int64_t{sizeof(Cell)} - kStructureTag));
  define(at_->a, target(at_->a, rax));
}

ORRERY_EMITTER(Skeleton) {
  const Gp arity = integer(at_->c, rcx);
  const Gp name = deref(at_->b, rdx);
  testTag(name, Tag::Atom);
  a_.jnz(emulator());
  a_.cmp(name, "."_cell.bits);
  a_.je(emulator());
  a_.cmp(kH, ORRERY_MACHINE(heapLimit));
  a_.jae(emulator());
  // The arity, less one, times eight.
  a_.lea(rcx, ptr(arity, -static_cast<int>(Cell::integer(1).bits)));
  a_.cmp(rcx, kLargestQuickSkeleton * sizeof(Cell));
  a_.jae(emulator());
  a_.lea(rax, ptr(name, -kAtomTag));
  a_.shl(rax, 32 - 3);
  a_.lea(rax, ptr(rax, rcx, 1, static_cast<int>(Cell::functor(Atom{0}, 1).bits)));
  a_.mov(onHeap(kH), rax);
  a_.lea(rax, ptr(kH, kStructureTag));
  a_.add(kH, sizeof(Cell));
  const Label next = here();
  a_.mov(onHeap(kH), kH);
  a_.add(kH, sizeof(Cell));
  a_.sub(ecx, sizeof(Cell));
  a_.jae(next);
  define(at_->a, rax, Fact::of(types::of(Tag::Structure)));
}

ORRERY_EMITTER(Inline) { callOut(); }

}  // namespace orrery::native
