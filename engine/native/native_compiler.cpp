// The way into and out of native code, and the other fragments that all of it shares.
#include "engine/native/native_compiler.hpp"

#include "engine/machine/runtime.hpp"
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

constexpr std::array<Gp, 6> kCalleeSaved = {rbx, rbp, r12, r13, r14, r15};

template <class Move>
void forEachCached(Move move) {
  move(kH, ORRERY_MACHINE(H));
  move(kE, ORRERY_MACHINE(E));
  move(kB, ORRERY_MACHINE(B));
  for (std::size_t index = 0; index < kX.size(); ++index) move(kX[index], machineRegister(index));
}

/// Leaves the stack 8 bytes past a multiple of 16, so that it is aligned inside a fragment.
void emitEnter(Assembler& a) {
  for (const Gp& saved : kCalleeSaved) a.push(saved);
  a.mov(kMachine, rdi);
  a.mov(kHeap, ORRERY_MACHINE(heap));
  forEachCached([&](Gp cache, Memory home) { a.mov(cache, home); });
  a.mov(rax, ORRERY_MACHINE(P));
  a.jmp(ORRERY_MEMBER(rax, Instruction, native));
}

void emitExit(Assembler& a) {
  a.mov(ORRERY_MACHINE(P), rax);
  forEachCached([&](Gp cache, Memory home) { a.mov(home, cache); });
  for (auto saved = kCalleeSaved.rbegin(); saved != kCalleeSaved.rend(); ++saved) a.pop(*saved);
  a.ret();
}

void emitCall(Assembler& a, int (*function)(Machine*, Cell, Cell)) {
  const auto clobbered = std::span(kX).first(6);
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
  explicit X86Compiler(Runtime& runtime) : runtime_(runtime) {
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
    const Label unify = fragment(emitCall, unifyTerms);
    const Label compare = fragment(emitCall, compareTerms);
    void* start = draft.finish();
    if (start == nullptr) return;
    fragments_ = {draft.addressOf(leave), draft.addressOf(unify), draft.addressOf(compare)};
    enter = reinterpret_cast<void (*)(Machine&)>(start);
    exit = fragments_.exit;
    failure_.opcode = Opcode::Fail;
  }

  void compile(Code& code) override {
    void* start = Emitter(space_, fragments_, &failure_, code).run();
    if (start == nullptr) return;
    code.native = {start, [this](void* unused) { space_.release(unused); }};
    ++runtime_.statistics.nativePredicates;
  }

 private:
  Runtime& runtime_;
  CodeSpace space_;
  Fragments fragments_{};
  Instruction failure_;
};

}  // namespace
}  // namespace native

std::shared_ptr<NativeCompiler> NativeCompiler::make(Runtime& runtime) {
  auto compiler = std::make_shared<native::X86Compiler>(runtime);
  return compiler->enter != nullptr ? compiler : nullptr;
}

}  // namespace orrery
