// The instructions for calls and choices.
#include "engine/native/emitter.hpp"

namespace orrery::native {

/// Into rax: where a header goes that has so many cells below it.
void Emitter::stackTop(std::size_t cells) {
  const auto below = static_cast<int>(cells * sizeof(Cell));
  a_.lea(rax, ptr(kE, int{sizeof(Frame)} + below));
  a_.lea(rcx, ptr(kB, int{sizeof(Choice)} + below));
  a_.cmp(rax, rcx);
  a_.cmovb(rax, rcx);
}

void Emitter::levelOf(Gp result, Gp entry) {
  a_.mov(result, entry);
  a_.sub(result, ORRERY_MACHINE(stack));
}

/// The one in rax.
void Emitter::jumpToInstruction() { a_.jmp(ORRERY_MEMBER(rax, Instruction, native)); }

ORRERY_EMITTER(Allocate) {
  stackTop(at_->a);
  a_.mov(rcx, rax);
  a_.sub(rcx, kE);
  a_.mov(kE, rax);
  a_.mov(ORRERY_MEMBER(kE, Frame, distance), rcx);
  a_.mov(rax, ORRERY_MACHINE(CP));
  a_.mov(ORRERY_MEMBER(kE, Frame, continuation), rax);
}

ORRERY_EMITTER(Deallocate) {
  a_.mov(rax, ORRERY_MEMBER(kE, Frame, continuation));
  a_.mov(ORRERY_MACHINE(CP), rax);
  a_.sub(kE, ORRERY_MEMBER(kE, Frame, distance));
}

ORRERY_EMITTER(Execute) {
  a_.sub(ORRERY_MACHINE(fuel.gauge), 1);
  a_.js(outOfLine([this] {
    a_.add(ORRERY_MACHINE(fuel.gauge), 1);
    leave();
  }));
  const Instruction* entry = at_->callee->entry;
  // A predicate cannot have been redefined if nothing else has run since it was entered.
  if (entry == code_.entry() && facts_.fromEntry) {
    a_.jmp(placeOf(entry).entry);
    return;
  }
  if (infoOf(entry->opcode).isStub())
    store(ORRERY_MACHINE(caller), std::bit_cast<std::uint64_t>(at_));
  a_.mov(rax, qword_ptr(std::bit_cast<std::uint64_t>(&at_->callee->entry)));
  jumpToInstruction();
}

ORRERY_EMITTER(Call) {
  store(ORRERY_MACHINE(CP), std::bit_cast<std::uint64_t>(at_ + 1));
  emit<Opcode::Execute>();
}

ORRERY_EMITTER(Proceed) {
  const bool inRax = !placeOf(at_).label.isValid() && at_[-1].opcode == Opcode::Deallocate;
  if (!inRax) a_.mov(rax, ORRERY_MACHINE(CP));
  jumpToInstruction();
}

ORRERY_EMITTER(Jump) { a_.jmp(toward(at_->target)); }
ORRERY_EMITTER(Fail) { backtrack(facts_.alternative); }
ORRERY_EMITTER(Wake) {}

ORRERY_EMITTER(Reserve) {
  a_.cmp(kH, ORRERY_MACHINE(heapLimit));
  a_.ja(emulator());
  stackTop(0);
  a_.cmp(rax, ORRERY_MACHINE(stackLimit));
  a_.ja(emulator());
}

/// While a task skips, a choice point of its generator is not made. The steps that it would give
/// are counted, and its last alternative goes on with the registers as they are. So a generator
/// runs as if it had its recursive clause alone, with no second version of its code.
void Emitter::skipChoice() {
  int steps = 1;
  const Instruction* last = at_->target;
  for (; last->opcode == Opcode::Retry; last = last->target) ++steps;
  countSteps(a_, steps, emulator());
  a_.jmp(placeOf(last).restored);
}

ORRERY_EMITTER(Try) {
  levelOf(rdx, kB);
  if (const Site& site = *at_->target->k.site; site.searches) {
    a_.cmp(rdx, ORRERY_MACHINE(counter.skipLevel));
    a_.je(isShareable(site) ? outOfLine([this] { skipChoice(); }) : emulator());
  }
  stackTop(at_->a);
  a_.mov(kB, rax);
  a_.mov(ORRERY_MEMBER(kB, Choice, previous), rdx);
  store(ORRERY_MEMBER(kB, Choice, alternative), std::bit_cast<std::uint64_t>(at_->target));
  levelOf(rcx, kE);
  a_.mov(ORRERY_MEMBER(kB, Choice, frame), rcx);
  a_.mov(rax, ORRERY_MACHINE(CP));
  a_.mov(ORRERY_MEMBER(kB, Choice, continuation), rax);
  a_.mov(ORRERY_MEMBER(kB, Choice, heapTop), kH);
  a_.mov(rax, ORRERY_MACHINE(TR));
  a_.sub(rax, ORRERY_MACHINE(trail));
  a_.mov(ORRERY_MEMBER(kB, Choice, trailTop), rax);
  for (int index = 0; index < at_->a; ++index) {
    if (at_->k.site->registers[index]) a_.mov(below(kB, index), use(index, rax));
  }
  a_.mov(ORRERY_MACHINE(HB), kH);
  facts_.alternative = at_->target;
}

void Emitter::restore() {
  const Label undone = a_.newLabel();
  a_.mov(rcx, ORRERY_MEMBER(kB, Choice, trailTop));
  a_.add(rcx, ORRERY_MACHINE(trail));
  a_.mov(rdx, ORRERY_MACHINE(TR));
  a_.cmp(rdx, rcx);
  a_.je(undone);
  const Label next = here();
  a_.mov(rax, below(rdx, 0));
  a_.test(al, Cell::kTagMask);
  a_.jnz(outOfLine([this] {
    a_.mov(ORRERY_MACHINE(TR), rdx);
    leave();
  }));
  a_.mov(onHeap(rax), rax);
  a_.sub(rdx, sizeof(Cell));
  a_.cmp(rdx, rcx);
  a_.jne(next);
  a_.mov(ORRERY_MACHINE(TR), rcx);
  a_.bind(undone);

  a_.mov(kH, ORRERY_MEMBER(kB, Choice, heapTop));
  a_.mov(kE, ORRERY_MEMBER(kB, Choice, frame));
  a_.add(kE, ORRERY_MACHINE(stack));
  a_.mov(rax, ORRERY_MEMBER(kB, Choice, continuation));
  a_.mov(ORRERY_MACHINE(CP), rax);
  for (int index = 0; index < at_->a; ++index) {
    if (!at_->k.site->registers[index]) continue;
    a_.mov(target(index, rax), below(kB, index));
    define(index, target(index, rax));
  }
}

/// Makes the choice point at the level in rax the newest.
void Emitter::setChoice() {
  a_.mov(kB, ORRERY_MACHINE(stack));
  a_.add(kB, rax);
  a_.mov(rax, ORRERY_MEMBER(kB, Choice, heapTop));
  a_.cmp(rax, ORRERY_MACHINE(copies.sharedTop));
  a_.cmovb(rax, ORRERY_MACHINE(copies.sharedTop));
  a_.mov(ORRERY_MACHINE(HB), rax);
  facts_.alternative = nullptr;
}

ORRERY_EMITTER(Retry) {
  restore();
  store(ORRERY_MEMBER(kB, Choice, alternative), std::bit_cast<std::uint64_t>(at_->target));
  facts_.alternative = at_->target;
}

ORRERY_EMITTER(Trust) {
  restore();
  a_.mov(rax, ORRERY_MEMBER(kB, Choice, previous));
  setChoice();
  if (const Label restored = placeOf(at_).restored; restored.isValid()) a_.bind(restored);
}

/// From the level in rax.
void Emitter::defineLevel() {
  a_.lea(target(at_->a, rax), ptr(kIntegerTag, rax, 3));
  define(at_->a, target(at_->a, rax), Fact::of(types::kSmall));
}

ORRERY_EMITTER(Mark) {
  levelOf(rax, kB);
  defineLevel();
}

ORRERY_EMITTER(MarkBelow) {
  a_.mov(rax, ORRERY_MEMBER(kB, Choice, previous));
  defineLevel();
}

/// To the level in rax.
void Emitter::cut() {
  a_.cmp(rax, ORRERY_MACHINE(fence));
  a_.jle(emulator());
  setChoice();
}

ORRERY_EMITTER(Cut) {
  const Label done = a_.newLabel();
  a_.mov(rax, use(at_->a, rax));
  a_.sar(rax, 3);
  a_.cmp(rax, ORRERY_MEMBER(kB, Choice, previous));
  a_.jg(done);
  cut();
  a_.bind(done);
}

ORRERY_EMITTER(Pop) {
  a_.mov(rax, ORRERY_MEMBER(kB, Choice, previous));
  cut();
}

ORRERY_EMITTER(Level) { leave(); }
ORRERY_EMITTER(SoftCut) { leave(); }

// The compiler never emits these.
ORRERY_EMITTER(Prepare) { leave(); }
ORRERY_EMITTER(Qualify) { leave(); }
ORRERY_EMITTER(Foreign) { leave(); }
ORRERY_EMITTER(MetaCall) { leave(); }
ORRERY_EMITTER(Scan) { leave(); }
ORRERY_EMITTER(Rescan) { leave(); }
ORRERY_EMITTER(Resume) { leave(); }
ORRERY_EMITTER(Stop) { leave(); }
ORRERY_EMITTER(End) { leave(); }

}  // namespace orrery::native
