// The ways into and out of native code.
#include "engine/native/fragments.hpp"

#include "engine/native/trace_cache.hpp"

namespace orrery::native {
namespace {

constexpr std::size_t kFragmentBytes = std::size_t{64} << 10;
constexpr std::array<Gp, 6> kCalleeSaved = {rbx, rbp, r12, r13, r14, r15};
/// With the return address and the saved registers, this leaves the stack aligned.
constexpr int kFrameBytes = sizeof(NativeFrame) + kCellBytes;

/// The emulator tries again, and lets the exception pass.
template <DialectId kDialect>
int compareTerms(Machine* machine, Cell left, Cell right) noexcept try {
  if (!left.isAtom()) machine->fuel.spareQuanta = 0;
  return static_cast<int>(relations::between(machine->compare(left, right, kDialect), 0));
} catch (...) {
  return Fragments::kTrouble;
}

template <class Move>
void forEachCached(Move move) {
  move(kH, ORRERY_MACHINE(H));
  move(kE, ORRERY_MACHINE(E));
  move(kB, ORRERY_MACHINE(B));
  move(kFuel, ORRERY_MACHINE(fuel.gauge));
}

void loadCached(Assembler& a) {
  a.mov(kHeap, ORRERY_MACHINE(heap));
  forEachCached([&](const Gp& cache, const Memory& home) { a.mov(cache, home); });
}

void storeCached(Assembler& a) {
  forEachCached([&](const Gp& cache, const Memory& home) { a.mov(home, cache); });
}

void storeArguments(Assembler& a) {
  for (int index = 0; index < std::ssize(kX); ++index) a.mov(machineRegister(index), kX[index]);
}

void returnToEmulator(Assembler& a) {
  a.add(rsp, kFrameBytes);
  for (std::size_t index = kCalleeSaved.size(); index-- != 0;) a.pop(kCalleeSaved[index]);
  a.ret();
}

void emitEnter(Assembler& a) {
  for (const Gp& saved : kCalleeSaved) a.push(saved);
  a.sub(rsp, kFrameBytes);
  a.mov(ORRERY_MEMBER(rsp, NativeFrame, thrown), rsi);
  a.mov(kMachine, rdi);
  loadCached(a);
  a.mov(rax, ORRERY_MACHINE(P));
  emitResumption(a);
}

void emitToEmulator(Assembler& a) {
  a.mov(ORRERY_MACHINE(P), rax);
  storeArguments(a);
  storeCached(a);
  a.xor_(eax, eax);
  returnToEmulator(a);
}

void emitTakeExit(Assembler& a) {
  for (int index = 0; index < std::ssize(kPool); ++index) {
    a.mov(ORRERY_MEMBER(rsp, NativeFrame, registers).cloneAdjusted(index * kCellBytes),
          kPool[index]);
  }
  for (int index = 0; index < kFloatRegisters; ++index) {
    a.movsd(ORRERY_MEMBER(rsp, NativeFrame, floats).cloneAdjusted(index * kCellBytes),
            xmm(kFirstFloatRegister + index));
  }
  storeCached(a);
  a.mov(rdi, kMachine);
  a.mov(rsi, rsp);
  a.mov(rdx, rax);
  a.mov(rax, leaveTrace);
  a.call(rax);
  returnToEmulator(a);
}

void emitRefuel(Assembler& a, Address takeExit) {
  a.cmp(ORRERY_MACHINE(fuel.spareQuanta), 0);
  a.jle(takeExit);
  a.cmp(kH, ORRERY_MACHINE(quietHeapTop));
  a.jae(takeExit);
  for (const Gp& entry : {kE, kB}) {
    a.cmp(entry, ORRERY_MACHINE(stackLimit));
    a.jae(takeExit);
  }
  a.dec(ORRERY_MACHINE(fuel.spareQuanta));
  a.mov(kFuel, ORRERY_MACHINE(fuel.quantum));
  a.add(ORRERY_MACHINE(fuel.earlierCalls), kFuel);
  a.dec(kFuel);
  a.mov(rax, ORRERY_MEMBER(rax, Exit, jump));
  a.add(rax, sizeof(std::int32_t));
  a.jmp(rax);
}

/// Most failures at the fence are one more step of the same generator.
void emitFence(Assembler& a, Address toEmulator) {
  const Label other = a.newLabel();
  a.cmp(rax, ORRERY_MACHINE(counter.level));
  a.jne(other);
  a.mov(rax, ORRERY_MEMBER(kB, Choice, alternative));
  a.cmp(rax, ORRERY_MACHINE(counter.alternative));
  a.jne(other);
  a.mov(rcx, ORRERY_MACHINE(counter.steps));
  a.mov(rdx, qword_ptr(rcx));
  a.inc(rdx);
  a.cmp(rdx, ORRERY_MACHINE(counter.limit));
  a.jae(other);
  a.mov(qword_ptr(rcx), rdx);
  emitJumpToInstruction(a);
  a.bind(other);
  a.mov(rax, ORRERY_MACHINE(stubs.fail));
  a.jmp(toEmulator);
}

using Runner = const Instruction* (*)(Machine*, NativeFrame*);

/// `pushed` bytes lie between rsp and the NativeFrame. Goes on if native code is to.
void emitRunInMachine(Assembler& a, Runner run, int pushed) {
  const Label goesOn = a.newLabel();
  a.mov(ORRERY_MACHINE(P), rax);
  storeCached(a);
  a.mov(rdi, kMachine);
  a.lea(rsi, ptr(rsp, pushed));
  a.mov(rax, run);
  a.call(rax);
  a.test(rax, rax);
  a.jnz(goesOn);
  a.add(rsp, pushed);
  returnToEmulator(a);
  a.bind(goesOn);
  loadCached(a);
}

void emitCallOut(Assembler& a, Runner run) {
  a.push(rax);  // aligns the stack
  emitRunInMachine(a, run, 2 * kCellBytes);
  a.pop(rcx);
  a.ret();
}

void emitToMachine(Assembler& a, Runner run, bool hasArguments) {
  if (hasArguments) storeArguments(a);
  emitRunInMachine(a, run, 0);
  emitResumption(a);
}

/// A routine that keeps kX around `call`, which finds the machine in rdi.
template <class Call>
void emitKeepingArguments(Assembler& a, Call call) {
  for (const Gp& saved : kX) a.push(saved);
  a.push(rax);  // aligns the stack
  a.mov(rdi, kMachine);
  call();
  a.pop(rcx);
  for (auto saved = kX.rbegin(); saved != kX.rend(); ++saved) a.pop(*saved);
  a.ret();
}

template <DialectId kDialect>
void emitGeneralComparison(Assembler& a) {
  emitKeepingArguments(a, [&a] {
    a.mov(rsi, rdx);
    a.mov(rdx, rcx);
    a.mov(rax, compareTerms<kDialect>);
    a.call(rax);
  });
}

void emitLookUp(Assembler& a) {
  constexpr int kPushed = (kX.size() + 2) * kCellBytes;
  emitKeepingArguments(a, [&a] {
    a.lea(rsi, ORRERY_MEMBER(rsp, NativeFrame, registers).cloneAdjusted(kPushed));
    a.call(rcx);
  });
}

void emitTrouble(Assembler& a) {
  a.mov(eax, Fragments::kTrouble);
  a.ret();
}

}  // namespace

std::unique_ptr<Fragments> Fragments::make(const AtomTable& atoms) {
  auto all = std::make_unique<Fragments>();
  all->space = CodeSpace::make(kFragmentBytes);
  if (!all->space) return nullptr;
  CodeSpace::Draft draft(*all->space);
  const auto add = [&draft](auto emit, auto... arguments) {
    draft.alignLoop();
    const Address start = draft.here();
    emit(draft.assembler, arguments...);
    return start;
  };
  all->enter = reinterpret_cast<decltype(enter)>(const_cast<std::byte*>(add(emitEnter)));
  all->toEmulator = add(emitToEmulator);
  all->toMachine = add(emitToMachine, runInMachine<>, true);
  all->toRescan = add(emitToMachine, runInMachine<Opcode::Rescan>, false);
  const Address anyComparison = add(emitGeneralComparison<DialectId::Iso>);
  const Address takeExit = add(emitTakeExit);
  all->table = {
      .takeExit = takeExit,
      .refuel = add(emitRefuel, takeExit),
      .fence = add(emitFence, all->toEmulator),
      .callOut = add(emitCallOut, runInMachine<>),
      .callInline = add(emitCallOut, runInMachine<Opcode::Inline>),
      .callForeign = add(emitCallOut, runInMachine<Opcode::Foreign>),
      .callScan = add(emitCallOut, runInMachine<Opcode::Scan>),
      .callArithmetic = add(emitCallOut, runInMachine<Opcode::Evaluate>),
      .unify = add(emitPairWalk, PairWalk::Unify, add(emitTrouble), &atoms, DialectId::Iso),
      .identical = add(emitPairWalk, PairWalk::Identical, anyComparison, &atoms, DialectId::Iso),
      .compare = add(emitPairWalk, PairWalk::Compare, anyComparison, &atoms, DialectId::Iso),
      .compareAsSwi = add(emitPairWalk, PairWalk::Compare,
                          add(emitGeneralComparison<DialectId::Swi>), &atoms, DialectId::Swi),
      .lookUp = add(emitLookUp)};
  for (int arguments = 1; arguments <= kMostMetaCallArguments; ++arguments) {
    all->metaCalls[arguments - 1] = add(emitMetaCall, arguments, all->toMachine);
  }
  return draft.commit() ? std::move(all) : nullptr;
}

}  // namespace orrery::native
