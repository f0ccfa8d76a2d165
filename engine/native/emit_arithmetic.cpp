// The arithmetic instructions. A small integer n is the cell 8n + 7, so most work on cells as they
// are. An instruction gets code for floats only if the emulator has seen it meet one.
#include <bit>

#include "engine/native/emitter.hpp"

namespace orrery::native {

/// The register, holding a small integer; anything else goes to the emulator.
Gp Emitter::integer(int index, Gp scratch) {
  const Gp value = use(index, scratch);
  if (fact(index).is(types::kSmall)) return value;
  const Label again = here();
  testTag(value, Tag::Integer);
  a_.jnz(fact(index).dereferenced ? emulator() : outOfLine([=, this] {
    a_.test(value.r8(), Cell::kTagMask);
    a_.jnz(emulator());
    a_.mov(rax, value);
    a_.mov(value, onHeap(value));
    if (index >= std::ssize(kX)) a_.mov(machineRegister(index), value);
    a_.cmp(rax, value);
    a_.jne(again);
    leave();
  }));
  fact(index) = Fact::of(types::kSmall);
  return value;
}

/// For a dereferenced register.
void Emitter::loadFloat(int index, Xmm value, Gp scratch) {
  const Gp number = use(index, scratch);
  const auto convert = [=, this] {
    // Only integers that convert exactly.
    a_.mov(rax, number);
    a_.sar(rax, 3 + 53);
    a_.inc(rax);
    a_.cmp(rax, 1);
    a_.ja(emulator());
    a_.mov(rax, number);
    a_.sar(rax, 3);
    a_.xorps(value, value);
    a_.cvtsi2sd(value, rax);
  };
  if (fact(index).is(types::kSmall)) return convert();
  const Label done = a_.newLabel();
  if (!fact(index).is(types::kFloat)) {
    testTag(number, Tag::Box);
    a_.jnz(outOfLine([=, this] {
      testTag(number, Tag::Integer);
      a_.jnz(emulator());
      convert();
      a_.jmp(done);
    }));
    a_.cmp(onHeap(number, -kBoxTag), kFloatHeader.bits);
    a_.jne(emulator());
  }
  a_.movsd(value, onHeap(number, std::int64_t{sizeof(Cell)} - kBoxTag));
  a_.bind(done);
}

/// Puts xmm0 on the heap, and its cell in rax.
void Emitter::boxFloat() {
  a_.movq(rax, xmm0);
  a_.shr(rax, 52);
  a_.not_(eax);
  a_.test(eax, 0x7FF);  // infinite, or not a number
  a_.jz(emulator());
  a_.cmp(kH, ORRERY_MACHINE(heapLimit));
  a_.jae(emulator());
  a_.mov(onHeap(kH), kFloatHeader.bits);
  a_.movsd(onHeap(kH, sizeof(Cell)), xmm0);
  a_.lea(rax, ptr(kH, kBoxTag));
  a_.add(kH, 2 * sizeof(Cell));
}

/// `compute` leaves the result in rax. The operands may be in rdx and rcx.
void Emitter::onIntegers(const std::function<void(Gp, Gp)>& compute) {
  const Gp left = integer(at_->b, rdx);
  compute(left, integer(at_->c, rcx));
  define(at_->a, rax, Fact::of(types::kSmall));
}

/// `inexact` works on xmm0 and xmm1, into xmm0.
void Emitter::onNumbers(const std::function<void(Gp, Gp)>& exact,
                        const std::function<void()>& inexact) {
  if (!at_->hasMetFloat()) return onIntegers(exact);
  const Gp left = deref(at_->b, rdx);
  const Gp right = deref(at_->c, rcx);
  const bool mayBeExact = fact(at_->b).mayBe(types::kSmall) && fact(at_->c).mayBe(types::kSmall);
  const Label done = a_.newLabel();
  if (mayBeExact) {
    a_.mov(eax, left.r32());
    a_.and_(eax, right.r32());
    testTag(rax, Tag::Integer);
    a_.jz(outOfLine([=, this] {
      exact(left, right);
      a_.jmp(done);
    }));
  }
  loadFloat(at_->b, xmm0, rdx);
  loadFloat(at_->c, xmm1, rcx);
  inexact();
  boxFloat();
  a_.bind(done);
  define(at_->a, rax, Fact::of(types::kFloat | (mayBeExact ? types::kSmall : 0)));
}

ORRERY_EMITTER(Evaluate) {
  const Gp term = deref(at_->b, rdx);
  const Label number = a_.newLabel();
  testTag(term, Tag::Integer);
  a_.jz(number);
  testTag(term, Tag::Box);
  a_.jnz(emulator());
  a_.bind(number);
  define(at_->a, term, Fact::of(types::kNumber));
}

ORRERY_EMITTER(AddConstant) {
  const auto exact = [this](Gp left) {
    a_.mov(rax, at_->k.number - kIntegerTag);
    a_.add(rax, left);
    a_.jo(emulator());
  };
  if (!at_->hasMetFloat()) {
    exact(integer(at_->b, rdx));
    return define(at_->a, rax, Fact::of(types::kSmall));
  }
  const Gp left = deref(at_->b, rdx);
  const Label done = a_.newLabel();
  testTag(left, Tag::Integer);
  a_.jz(outOfLine([=, this] {
    exact(left);
    a_.jmp(done);
  }));
  loadFloat(at_->b, xmm0, rdx);
  a_.mov(rax, std::bit_cast<std::uint64_t>(static_cast<double>(at_->k.cell.asInteger())));
  a_.movq(xmm1, rax);
  a_.addsd(xmm0, xmm1);
  boxFloat();
  a_.bind(done);
  define(at_->a, rax, Fact::of(types::kFloat | types::kSmall));
}

ORRERY_EMITTER(Add) {
  const auto exact = [this](Gp left, Gp right) {
    a_.lea(rax, ptr(left, -kIntegerTag));
    a_.add(rax, right);
    a_.jo(emulator());
  };
  onNumbers(exact, [this] { a_.addsd(xmm0, xmm1); });
}

ORRERY_EMITTER(Subtract) {
  const auto exact = [this](Gp left, Gp right) {
    a_.mov(rax, left);
    a_.sub(rax, right);
    a_.jo(emulator());
    a_.or_(rax, kIntegerTag);
  };
  onNumbers(exact, [this] { a_.subsd(xmm0, xmm1); });
}

ORRERY_EMITTER(Multiply) {
  const auto exact = [this](Gp left, Gp right) {
    a_.lea(rdx, ptr(left, -kIntegerTag));
    a_.mov(rax, right);
    a_.sar(rax, 3);
    a_.imul(rax, rdx);
    a_.jo(emulator());
    a_.or_(rax, kIntegerTag);
  };
  onNumbers(exact, [this] { a_.mulsd(xmm0, xmm1); });
}

ORRERY_EMITTER(Divide) {
  deref(at_->b, rdx);
  deref(at_->c, rcx);
  loadFloat(at_->b, xmm0, rdx);
  loadFloat(at_->c, xmm1, rcx);
  a_.divsd(xmm0, xmm1);
  boxFloat();
  define(at_->a, rax, Fact::of(types::kFloat));
}

/// By a positive divisor, whose value is left in rcx. The quotient is in rax, the remainder in rdx.
void Emitter::divide(Gp left, Gp right) {
  a_.mov(rax, left);
  a_.mov(rcx, right);
  a_.sar(rax, 3);
  a_.sar(rcx, 3);
  a_.test(rcx, rcx);
  a_.jle(emulator());
  a_.cqo();
  a_.idiv(rcx);
}

ORRERY_EMITTER(Quotient) {
  onIntegers([this](Gp left, Gp right) {
    divide(left, right);
    a_.lea(rax, ptr(kIntegerTag, rax, 3));
  });
}

ORRERY_EMITTER(Remainder) {
  onIntegers([this](Gp left, Gp right) {
    divide(left, right);
    a_.lea(rax, ptr(kIntegerTag, rdx, 3));
  });
}

ORRERY_EMITTER(Modulo) {
  const Cell modulus = fact(at_->c).constant;
  onIntegers([=, this](Gp left, Gp right) {
    if (modulus.isSmallInteger() && modulus.asInteger() > 0 &&
        std::has_single_bit(static_cast<std::uint64_t>(modulus.asInteger()))) {
      a_.mov(rax, Cell::integer(modulus.asInteger() - 1).bits);
      a_.and_(rax, left);
      return;
    }
    divide(left, right);
    a_.add(rcx, rdx);
    a_.test(rdx, rdx);
    a_.cmovs(rdx, rcx);
    a_.lea(rax, ptr(kIntegerTag, rdx, 3));
  });
}

ORRERY_EMITTER(BitAnd) {
  onIntegers([this](Gp left, Gp right) {
    a_.mov(rax, left);
    a_.and_(rax, right);
  });
}

ORRERY_EMITTER(BitOr) {
  onIntegers([this](Gp left, Gp right) {
    a_.mov(rax, left);
    a_.or_(rax, right);
  });
}

ORRERY_EMITTER(BitXor) {
  onIntegers([this](Gp left, Gp right) {
    a_.lea(rax, ptr(left, -kIntegerTag));
    a_.xor_(rax, right);
  });
}

void Emitter::shiftCount(Gp right) {
  a_.mov(rcx, right);
  a_.sar(rcx, 3);
  a_.cmp(rcx, 60);
  a_.ja(emulator());
}

ORRERY_EMITTER(ShiftLeft) {
  onIntegers([this](Gp left, Gp right) {
    shiftCount(right);
    a_.lea(rdx, ptr(left, -kIntegerTag));
    a_.mov(eax, 1);
    a_.shl(rax, cl);
    a_.imul(rax, rdx);
    a_.jo(emulator());
    a_.or_(rax, kIntegerTag);
  });
}

ORRERY_EMITTER(ShiftRight) {
  onIntegers([this](Gp left, Gp right) {
    shiftCount(right);
    a_.mov(rax, left);
    a_.sar(rax, cl);
    a_.or_(rax, kIntegerTag);
  });
}

ORRERY_EMITTER(Minimum) {
  onIntegers([this](Gp left, Gp right) {
    a_.mov(rax, left);
    a_.cmp(rax, right);
    a_.cmovg(rax, right);
  });
}

ORRERY_EMITTER(Maximum) {
  onIntegers([this](Gp left, Gp right) {
    a_.mov(rax, left);
    a_.cmp(rax, right);
    a_.cmovl(rax, right);
  });
}

ORRERY_EMITTER(Negate) {
  const auto exact = [this](Gp value, Gp /*same*/) {
    a_.mov(eax, 2 * kIntegerTag);
    a_.sub(rax, value);
    a_.jo(emulator());
  };
  onNumbers(exact, [this] {
    a_.movq(rax, xmm0);
    a_.btc(rax, 63);
    a_.movq(xmm0, rax);
  });
}

ORRERY_EMITTER(Absolute) {
  const auto exact = [this](Gp value, Gp /*same*/) {
    a_.mov(eax, 2 * kIntegerTag);
    a_.sub(rax, value);
    a_.jo(emulator());
    a_.cmovs(rax, value);
  };
  onNumbers(exact, [this] {
    a_.psllq(xmm0, 1);
    a_.psrlq(xmm0, 1);
  });
}

ORRERY_EMITTER(BitNot) {
  onIntegers([this](Gp value, Gp /*same*/) {
    a_.mov(rax, value);
    a_.xor_(rax, ~kIntegerTag);
  });
}

ORRERY_EMITTER(SquareRoot) {
  deref(at_->b, rdx);
  loadFloat(at_->b, xmm0, rdx);
  a_.sqrtsd(xmm0, xmm0);
  boxFloat();
  define(at_->a, rax, Fact::of(types::kFloat));
}

ORRERY_EMITTER(Apply) { callOut(); }

/// After a comparison. Floats set the flags as unsigned numbers do.
void Emitter::jumpUnless(unsigned accepted, bool onFloats) {
  using enum asmjit::x86::CondCode;
  constexpr std::array kSigned = {kO, kL, kE, kLE, kG, kNE, kGE};
  constexpr std::array kUnsigned = {kO, kC, kE, kBE, kA, kNE, kAE};
  a_.j(negateCond((onFloats ? kUnsigned : kSigned).at(accepted)), toward(at_->target));
}

void Emitter::compareFloats(const std::function<void()>& loadRight) {
  loadFloat(at_->a, xmm0, rdx);
  loadRight();
  a_.ucomisd(xmm0, xmm1);
  a_.jp(emulator());
  jumpUnless(at_->c, true);
}

ORRERY_EMITTER(IfCompare) {
  if (at_->hasMetFloat()) {
    deref(at_->a, rdx);
    deref(at_->b, rcx);
    return compareFloats([this] { loadFloat(at_->b, xmm1, rcx); });
  }
  const Gp left = integer(at_->a, rdx);
  a_.cmp(left, integer(at_->b, rcx));
  jumpUnless(at_->c, false);
}

ORRERY_EMITTER(IfCompareWith) {
  const auto constant = static_cast<double>(at_->k.cell.asInteger());
  if (at_->hasMetFloat() && static_cast<std::int64_t>(constant) == at_->k.cell.asInteger()) {
    deref(at_->a, rdx);
    return compareFloats([=, this] {
      a_.mov(rax, std::bit_cast<std::uint64_t>(constant));
      a_.movq(xmm1, rax);
    });
  }
  compare(integer(at_->a, rdx), at_->k.cell.bits);
  jumpUnless(at_->c, false);
}

}  // namespace orrery::native
