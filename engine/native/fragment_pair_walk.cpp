// Unification and comparison of compounds, without leaving native code.
#include "engine/native/fragments.hpp"

namespace orrery::native {
namespace {

/// Bounds the depth of the processor's stack, and ends a walk over cyclic terms.
constexpr int kMostCompounds = 512;

constexpr Gp kLeft = rdx;
constexpr Gp kRight = rcx;
/// The arguments that remain of the present pair. Those of outer pairs are on the stack.
constexpr Gp kNextLeft = rsi;
constexpr Gp kNextRight = rdi;
constexpr Gp kCount = r8;
constexpr Gp kBudget = r9;
constexpr Gp kStackBase = r10;
constexpr std::array kBorrowed = {kNextLeft, kNextRight, kCount, kBudget, kStackBase};

class PairWalker {
 public:
  PairWalker(Assembler& assembler, PairWalk walk, Label general)
      : a_(assembler), walk_(walk), general_(general) {}

  void emit() {
    start();
    descend();
    nextArguments();
    variables();
    leaves();
    a_.bind(giveUp_);
    a_.movq(kLeft, xmm0);
    a_.movq(kRight, xmm1);
    restore();
    a_.jmp(general_);
  }

 private:
  void start() {
    if (walk_ == PairWalk::Compare) requireCompound(general_);
    for (const Gp& borrowed : kBorrowed) a_.push(borrowed);
    a_.movq(xmm0, kLeft);
    a_.movq(xmm1, kRight);
    a_.mov(kStackBase, rsp);
    a_.mov(kBudget.r32(), kMostCompounds);
    a_.xor_(kCount.r32(), kCount.r32());
  }

  void restore() {
    a_.mov(rsp, kStackBase);
    giveBack();
  }

  void giveBack() {
    for (std::size_t index = kBorrowed.size(); index-- != 0;) a_.pop(kBorrowed[index]);
  }

  void requireCompound(Label otherwise) {
    a_.lea(eax, ptr(kLeft, -kListTag));
    a_.test(al, kKindBits);
    a_.jnz(otherwise);
  }

  /// The terms are dereferenced, and not the same cell.
  void descend() {
    const Label noneWaiting = a_.newLabel();
    a_.bind(descend_);
    a_.mov(eax, kLeft.r32());
    a_.xor_(eax, kRight.r32());
    a_.test(al, Cell::kTagMask);
    a_.jnz(differ_);
    requireCompound(leaf_);
    a_.dec(kBudget.r32());
    a_.js(giveUp_);
    a_.test(kCount.r32(), kCount.r32());
    a_.jz(noneWaiting);
    for (const Gp& waiting : {kNextLeft, kNextRight, kCount}) a_.push(waiting);
    a_.bind(noneWaiting);
    a_.lea(kNextLeft, onHeap(kLeft, -kListTag));
    a_.lea(kNextRight, onHeap(kRight, -kListTag));
    a_.mov(kCount.r32(), 2);
    a_.test(kLeft.r8(), kStructureTag - kListTag);
    a_.jz(arguments_);
    a_.mov(kCount, onHeap(kLeft, -kStructureTag));
    a_.cmp(kCount, onHeap(kRight, -kStructureTag));
    a_.jne(differ_);
    a_.shr(kCount.r32(), 4);
    for (const Gp& next : {kNextLeft, kNextRight}) {
      a_.add(next, sizeof(Cell) - (kStructureTag - kListTag));
    }
  }

  void nextArguments() {
    const Label outer = a_.newLabel();
    a_.bind(arguments_);
    a_.mov(kLeft, qword_ptr(kNextLeft));
    a_.mov(kRight, qword_ptr(kNextRight));
    a_.add(kNextLeft, sizeof(Cell));
    a_.add(kNextRight, sizeof(Cell));
    a_.dec(kCount.r32());
    a_.test(kLeft.r8(), kKindBits);
    a_.jz(followLeft_);
    a_.bind(leftBound_);
    a_.test(kRight.r8(), kKindBits);
    a_.jz(followRight_);
    a_.bind(dereferenced_);
    a_.cmp(kLeft, kRight);
    a_.jne(descend_);
    a_.bind(agree_);
    a_.test(kCount.r32(), kCount.r32());
    a_.jnz(arguments_);
    a_.cmp(rsp, kStackBase);
    a_.jne(outer);
    a_.mov(eax, walk_ == PairWalk::Unify ? 0 : relations::kEqual);
    giveBack();
    a_.ret();
    a_.bind(outer);
    for (const Gp& waiting : {kCount, kNextRight, kNextLeft}) a_.pop(waiting);
    a_.jmp(arguments_);
  }

  /// From a variable: jumps to `bound` with its value, or goes on if it is unbound.
  void follow(Label start, Gp term, Label bound) {
    const Label unbound = a_.newLabel();
    a_.bind(start);
    a_.test(term.r8(), kAttributedTag);
    a_.jnz(giveUp_);
    a_.mov(rax, onHeap(term));
    a_.cmp(rax, term);
    a_.je(unbound);
    a_.mov(term, rax);
    a_.test(al, kKindBits);
    a_.jnz(bound);
    a_.jmp(start);
    a_.bind(unbound);
  }

  void variables() {
    follow(followLeft_, kLeft, leftBound_);
    if (walk_ != PairWalk::Unify) {
      a_.jmp(leftBound_);
      follow(followRight_, kRight, dereferenced_);
      a_.jmp(dereferenced_);
      return;
    }
    // Of two variables the younger is bound.
    const Label bindLeft = a_.newLabel();
    const Label bindRight = a_.newLabel();
    a_.test(kRight.r8(), kKindBits);
    a_.jnz(bindLeft);
    follow(a_.newLabel(), kRight, bindLeft);
    a_.cmp(kLeft, kRight);
    a_.je(agree_);
    a_.jb(bindRight);
    a_.bind(bindLeft);
    bindAndGoOn(kLeft, kRight);
    follow(followRight_, kRight, dereferenced_);
    a_.bind(bindRight);
    bindAndGoOn(kRight, kLeft);
  }

  void bindAndGoOn(Gp variable, Gp value) {
    emitBinding(a_, variable, value);
    a_.test(kCount.r32(), kCount.r32());
    a_.jnz(arguments_);
    a_.jmp(agree_);
  }

  /// Two cells of one tag that are not compounds; and then, terms that are known to differ.
  void leaves() {
    a_.bind(leaf_);
    emitTagTest(a_, kLeft, Tag::Box);
    a_.jnz(differ_);
    for (const Gp& box : {kLeft, kRight}) {
      a_.cmp(onHeap(box, -kBoxTag), kFloatHeader.bits);
      a_.jne(giveUp_);
    }
    a_.mov(rax, onHeap(kLeft, sizeof(Cell) - kBoxTag));
    a_.cmp(rax, onHeap(kRight, sizeof(Cell) - kBoxTag));
    a_.je(agree_);

    a_.bind(differ_);
    restore();
    a_.mov(eax, walk_ == PairWalk::Unify ? 1 : relations::kLess);
    if (walk_ == PairWalk::Compare) orderLeaves();
    a_.ret();
  }

  void orderLeaves() {
    for (const Gp& term : {kLeft, kRight}) {
      emitTagTest(a_, term, Tag::Integer);
      a_.jnz(general_);
    }
    a_.cmp(kLeft, kRight);
    a_.mov(eax, relations::kLess);
    a_.mov(ecx, relations::kGreater);
    a_.cmovg(eax, ecx);
  }

  Assembler& a_;
  PairWalk walk_;
  Label general_;
  Label descend_ = a_.newLabel();
  Label arguments_ = a_.newLabel();
  Label followLeft_ = a_.newLabel();
  Label followRight_ = a_.newLabel();
  Label leftBound_ = a_.newLabel();
  Label dereferenced_ = a_.newLabel();
  Label agree_ = a_.newLabel();
  Label leaf_ = a_.newLabel();
  Label differ_ = a_.newLabel();
  Label giveUp_ = a_.newLabel();
};

}  // namespace

void emitPairWalk(Assembler& a, PairWalk walk, Label general) {
  PairWalker(a, walk, general).emit();
}

}  // namespace orrery::native
