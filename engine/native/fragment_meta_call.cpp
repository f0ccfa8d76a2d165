// call/N, for closures that Machine::metaCall has put in its cache.
#include "engine/native/fragments.hpp"

namespace orrery::native {
namespace {

constexpr int kMostClosureArguments = 8;

constexpr Gp kGoal = rdx;
constexpr Gp kModule = rcx;
constexpr Gp kFunctor = kX.back();

void requireTag(Assembler& a, Gp term, Tag tag, Label otherwise) {
  emitTagTest(a, term, tag);
  a.jnz(otherwise);
}

/// Follows references to a term that is bound, attributed or unbound. Uses rax.
void emitDereference(Assembler& a, Gp term) {
  const Label done = a.newLabel();
  a.test(term.r8(), Cell::kTagMask);
  a.short_().jnz(done);
  emitReferenceLoop(a, term, a.newLabel(), done);
  a.bind(done);
}

/// From a term in kGoal, to the goal inside its qualifiers, its functor, and its module.
void findClosure(Assembler& a, Label slow) {
  const Label notStructure = a.newLabel();
  const Label done = a.newLabel();
  const auto findFunctor = [&] {
    emitDereference(a, kGoal);
    requireTag(a, kGoal, Tag::Structure, notStructure);
    a.mov(kFunctor, onHeap(kGoal, -kStructureTag));
  };
  findFunctor();
  a.mov(rax, Cell::functor(":"_atom, 2).bits);
  a.cmp(rax, kFunctor);
  a.jne(done);
  a.mov(kModule, onHeap(kGoal, sizeof(Cell) - kStructureTag));
  a.mov(kGoal, onHeap(kGoal, 2 * sizeof(Cell) - kStructureTag));
  emitDereference(a, kModule);
  requireTag(a, kModule, Tag::Atom, slow);
  findFunctor();  // a second qualifier is in no cache
  a.jmp(done);

  a.bind(notStructure);
  requireTag(a, kGoal, Tag::Atom, slow);
  a.lea(kFunctor, ptr(kGoal, -kAtomTag));
  a.shl(kFunctor, 32 - 3);
  a.or_(kFunctor, kHeaderTag);
  a.bind(done);
}

/// As ClosureCache::entryFor. Leaves the predicate in kModule.
void findCallee(Assembler& a, int extra, Label slow) {
  using Entry = ClosureCache::Entry;
  a.shl(kModule, ClosureCache::kExtraBits);
  a.or_(kModule, extra);
  a.mov(rax, kFunctor);
  a.shr(rax, 32);
  a.add(eax, kFunctor.r32());
  a.add(eax, kModule.r32());
  a.imul(eax, eax, static_cast<std::int32_t>(ClosureCache::kMultiplier));
  a.shr(eax, 32 - ClosureCache::kIndexBits);
  a.imul(eax, eax, sizeof(Entry));
  a.lea(rax, ptr(kMachine, rax, 0, offsetof(Machine, closures)));
  a.cmp(kFunctor, ORRERY_MEMBER(rax, Entry, functor));
  a.jne(slow);
  a.cmp(kModule, ORRERY_MEMBER(rax, Entry, site));
  a.jne(slow);
  a.mov(kModule, ORRERY_MEMBER(rax, Entry, callee));
}

void setRegister(Assembler& a, int index, Gp value) {
  if (index < std::ssize(kX)) {
    if (kX[index] != value) a.mov(kX[index], value);
  } else {
    a.mov(machineRegister(index), value);
  }
}

/// Puts the closure's own arguments before the extra ones, and jumps.
void callWith(Assembler& a, int own, int extra) {
  if (own == 0) {
    for (int index = 0; index < extra; ++index) setRegister(a, index, kX[index + 1]);
  } else {
    for (int index = extra; index > 0; --index) setRegister(a, own + index - 1, kX[index]);
  }
  for (int index = 0; index < own; ++index) {
    const Gp value = index < std::ssize(kX) ? kX[index] : rax;
    a.mov(value, onHeap(kGoal, (index + 1) * std::int64_t{sizeof(Cell)} - kStructureTag));
    setRegister(a, index, value);
  }
  a.dec(kFuel);
  a.mov(rax, ORRERY_MEMBER(kModule, Predicate, entry));
  emitJumpToInstruction(a);
}

}  // namespace

void emitMetaCall(Assembler& a, int arguments, Address toMachine) {
  const Label slow = a.newLabel();
  a.test(kFuel, kFuel);
  a.jle(toMachine);
  a.mov(ORRERY_MACHINE(P), rax);
  a.mov(kModule, ORRERY_MEMBER(rax, Instruction, k));
  a.mov(kGoal, kX[0]);
  findClosure(a, slow);
  findCallee(a, arguments - 1, slow);
  for (int own = 0; own <= kMostClosureArguments; ++own) {
    const Label other = a.newLabel();
    a.cmp(kFunctor.r32(), Cell::functor(Atom{0}, own).bits);
    a.jne(other);
    callWith(a, own, arguments - 1);
    a.bind(other);
  }
  a.bind(slow);
  a.mov(rax, ORRERY_MACHINE(P));
  a.jmp(toMachine);
}

}  // namespace orrery::native
