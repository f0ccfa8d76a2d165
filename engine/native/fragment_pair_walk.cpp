// Unification and comparison of compounds, without leaving native code.
#include "engine/native/fragments.hpp"

namespace orrery::native {
namespace {

/// A walk over more arguments than this takes long, so its machine gives up its spare quanta.
constexpr int kQuickArguments = 256;
/// These end a walk over cyclic terms, and bound the depth of the processor's stack.
constexpr int kMostArguments = 1 << 15;
constexpr int kMostStackBytes = 1 << 13;
constexpr int kMostBoxWords = 16;

constexpr Gp kLeft = rdx;
constexpr Gp kRight = rcx;
/// The arguments that remain of the present pair. Those of outer pairs are on the stack.
constexpr Gp kNextLeft = rsi;
constexpr Gp kNextRight = rdi;
constexpr Gp kCount = r8;
constexpr Gp kBudget = r9;
/// Points to the boundary for trailing.
constexpr Gp kStackBase = r10;
constexpr std::array kBorrowed = {kNextLeft, kNextRight, kCount, kBudget, kStackBase};

class PairWalker {
 public:
  PairWalker(Assembler& assembler, PairWalk walk, Address general, const AtomTable& atoms,
             DialectId dialect)
      : a_(assembler),
        walk_(walk),
        dialect_(dialect),
        general_(general),
        initials_(atoms.firstInitials()) {}

  void emit() {
    start();
    descend();
    nextArguments();
    variables();
    leaves();
    longWalk();
    a_.bind(giveUp_);
    a_.movq(kLeft, xmm0);
    a_.movq(kRight, xmm1);
    restore();
    a_.jmp(general_);
  }

 private:
  void start() {
    const Label different = a_.newLabel();
    a_.cmp(kLeft, kRight);
    a_.jne(different);
    a_.mov(eax, walk_ == PairWalk::Unify ? 0 : relations::kEqual);
    a_.ret();
    a_.bind(different);
    if (walk_ == PairWalk::Compare) requireCompound(order_);
    for (const Gp& borrowed : kBorrowed) a_.push(borrowed);
    a_.push(rax);
    a_.movq(xmm0, kLeft);
    a_.movq(xmm1, kRight);
    a_.mov(kStackBase, rsp);
    a_.mov(kBudget.r32(), kQuickArguments);
    a_.xor_(kCount.r32(), kCount.r32());
  }

  void restore() {
    a_.mov(rsp, kStackBase);
    giveBack();
  }

  void giveBack() {
    a_.pop(kCount);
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
    const Label counted = a_.newLabel();
    a_.bind(descend_);
    requireSameTag(differ_);
    requireCompound(leaf_);
    a_.test(kCount.r32(), kCount.r32());
    a_.jz(noneWaiting);
    for (const Gp& waiting : {kNextLeft, kNextRight, kCount}) a_.push(waiting);
    a_.bind(noneWaiting);
    a_.lea(kNextLeft, onHeap(kLeft, -kListTag));
    a_.lea(kNextRight, onHeap(kRight, -kListTag));
    a_.mov(kCount.r32(), 2);
    a_.test(kLeft.r8(), kStructureTag - kListTag);
    a_.jz(counted);
    a_.mov(kCount, onHeap(kLeft, -kStructureTag));
    a_.cmp(kCount, onHeap(kRight, -kStructureTag));
    a_.jne(differ_);
    a_.shr(kCount.r32(), 4);
    a_.jz(agree_);
    for (const Gp& next : {kNextLeft, kNextRight}) {
      a_.add(next, sizeof(Cell) - (kStructureTag - kListTag));
    }
    a_.bind(counted);
    a_.sub(kBudget.r32(), kCount.r32());
    a_.js(longWalk_);
  }

  void longWalk() {
    a_.bind(longWalk_);
    a_.mov(ORRERY_MACHINE(fuel.spareQuanta), 0);
    a_.cmp(kBudget.r32(), -kMostArguments);
    a_.jl(giveUp_);
    a_.lea(rax, ptr(rsp, kMostStackBytes));
    a_.cmp(rax, kStackBase);
    a_.jae(arguments_);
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

  /// From a variable: jumps to `bound` with its value, or goes on if it is unbound and plain.
  void follow(Label start, Gp term, Label bound) {
    const Label unbound = a_.newLabel();
    a_.bind(start);
    a_.mov(rax, term);
    a_.and_(rax, ~kAttributedTag);
    a_.mov(rax, onHeap(rax));
    a_.cmp(rax, term);
    a_.je(unbound);
    a_.mov(term, rax);
    a_.test(al, kKindBits);
    a_.jnz(bound);
    a_.jmp(start);
    a_.bind(unbound);
    a_.test(term.r8(), kAttributedTag);
    a_.jnz(giveUp_);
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
    a_.mov(onHeap(variable), value);
    emitTrailing(a_, variable, qword_ptr(kStackBase));
    a_.test(kCount.r32(), kCount.r32());
    a_.jnz(arguments_);
    a_.jmp(agree_);
  }

  /// Two cells of one tag that are not compounds; and then, terms that are known to differ.
  void leaves() {
    a_.bind(leaf_);
    emitTagTest(a_, kLeft, Tag::Box);
    a_.jnz(differ_);
    const Label next = a_.newLabel();
    const Label compared = a_.newLabel();
    a_.mov(rax, onHeap(kLeft, -kBoxTag));
    a_.cmp(rax, onHeap(kRight, -kBoxTag));
    a_.jne(differ_);
    a_.shr(rax, 8);  // the words
    a_.cmp(rax, kMostBoxWords);
    a_.ja(giveUp_);
    for (const Gp& borrowed : {kNextLeft, kNextRight, kCount}) a_.push(borrowed);
    a_.lea(kNextLeft, onHeap(kLeft, -kBoxTag));
    a_.lea(kNextRight, onHeap(kRight, -kBoxTag));
    a_.bind(next);
    a_.mov(kCount, qword_ptr(kNextLeft, rax, 3));
    a_.cmp(kCount, qword_ptr(kNextRight, rax, 3));
    a_.jne(compared);
    a_.dec(eax);
    a_.jnz(next);
    a_.bind(compared);
    for (const Gp& borrowed : {kCount, kNextRight, kNextLeft}) a_.pop(borrowed);
    a_.je(agree_);

    a_.bind(differ_);
    restore();
    if (walk_ == PairWalk::Compare) return orderLeaves();
    a_.mov(eax, walk_ == PairWalk::Unify ? 1 : relations::kLess);
    a_.ret();
  }

  void answer(Condition isGreater) {
    a_.mov(eax, relations::kLess);
    a_.mov(ecx, relations::kGreater);
    a_.cmov(isGreater, eax, ecx);
    a_.ret();
  }

  /// Two terms that differ at their tops.
  void orderLeaves() {
    const Label mixed = a_.newLabel();
    const Label unsignedOrder = a_.newLabel();
    const Label notIntegers = a_.newLabel();
    const Label atoms = a_.newLabel();
    a_.bind(order_);
    requireSameTag(mixed);
    emitTagTest(a_, kLeft, Tag::Integer);
    a_.jnz(notIntegers);
    a_.cmp(kLeft, kRight);
    answer(Condition::kG);

    a_.bind(notIntegers);
    emitTagTest(a_, kLeft, Tag::Atom);
    a_.jz(atoms);
    emitTagTest(a_, kLeft, Tag::Structure);
    a_.jnz(general_);
    for (const Gp& term : {kLeft, kRight}) a_.mov(term, onHeap(term, -kStructureTag));
    a_.cmp(kLeft.r32(), kRight.r32());  // the arities
    a_.jne(unsignedOrder);
    for (const Gp& functor : {kLeft, kRight}) {
      a_.shr(functor, 32);
      a_.lea(functor, ptr(kAtomTag, functor, 3));
    }
    a_.bind(atoms);
    for (const Gp& atom : {kLeft, kRight}) {
      if (traitsOf(dialect_).isNilAnAtom) break;
      a_.cmp(atom, kNil.bits);
      a_.je(general_);
    }
    compareInitials();
    a_.bind(unsignedOrder);
    answer(Condition::kA);

    // Integers, atoms and compounds are in the reverse order of their tags.
    a_.bind(mixed);
    a_.mov(eax, kLeft.r32());
    a_.and_(eax, kRight.r32());
    a_.test(al, kListTag);
    a_.jz(general_);
    a_.mov(eax, kLeft.r32());
    a_.or_(eax, kRight.r32());
    a_.test(al, kBoxTag);
    a_.jz(general_);
    for (const Gp& term : {kLeft, kRight}) a_.and_(term.r32(), Cell::kTagMask);
    a_.cmp(kRight, kLeft);
    answer(Condition::kA);
  }

  /// Of two atoms. Goes on, with the flags set, only if they differ.
  void compareInitials() {
    a_.mov(rax, kLeft);
    a_.or_(rax, kRight);
    a_.cmp(rax, initials_.count * sizeof(Cell));
    a_.jae(general_);
    // An atom's cell is eight times its index, and its tag.
    const std::size_t factor = initials_.stride / sizeof(Cell);
    a_.movq(xmm0, kLeft);
    a_.movq(xmm1, kRight);
    a_.mov(rax, reinterpret_cast<std::uintptr_t>(initials_.first) - kAtomTag * factor);
    for (const Gp& atom : {kLeft, kRight}) {
      a_.imul(atom, atom, factor);
      a_.mov(atom, qword_ptr(rax, atom));
      a_.bswap(atom);
    }
    a_.cmp(kLeft, kRight);
    a_.movq(kLeft, xmm0);
    a_.movq(kRight, xmm1);
    a_.je(general_);
  }

  void requireSameTag(Label otherwise) {
    a_.mov(eax, kLeft.r32());
    a_.xor_(eax, kRight.r32());
    a_.test(al, Cell::kTagMask);
    a_.jnz(otherwise);
  }

  Assembler& a_;
  PairWalk walk_;
  DialectId dialect_;
  Address general_;
  AtomTable::Initials initials_;
  Label descend_ = a_.newLabel();
  Label arguments_ = a_.newLabel();
  Label followLeft_ = a_.newLabel();
  Label followRight_ = a_.newLabel();
  Label leftBound_ = a_.newLabel();
  Label dereferenced_ = a_.newLabel();
  Label agree_ = a_.newLabel();
  Label leaf_ = a_.newLabel();
  Label differ_ = a_.newLabel();
  Label order_ = a_.newLabel();
  Label longWalk_ = a_.newLabel();
  Label giveUp_ = a_.newLabel();
};

}  // namespace

void emitPairWalk(Assembler& a, PairWalk walk, Address general, const AtomTable* atoms,
                  DialectId dialect) {
  PairWalker(a, walk, general, *atoms, dialect).emit();
}

}  // namespace orrery::native
