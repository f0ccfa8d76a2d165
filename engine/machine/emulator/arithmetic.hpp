// The arithmetic instructions: small integers first, then floats, and the machine for the rest.
#pragma once

#include <cmath>
#include <functional>

#include "engine/machine/emulator/terms.hpp"

namespace orrery::emulator {

using Integer = std::int64_t;

ORRERY_INLINE bool toFloat(const Registers& r, Cell number, double& value) {
  if (number.isBox() && r.header(number, Tag::Box) == kFloatHeader) {
    value = std::bit_cast<double>(r.at(number.offset() + sizeof(Cell)));
    return true;
  }
  // Larger integers would be rounded, and so compare wrongly.
  constexpr Integer kExact = Integer{1} << 53;
  value = static_cast<double>(number.asInteger());
  return number.isSmallInteger() && number.asInteger() >= -kExact && number.asInteger() <= kExact;
}

template <class Function>
ORRERY_INLINE Flow computeFloat(Registers& r, Cell left, Cell right, Function function) {
  double first = 0;
  double second = 0;
  if (toFloat(r, left, first) && toFloat(r, right, second) && r.H < r.machine.heapLimit) {
    if (const double result = function(first, second); std::isfinite(result)) {
      r.a() = Cell::pointer(Tag::Box, r.H);
      r.push(kFloatHeader);
      return push(r, std::bit_cast<Cell>(result));
    }
  }
  return r.slowly(&Machine::arithmetic);
}

/// `exact` works on the values of small integers, and returns false if it cannot. `inexact` is the
/// same function on floats, if it has one here.
template <class Exact, class... Inexact>
ORRERY_INLINE Flow compute(Registers& r, Cell left, Cell right, Exact exact, Inexact... inexact) {
  if (areIntegers(left, right)) [[likely]] {
    Integer result = 0;
    if (exact(left.asInteger(), right.asInteger(), result) && Cell::fits(result)) [[likely]] {
      return set(r.a(), Cell::integer(result));
    }
  } else if constexpr (sizeof...(inexact) != 0) {
    return computeFloat(r, left, right, inexact...);
  }
  return r.slowly(&Machine::arithmetic);
}

template <class... Functions>
ORRERY_INLINE Flow binary(Registers& r, Functions... functions) {
  return compute(r, r.deref(r.b()), r.deref(r.c()), functions...);
}

/// For a function that is defined on all small integers, and cannot overflow 64 bits.
template <class Function>
struct Total {
  Function function;
  ORRERY_INLINE bool operator()(Integer left, Integer right, Integer& result) const {
    result = function(left, right);
    return true;
  }
};
template <class Function>
Total(Function) -> Total<Function>;

ORRERY_BODY(Evaluate) {
  const Cell term = r.deref(r.b());
  return r.machine.isNumber(term) ? set(r.a(), term) : r.slowly(&Machine::arithmetic);
}

ORRERY_BODY(AddConstant) {
  const Cell left = r.deref(r.b());
  Integer sum = 0;
  const Integer addend = r.P->k.number - static_cast<Integer>(Tag::Integer);
  if (left.isSmallInteger() &&
      !__builtin_add_overflow(static_cast<Integer>(left.bits), addend, &sum)) [[likely]] {
    return set(r.a(), Cell{static_cast<std::uint64_t>(sum)});
  }
  if (left.isSmallInteger()) return r.slowly(&Machine::arithmetic);
  return computeFloat(r, left, r.P->k.cell, std::plus());
}

ORRERY_BODY(Add) { return binary(r, Total{std::plus()}, std::plus()); }
ORRERY_BODY(Subtract) { return binary(r, Total{std::minus()}, std::minus()); }
ORRERY_BODY(BitAnd) { return binary(r, Total{std::bit_and()}); }
ORRERY_BODY(BitOr) { return binary(r, Total{std::bit_or()}); }
ORRERY_BODY(BitXor) { return binary(r, Total{std::bit_xor()}); }

ORRERY_BODY(Multiply) {
  const auto exact = [](Integer left, Integer right, Integer& result) {
    return !__builtin_mul_overflow(left, right, &result);
  };
  return binary(r, exact, std::multiplies());
}

ORRERY_BODY(Divide) { return computeFloat(r, r.deref(r.b()), r.deref(r.c()), std::divides()); }

ORRERY_BODY(DivideExactly) {
  const Cell left = r.deref(r.b());
  const Cell right = r.deref(r.c());
  if (areIntegers(left, right) && right.asInteger() != 0 &&
      left.asInteger() % right.asInteger() == 0) {
    return compute(r, left, right, Total{std::divides()});
  }
  if (r.machine.arithmeticRules().prefersRationals) return r.slowly(&Machine::arithmetic);
  return computeFloat(r, left, right, std::divides());
}

ORRERY_BODY(Quotient) {
  return binary(r, [](Integer left, Integer right, Integer& result) {
    if (right != 0) result = left / right;
    return right != 0;
  });
}

ORRERY_BODY(Remainder) {
  return binary(r, [](Integer left, Integer right, Integer& result) {
    if (right != 0) result = left % right;
    return right != 0;
  });
}

ORRERY_BODY(Modulo) {
  return binary(r, [](Integer left, Integer right, Integer& result) {
    if (right <= 0) return false;
    result = left % right;
    if (result < 0) result += right;
    return true;
  });
}

ORRERY_BODY(ShiftLeft) {
  return binary(r, [](Integer left, Integer right, Integer& result) {
    return right >= 0 && right < 62 && !__builtin_mul_overflow(left, Integer{1} << right, &result);
  });
}

ORRERY_BODY(ShiftRight) {
  return binary(r, [](Integer left, Integer right, Integer& result) {
    result = left >> (right & 63);
    return right >= 0 && right < 64;
  });
}

ORRERY_BODY(Minimum) {
  return binary(r, Total{[](Integer left, Integer right) { return std::min(left, right); }});
}

ORRERY_BODY(Maximum) {
  return binary(r, Total{[](Integer left, Integer right) { return std::max(left, right); }});
}

ORRERY_BODY(Absolute) {
  const auto absolute = [](auto value, auto /*same*/) { return std::abs(value); };
  return binary(r, Total{absolute}, absolute);
}

ORRERY_BODY(BitNot) {
  return binary(r, Total{[](Integer value, Integer /*same*/) { return ~value; }});
}

ORRERY_BODY(Negate) {
  const auto negate = [](auto value, auto /*same*/) { return -value; };
  return binary(r, Total{negate}, negate);
}

ORRERY_BODY(SquareRoot) {
  const Cell operand = r.deref(r.b());
  return computeFloat(r, operand, operand, [](double value, double) { return std::sqrt(value); });
}

ORRERY_BODY(Apply) { return r.slowly(&Machine::apply); }

ORRERY_INLINE Flow compare(Registers& r, Cell left, Cell right) {
  if (areIntegers(left, right)) [[likely]] {
    return r.test((relationOfIntegers(left, right) & r.P->c) != 0);
  }
  double first = 0;
  double second = 0;
  if (!toFloat(r, left, first) || !toFloat(r, right, second) || std::isunordered(first, second)) {
    return r.slowly(&Machine::arithmetic);
  }
  return r.test((relations::between(first, second) & r.P->c) != 0);
}

ORRERY_BODY(IfCompare) { return compare(r, r.deref(r.a()), r.deref(r.b())); }
ORRERY_BODY(IfCompareWith) { return compare(r, r.deref(r.a()), r.P->k.cell); }

}  // namespace orrery::emulator
