// The arithmetic instructions. A small integer n is the cell 8n + 7, so most work on cells as they
// are. A float stays in a register of its own until it is stored in a term, a frame or the machine.
#include <bit>

#include "engine/native/emitter.hpp"

namespace orrery::native {
namespace {

__extension__ using Wide = unsigned __int128;

/// Larger integers would be rounded as floats, and so compare wrongly.
constexpr int kExactBits = 53;

/// Its value times eight, if that is known and fits in an instruction, negated too.
std::optional<std::int32_t> untagged(const Value& number) {
  const auto bits = static_cast<std::int64_t>(number.key.bits) - kIntegerTag;
  if (!number.isConstant() || bits < -INT32_MAX || bits > INT32_MAX) return {};
  return static_cast<std::int32_t>(bits);
}

}  // namespace

ValueId Emitter::integer(int index) {
  const ValueId id = follow(index);
  requireTypes(id, types::kSmall);
  return id;
}

bool Emitter::seesIntegers() const {
  return seen(at_->b).isSmallInteger() && seen(at_->c).isSmallInteger();
}

bool Emitter::isExactFloat(Cell number) const {
  return machine_.isFloat(number) ||
         (number.isSmallInteger() && std::abs(number.asInteger()) < std::int64_t{1} << kExactBits);
}

/// For operands that only the machine can deal with. Others may yet get code of their own.
void Emitter::callOutForNow(Fragment fragment) {
  at_->forEachRegister('i', [this](int index) {
    const Cell term = seen(index);
    if (attempts_ == 0 && term != kNil && !term.isVariable()) {
      requireTypes(follow(index), types::of(term.tag()));
    }
  });
  callOut(fragment);
}

/// The register that has the number as a float: its own, or else `scratch`.
Xmm Emitter::floating(int index, Xmm scratch) {
  const ValueId id = follow(index);
  if (value(id).isConstant()) return floating(value(id).key, scratch);
  if (seen(index).isSmallInteger()) {
    requireTypes(id, types::kSmall);
    const Gp number = hold(id);
    a_.mov(rax, number);
    a_.sar(rax, 3 + kExactBits);
    a_.inc(rax);
    a_.cmp(rax, 1);
    slowIf(Condition::kA);
    a_.mov(rax, number);
    a_.sar(rax, 3);
    a_.xorps(scratch, scratch);
    a_.cvtsi2sd(scratch, rax);
    return scratch;
  }
  requireFloat(id);
  lastUse_[id] = static_cast<std::uint16_t>(length_);
  if (value(id).isUnboxed()) return floatRegister(value(id).where);
  a_.movsd(scratch, cellAt(id, kCellBytes - kBoxTag));
  return scratch;
}

Xmm Emitter::floating(Cell constant, Xmm scratch) {
  a_.mov(rax, std::bit_cast<std::uint64_t>(static_cast<double>(constant.asInteger())));
  a_.movq(scratch, rax);
  return scratch;
}

/// From xmm0.
void Emitter::produceFloat(int index) {
  if (index < kTracked) state_.x[index] = 0;
  keepOnly(next_->notes.live);
  touched_ = pinned_ = 0;
  const int where = claimForFloat();
  const ValueId id = make({.types = types::kFloat});
  place(id, where);
  a_.movaps(floatRegister(where), xmm0);
  define(index, id);
}

void Emitter::produceInteger(const Sum& sum) {
  produce(at_->a, types::kSmall, [&](Gp result) { a_.lea(result, sum); });
  if (!step() || !machine_.X[at_->a].isSmallInteger()) diverged_ = true;
}

void Emitter::onIntegers(const std::function<Sum(ValueId, ValueId)>& compute) {
  if (!seesIntegers()) return computeInMachine();
  const ValueId left = integer(at_->b);
  const ValueId right = integer(at_->c);
  produceInteger(compute(left, right));
}

/// `compute` works on xmm0 and its argument, into xmm0.
void Emitter::onFloats(const std::function<void(Xmm)>& compute) {
  const bool hasConstant = at_->opcode == Opcode::AddConstant;
  if (!isExactFloat(seen(at_->b)) || !isExactFloat(hasConstant ? at_->k.cell : seen(at_->c))) {
    return computeInMachine();
  }
  requireRoom();
  const Xmm left = floating(at_->b, xmm0);
  const Xmm right = hasConstant        ? floating(at_->k.cell, xmm1)
                    : at_->b == at_->c ? left
                                       : floating(at_->c, xmm1);
  if (left != xmm0) a_.movaps(xmm0, left);
  compute(right);
  a_.movq(rax, xmm0);
  a_.shr(rax, 52);
  a_.not_(eax);
  a_.test(eax, 0x7FF);  // infinite, or not a number
  slowIf(Condition::kZero);
  produceFloat(at_->a);
  if (!step() || !machine_.isFloat(machine_.X[at_->a])) diverged_ = true;
}

ORRERY_EMITTER(Evaluate) {
  const Cell term = seen(at_->b);
  if (!term.isSmallInteger() && !machine_.isFloat(term)) return computeInMachine();
  const ValueId id = follow(at_->b);
  term.isBox() ? requireFloat(id) : requireTypes(id, types::kSmall);
  define(at_->a, id);
}

Emitter::Sum Emitter::add(Gp number, std::int32_t addend) {
  a_.cmp(number, -addend);  // overflows as the addition would
  slowIf(Condition::kO);
  return ptr(number, addend);
}

Emitter::Sum Emitter::add(ValueId left, ValueId right) {
  if (untagged(value(left))) std::swap(left, right);
  if (const std::optional<std::int32_t> addend = untagged(value(right))) {
    return add(hold(left), *addend);
  }
  const Gp second = hold(right);
  const Gp first = hold(left);
  a_.lea(rax, ptr(first, -kIntegerTag));
  a_.add(rax, second);
  slowIf(Condition::kO);
  return ptr(first, second, 0, -kIntegerTag);
}

ORRERY_EMITTER(AddConstant) {
  if (!seen(at_->b).isSmallInteger()) return onFloats([this](Xmm right) { a_.addsd(xmm0, right); });
  const ValueId left = integer(at_->b);
  produceInteger(add(left, constant(at_->k.cell)));
}

ORRERY_EMITTER(Add) {
  if (!seesIntegers()) return onFloats([this](Xmm right) { a_.addsd(xmm0, right); });
  onIntegers([this](ValueId left, ValueId right) { return add(left, right); });
}

ORRERY_EMITTER(Subtract) {
  if (!seesIntegers()) return onFloats([this](Xmm right) { a_.subsd(xmm0, right); });
  onIntegers([this](ValueId left, ValueId right) {
    if (const std::optional<std::int32_t> known = untagged(value(right))) {
      return add(hold(left), -*known);
    }
    const Gp second = hold(right);
    load(rax, left);
    a_.sub(rax, second);
    slowIf(Condition::kO);
    return ptr(rax, kIntegerTag);
  });
}

ORRERY_EMITTER(Multiply) {
  if (!seesIntegers()) return onFloats([this](Xmm right) { a_.mulsd(xmm0, right); });
  onIntegers([this](ValueId left, ValueId right) {
    if (untagged(value(left))) std::swap(left, right);
    const Gp first = hold(left);
    if (const std::optional<std::int32_t> factor = untagged(value(right))) {
      a_.lea(rax, ptr(first, -kIntegerTag));
      a_.imul(rax, rax, *factor / kCellBytes);
    } else {
      const Gp second = hold(right);
      const Gp times = hold(temporary());
      a_.mov(times, second);
      a_.sar(times, 3);
      a_.lea(rax, ptr(first, -kIntegerTag));
      a_.imul(rax, times);
    }
    slowIf(Condition::kO);
    return ptr(rax, kIntegerTag);
  });
}

ORRERY_EMITTER(Divide) {
  onFloats([this](Xmm right) { a_.divsd(xmm0, right); });
}

ORRERY_EMITTER(DivideExactly) {
  if (!seesIntegers()) return emit<Opcode::Divide>();
  const std::int64_t divisor = seen(at_->c).asInteger();
  const bool& prefersRationals = machine_.arithmeticRules().prefersRationals;
  if (divisor == 0 || divisor == -1 || prefersRationals) return computeInMachine();
  const bool isExact = seen(at_->b).asInteger() % divisor == 0;
  const ValueId left = integer(at_->b);
  divideInRegisters(left, integer(at_->c));
  a_.test(rdx, rdx);
  restartIf(isExact ? Condition::kNotZero : Condition::kZero);
  if (isExact) return produceInteger(ptr(kIntegerTag, rax, 3));
  a_.mov(rax, reinterpret_cast<std::uintptr_t>(&prefersRationals));
  a_.cmp(asmjit::x86::byte_ptr(rax), 0);
  restartIf(Condition::kNotZero);
  emit<Opcode::Divide>();
}

/// Leaves the quotient in rax, the remainder in rdx and the divisor in rcx, with no tags.
void Emitter::divideInRegisters(ValueId left, ValueId right) {
  pinned_ = 0;
  clobber(rdx);
  clobber(rcx);
  load(rcx, right);
  a_.sar(rcx, 3);
  // By 0, or by -1, which may overflow.
  a_.lea(rax, ptr(rcx, 1));
  a_.cmp(rax, 1);
  slowIf(Condition::kBE);
  load(rax, left);
  a_.sar(rax, 3);
  a_.cqo();
  a_.idiv(rcx);
}

/// A positive number by a constant: a shift, or a multiplication by its reciprocal (Granlund and
/// Montgomery, 1994).
Emitter::Sum Emitter::divideByConstant(ValueId left, std::int32_t divisor, bool wantsQuotient) {
  const int bits = std::bit_width(static_cast<std::uint32_t>(divisor)) - 1;
  const bool isPowerOfTwo = divisor == 1 << bits;
  pinned_ = 0;
  if (!isPowerOfTwo) clobber(rdx);
  const Gp dividend = hold(left);
  if (!isPowerOfTwo || at_->opcode != Opcode::Modulo) {
    a_.test(dividend, dividend);
    restartIf(Condition::kS);
  }
  if (isPowerOfTwo) {
    a_.mov(rax, dividend);
    wantsQuotient ? a_.sar(rax, bits) : a_.and_(rax, Cell::integer(divisor - 1).bits);
    if (wantsQuotient) a_.or_(rax, kIntegerTag);
    return ptr(rax);
  }
  a_.mov(rdx, dividend);
  a_.shr(rdx, 3);
  a_.mov(rax, static_cast<std::uint64_t>((Wide{1} << (64 + bits)) / divisor + 1));
  a_.mul(rdx);
  a_.shr(rdx, bits);
  if (wantsQuotient) return ptr(kIntegerTag, rdx, 3);
  a_.imul(rax, rdx, -divisor * kCellBytes);
  return ptr(rax, dividend);
}

void Emitter::divide(bool wantsQuotient) {
  onIntegers([=, this](ValueId left, ValueId right) {
    const std::optional<std::int32_t> known = untagged(value(right));
    if (known > 0 && seen(at_->b).asInteger() >= 0) {
      return divideByConstant(left, *known / kCellBytes, wantsQuotient);
    }
    divideInRegisters(left, right);
    if (at_->opcode == Opcode::Modulo) {
      // A remainder whose sign is not the divisor's gets the divisor added.
      a_.lea(rax, ptr(rcx, rdx));
      a_.xor_(rcx, rdx);
      a_.cmovns(rax, rdx);
      a_.test(rdx, rdx);
      a_.cmovnz(rdx, rax);
    }
    return ptr(kIntegerTag, wantsQuotient ? rax : rdx, 3);
  });
}

ORRERY_EMITTER(Quotient) { divide(true); }
ORRERY_EMITTER(Remainder) { divide(false); }
ORRERY_EMITTER(Modulo) { divide(false); }

/// `combine` works on rax, which starts as the left operand, and on the right.
void Emitter::onCells(const std::function<void(Gp)>& combine) {
  onIntegers([&](ValueId left, ValueId right) {
    const Gp second = hold(right);
    a_.mov(rax, hold(left));
    combine(second);
    return ptr(rax);
  });
}

ORRERY_EMITTER(BitAnd) {
  onCells([this](Gp right) { a_.and_(rax, right); });
}

ORRERY_EMITTER(BitOr) {
  onCells([this](Gp right) { a_.or_(rax, right); });
}

ORRERY_EMITTER(BitXor) {
  onCells([this](Gp right) {
    a_.xor_(rax, right);
    a_.or_(rax, kIntegerTag);
  });
}

ORRERY_EMITTER(BitNot) {
  onCells([this](Gp /*same*/) { a_.xor_(rax, ~kIntegerTag); });
}

ORRERY_EMITTER(Minimum) {
  onCells([this](Gp right) {
    a_.cmp(rax, right);
    a_.cmovg(rax, right);
  });
}

ORRERY_EMITTER(Maximum) {
  onCells([this](Gp right) {
    a_.cmp(rax, right);
    a_.cmovl(rax, right);
  });
}

/// Into rcx.
void Emitter::shiftCount(ValueId count) {
  pinned_ = 0;
  clobber(rcx);
  load(rcx, count);
  a_.sar(rcx, 3);
  a_.cmp(rcx, 60);
  slowIf(Condition::kA);
}

ORRERY_EMITTER(ShiftLeft) {
  onIntegers([this](ValueId left, ValueId right) {
    shiftCount(right);
    const Gp number = hold(left);
    a_.mov(eax, 1);
    a_.shl(rax, cl);
    a_.lea(rcx, ptr(number, -kIntegerTag));
    a_.imul(rax, rcx);
    slowIf(Condition::kO);
    return ptr(rax, kIntegerTag);
  });
}

ORRERY_EMITTER(ShiftRight) {
  onIntegers([this](ValueId left, ValueId right) {
    shiftCount(right);
    load(rax, left);
    a_.sar(rax, cl);
    a_.or_(rax, kIntegerTag);
    return ptr(rax);
  });
}

/// Into rax.
void Emitter::negate(Gp number) {
  a_.mov(eax, 2 * kIntegerTag);
  a_.sub(rax, number);
  slowIf(Condition::kO);
}

ORRERY_EMITTER(Negate) {
  if (seesIntegers()) return onCells([this](Gp number) { negate(number); });
  onFloats([this](Xmm /*same*/) {
    a_.movq(rax, xmm0);
    a_.btc(rax, 63);
    a_.movq(xmm0, rax);
  });
}

ORRERY_EMITTER(Absolute) {
  if (seesIntegers()) {
    return onCells([this](Gp number) {
      negate(number);
      a_.cmovs(rax, number);
    });
  }
  onFloats([this](Xmm /*same*/) {
    a_.psllq(xmm0, 1);
    a_.psrlq(xmm0, 1);
  });
}

ORRERY_EMITTER(SquareRoot) {
  onFloats([this](Xmm /*same*/) { a_.sqrtsd(xmm0, xmm0); });
}

ORRERY_EMITTER(Apply) { callOut(); }

/// After a comparison. Floats set the flags as unsigned numbers do.
void Emitter::branchOn(unsigned accepted, bool onFloats) {
  using enum asmjit::x86::CondCode;
  constexpr std::array kSigned = {kO, kL, kE, kLE, kG, kNE, kGE};
  constexpr std::array kUnsigned = {kO, kC, kE, kBE, kA, kNE, kAE};
  branch((onFloats ? kUnsigned : kSigned).at(accepted));
}

/// X[a] with the constant, or else with X[b].
void Emitter::compareNumbers(std::optional<Cell> given) {
  const Cell first = seen(at_->a);
  const Cell second = given ? *given : seen(at_->b);
  if (first.isSmallInteger() && second.isSmallInteger()) {
    const ValueId left = integer(at_->a);
    const ValueId right = given ? constant(*given) : integer(at_->b);
    if (value(left).isConstant() && value(right).isConstant()) return branch(step());
    compare(left, right);
    return branchOn(at_->c, false);
  }
  if (!isExactFloat(first) || !isExactFloat(second)) return computeInMachine();
  const Xmm left = floating(at_->a, xmm0);
  a_.ucomisd(left, given ? floating(*given, xmm1) : floating(at_->b, xmm1));
  slowIf(Condition::kP);
  branchOn(at_->c, true);
}

ORRERY_EMITTER(IfCompare) { compareNumbers({}); }
ORRERY_EMITTER(IfCompareWith) { compareNumbers(at_->k.cell); }

}  // namespace orrery::native
