// The way into and out of native code, and the other fragments that all of it shares.
#include "engine/machine/native_compiler.hpp"

#include <exception>

#include "engine/native/emitter.hpp"

namespace orrery {
namespace native {
namespace {

// No exception can unwind through native code. The emulator tries again, and lets it pass.

int unifyTerms(Machine* machine, Cell left, Cell right) noexcept try {
  return machine->unify(left, right) ? 0 : 1;
} catch (const std::bad_alloc&) {
  return Fragments::kTrouble;
}

int compareTerms(Machine* machine, Cell left, Cell right) noexcept try {
  return static_cast<int>(relations::between(machine->compare(left, right), 0));
} catch (const std::bad_alloc&) {
  return Fragments::kTrouble;
}

/// Whether `step` has a case for the instruction.
bool canStep(Opcode opcode) {
  using enum Opcode;
  return opcode == Inline || opcode == Apply || opcode == Qualify || opcode == Scan ||
         opcode == Rescan || opcode == Foreign || opcode == MetaCall;
}

/// Runs the instruction at P, and the return or failure after it. Returns false if the emulator
/// must go on from P, or if there is an exception to throw.
bool step(Machine* machine, std::exception_ptr* thrown) noexcept try {
  machine->native->noteLeft();
  const Instruction*& P = machine->P;
  switch (P->opcode) {
    case Opcode::Inline: machine->inlineBuiltin(); break;
    case Opcode::Apply: machine->apply(); break;
    case Opcode::Qualify: machine->qualify(*P->k.predicate); break;
    case Opcode::Scan: machine->callThroughTable(); break;
    case Opcode::Rescan: machine->rescan(); break;
    case Opcode::Foreign:
      if (!machine->callForeign()) return false;
      break;
    default:
      check(P->opcode == Opcode::MetaCall, "native code calls out for an unknown instruction");
      if (machine->fuel.gauge <= 0) return false;
      P = machine->metaCall()->entry;
      --machine->fuel.gauge;
      return true;
  }
  if (P->opcode == Opcode::Proceed && machine->fuel.gauge >= 0) {
    P = machine->CP;
  } else if (P->opcode == Opcode::Fail && machine->B->previous > machine->fence) {
    P = machine->B->alternative;
  }
  return true;
} catch (...) {
  *thrown = std::current_exception();
  return false;
}

constexpr std::array<Gp, 6> kCalleeSaved = {rbx, rbp, r12, r13, r14, r15};

template <class Move>
void forEachCached(Move move) {
  move(kH, ORRERY_MACHINE(H));
  move(kE, ORRERY_MACHINE(E));
  move(kB, ORRERY_MACHINE(B));
  for (std::size_t index = 0; index < kX.size(); ++index) move(kX[index], machineRegister(index));
}

void resume(Assembler& a) {
  a.mov(kHeap, ORRERY_MACHINE(heap));
  forEachCached([&](const Gp& cache, const Memory& home) { a.mov(cache, home); });
  a.mov(rax, ORRERY_MACHINE(P));
  a.jmp(ORRERY_MEMBER(rax, Instruction, native));
}

void suspend(Assembler& a) {
  a.mov(ORRERY_MACHINE(P), rax);
  forEachCached([&](const Gp& cache, const Memory& home) { a.mov(home, cache); });
}

void returnToEmulator(Assembler& a) {
  a.pop(rax);
  for (std::size_t index = kCalleeSaved.size(); index-- != 0;) a.pop(kCalleeSaved[index]);
  a.ret();
}

/// Native code runs with the stack aligned, and the place for an exception on top of it.
void emitEnter(Assembler& a) {
  for (const Gp& saved : kCalleeSaved) a.push(saved);
  a.push(rsi);
  a.mov(kMachine, rdi);
  resume(a);
}

void emitExit(Assembler& a) {
  suspend(a);
  returnToEmulator(a);
}

/// Most failures at the fence are one more step of the same generator.
void emitFence(Assembler& a, const Instruction* failure) {
  const Label other = a.newLabel();
  a.cmp(rax, ORRERY_MACHINE(counter.level));
  a.jne(other);
  a.mov(rax, ORRERY_MEMBER(kB, Choice, alternative));
  a.cmp(rax, ORRERY_MACHINE(counter.alternative));
  a.jne(other);
  countSteps(a, 1, other);
  a.jmp(ORRERY_MEMBER(rax, Instruction, native));
  a.bind(other);
  a.mov(rax, failure);
  emitExit(a);
}

void emitCallOut(Assembler& a) {
  const Label stopped = a.newLabel();
  suspend(a);
  a.mov(rdi, kMachine);
  a.mov(rsi, qword_ptr(rsp));
  a.call(step);
  a.test(al, al);
  a.jz(stopped);
  resume(a);
  a.bind(stopped);
  returnToEmulator(a);
}

void emitCall(Assembler& a, int (*function)(Machine*, Cell, Cell)) {
  // rbp would survive the call; saving it too keeps the stack aligned.
  const std::span clobbered(kX);
  for (const Gp& saved : clobbered) a.push(saved);
  a.mov(rdi, kMachine);
  a.mov(rsi, rdx);
  a.mov(rdx, rcx);
  a.call(function);
  for (auto saved = clobbered.rbegin(); saved != clobbered.rend(); ++saved) a.pop(*saved);
  a.ret();
}

class X86Compiler final : public NativeCompiler {
 public:
  explicit X86Compiler(Statistics& statistics) : statistics_(statistics) {
    CodeSpace::Draft draft(space_);
    Assembler& a = draft.assembler;
    const auto fragment = [&](auto emit, auto... arguments) {
      const Label label = a.newLabel();
      draft.alignLoop();
      a.bind(label);
      emit(a, arguments...);
      return label;
    };
    fragment(emitEnter);
    const Label leave = fragment(emitExit);
    const Label fence = fragment(emitFence, &failure_);
    const Label stepping = fragment(emitCallOut);
    const Label anyUnify = fragment(emitCall, unifyTerms);
    const Label anyCompare = fragment(emitCall, compareTerms);
    const Label unify = fragment(emitPairWalk, PairWalk::Unify, anyUnify);
    const Label identical = fragment(emitPairWalk, PairWalk::Identical, anyCompare);
    const Label compare = fragment(emitPairWalk, PairWalk::Compare, anyCompare);
    std::vector<Label> metaCalls;
    for (int arguments = 1; arguments <= kMostMetaCallArguments; ++arguments) {
      metaCalls.push_back(fragment(emitMetaCall, arguments, stepping));
    }
    sharedCode_ = draft.finish();
    if (!sharedCode_) return;
    fragments_ = {draft.addressOf(leave), draft.addressOf(fence),     draft.addressOf(stepping),
                  draft.addressOf(unify), draft.addressOf(identical), draft.addressOf(compare)};
    for (const Label& label : metaCalls) metaCalls_.push_back(draft.addressOf(label));
    enter_ = reinterpret_cast<Enter>(sharedCode_.get());
    exit = fragments_.exit;
    failure_.opcode = Opcode::Fail;
  }

  void run(Machine& machine) override {
    std::exception_ptr thrown;
    enter_(&machine, &thrown);
    noteLeft();
    if (thrown) std::rethrow_exception(thrown);
  }

  const void* sharedCodeFor(const Instruction& instruction) const override {
    const Opcode opcode = instruction.opcode;
    if (opcode == Opcode::MetaCall && instruction.a <= metaCalls_.size()) {
      return metaCalls_[instruction.a - 1];
    }
    return infoOf(opcode).isStub() && canStep(opcode) ? fragments_.callOut : exit;
  }

  NativeEntries compile(Code& code) override {
    Emitter emitter(space_, fragments_, code);
    code.native = emitter.run();
    if (!code.native) return {};
    ++statistics_.nativePredicates;
    return emitter.entries();
  }

 private:
  using Enter = void (*)(Machine*, std::exception_ptr*);

  Enter enter_ = nullptr;
  Statistics& statistics_;
  CodeSpace space_;
  std::shared_ptr<void> sharedCode_;
  Fragments fragments_{};
  std::vector<const void*> metaCalls_;
  Instruction failure_;
};

}  // namespace
}  // namespace native

std::unique_ptr<NativeCompiler> NativeCompiler::make(Statistics& statistics) {
  auto compiler = std::make_unique<native::X86Compiler>(statistics);
  return compiler->exit != nullptr ? std::move(compiler) : nullptr;
}

}  // namespace orrery
