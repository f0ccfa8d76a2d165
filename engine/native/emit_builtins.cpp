// The instructions for builtins that need no call.
#include "engine/machine/native_compiler.hpp"
#include "engine/native/emitter.hpp"

namespace orrery::native {
namespace {

/// =../2 has a trace for each arity up to this.
constexpr int kLargestUnrolled = 8;

/// If memory runs out, the builtin itself is called and finds that.
bool takeShortcut(Machine* machine, const Cell* first, const Builtin* row) noexcept try {
  machine->stubs.native->noteLeft();
  return row->failingShortcut(*machine, machine->deref(*first));
} catch (const std::bad_alloc&) {
  return false;
}

}  // namespace

void Emitter::requireNoListName(Gp name) {
  for (const DialectTraits& traits : kDialects) {
    a_.cmp(name, Cell::atom(traits.listName).bits);
    slowIf(Condition::kEqual);
  }
}

ORRERY_EMITTER(FunctorOf) {
  const ValueId id = follow(at_->c);
  const Cell term = seen(at_->c);
  requireTypes(id, term.isCompound() ? types::of(term.tag()) : types::kAtomic);
  if (!term.isCompound()) {
    define(at_->b, constant(Cell::integer(0)));
    return define(at_->a, id);
  }
  Cell key = term.isList() ? kListFunctor : value(id).key;
  if (!key && shownFunctor(kDotFunctor, at_->dialect()) != kDotFunctor) {
    const bool isDot = *machine_.cells(term) == kDotFunctor;
    const Gp structure = hold(id);
    a_.mov(rax, kDotFunctor.bits);
    a_.cmp(onHeap(structure, -kStructureTag), rax);
    restartIf(isDot ? Condition::kNotEqual : Condition::kEqual);
    if (isDot) key = kDotFunctor;
  }
  if (key) {
    key = shownFunctor(key, at_->dialect());
    define(at_->b, constant(Cell::natural(key.arity())));
    return define(at_->a, constant(Cell::atom(key.name())));
  }
  const ValueId name = field(id, -kStructureTag);
  const ValueId arity = temporary();
  a_.mov(hold(arity).r32(), hold(name).r32());
  a_.shr(hold(arity).r32(), 1);
  a_.or_(hold(arity).r32(), kIntegerTag);
  a_.shr(hold(name), 32);
  a_.lea(hold(name), ptr(kAtomTag, hold(name), 3));
  value(name).types = types::of(Tag::Atom);
  value(arity).types = types::kSmall;
  define(at_->b, arity);
  define(at_->a, name);
}

ORRERY_EMITTER(ArgumentOf) {
  if (!seen(at_->b).isSmallInteger() || !seen(at_->c).isStructure()) return callOutForNow();
  const Gp index = hold(integer(at_->b));
  const ValueId id = follow(at_->c);
  requireTypes(id, types::of(Tag::Structure));
  const Gp term = hold(id);
  // The index, less one, and the arity, both times eight.
  const Gp distance = hold(temporary());
  a_.lea(distance, ptr(index, -static_cast<int>(Cell::integer(1).bits)));
  a_.mov(eax, onHeap(term, -kStructureTag).cloneResized(4));
  a_.shr(eax, 4);
  a_.shl(eax, 3);
  a_.cmp(distance, rax);
  slowIf(Condition::kAE);
  a_.lea(rax, ptr(term, distance));
  produce(at_->a, types::kAny,
          [this](Gp result) { a_.mov(result, onHeap(rax, kCellBytes - kStructureTag)); });
}

ORRERY_EMITTER(Skeleton) {
  if (!seen(at_->b).isAtom() || !seen(at_->c).isSmallInteger()) return callOutForNow();
  // Its size is not known here, so H must catch up first.
  settleStack();
  detach(Home::Heap);
  forEachValue(state_.used, [this](ValueId id) { value(id).born = 0; });
  settleHeap();
  const Gp arity = hold(integer(at_->c));
  const ValueId id = follow(at_->b);
  requireTypes(id, types::of(Tag::Atom));
  const Gp name = hold(id);
  const Gp left = hold(temporary());
  requireNoListName(name);
  a_.cmp(kH, ORRERY_MACHINE(heapLimit));
  exitIf(Condition::kAE, Kind::Rare, at_);
  // The arity, less one, times eight.
  a_.lea(left, ptr(arity, -static_cast<int>(Cell::integer(1).bits)));
  a_.cmp(left, kLargestQuickSkeleton * sizeof(Cell));
  slowIf(Condition::kAE);
  a_.lea(rax, ptr(name, -kAtomTag));
  a_.shl(rax, 32 - 3);
  a_.lea(rax, ptr(rax, left, 1, static_cast<int>(Cell::functor(Atom{0}, 1).bits)));
  a_.mov(onHeap(kH), rax);
  a_.lea(rax, ptr(kH, kStructureTag));
  a_.add(kH, kCellBytes);
  const Label next = a_.newLabel();
  a_.bind(next);
  a_.mov(onHeap(kH), kH);
  a_.add(kH, kCellBytes);
  a_.sub(left, kCellBytes);
  a_.jae(next);
  produce(at_->a, types::of(Tag::Structure), [this](Gp term) { a_.mov(term, rax); });
  if (!step() || !machine_.X[at_->a].isStructure()) diverged_ = true;
}

ORRERY_EMITTER(ArgumentsOf) {
  const Cell functor = machine_.functorOf(seen(at_->b));
  const auto arity = static_cast<int>(functor.arity());
  const ValueId term = operand(at_->b);
  const Memory low = cellAt(term, -kStructureTag).cloneResized(4);
  a_.cmp(low, static_cast<std::uint32_t>(
                  Cell::functor(Atom{0}, std::min(arity, kLargestUnrolled + 1)).bits));
  restartIf(arity > kLargestUnrolled ? Condition::kB : Condition::kNotEqual);
  if (arity == 0 || arity > kLargestUnrolled) return callOut();
  requireRoom();
  const ValueId list = onHeapAt(state_.pushed + kListTag);
  for (int index = 1; index <= arity; ++index) {
    a_.mov(rax, cellAt(term, index * kCellBytes - kStructureTag));
    a_.mov(nextCell(), rax);
    const ValueId rest =
        index < arity ? onHeapAt(state_.pushed + kCellBytes + kListTag) : constant(kNil);
    store(nextCell(), rest);
  }
  define(at_->a, list);
}

ORRERY_EMITTER(Compose) {
  int arity = 0;
  Cell raw = machine_.X[at_->c];
  for (; arity < kLargestUnrolled && !meetsAttributes(raw) && machine_.deref(raw).isList();
       ++arity) {
    if (meetsAttributes(machine_.cells(machine_.deref(raw))[0])) break;
    raw = machine_.cells(machine_.deref(raw))[1];
  }
  const Cell name = seen(at_->b);
  if (!name.isAtom() || mayNameList(name) || meetsAttributes(raw) || machine_.deref(raw) != kNil) {
    return callOutForNow();
  }
  requireRoom();
  const ValueId atom = follow(at_->b);
  requireTypes(atom, types::of(Tag::Atom));
  requireNoListName(hold(atom));
  // The cells count as pushed only once no guard is left.
  ValueId list = follow(at_->c);
  Cell rest = seen(at_->c);
  for (int index = 1; index <= arity; ++index) {
    requireKeyOf(list, rest);
    const Cell element = machine_.cells(rest)[0];
    const ValueId argument = follow(field(list, -kListTag), element);
    // The builtin passes on no reference, unless to an unbound variable.
    if (!value(argument).dereferenced) requireLike(argument, machine_.deref(element));
    store(onHeap(kH, state_.pushed + index * kCellBytes), argument);
    list = follow(field(list, kCellBytes - kListTag), machine_.cells(rest)[1]);
    rest = machine_.argument(rest, 1);
    touched_ = setOf(atom) | setOf(list);
    pinned_ = 0;
  }
  requireKeyOf(list, kNil);
  if (arity == 0) return define(at_->a, atom);
  const Gp cell = hold(atom);
  const ValueId term = onHeapAt(state_.pushed + kStructureTag);
  a_.lea(rax, ptr(cell, -kAtomTag));
  a_.shl(rax, 32 - 3);
  a_.or_(rax, Cell::functor(Atom{0}, arity).bits);
  a_.mov(nextCell(), rax);
  state_.pushed = static_cast<std::int16_t>(state_.pushed + arity * kCellBytes);
  define(at_->a, term);
}

ORRERY_EMITTER(Inline) {
  const Builtin* row = at_->k.builtin;
  if (row->failingShortcut == nullptr) return callOut();
  store(ORRERY_MEMBER(rsp, NativeFrame, registers), operand(at_->a));
  callKeepingState(std::bit_cast<const void*>(&takeShortcut), row);
  a_.test(al, al);
  slowIf(Condition::kZero);
  // The call that is being traced is left to the emulator.
  touched_ = 0;
  keepOnly(0);
  endForNow(machine_.stubs.fail);
}

}  // namespace orrery::native
