#include "engine/arithmetic/rationals.hpp"

#include <cfloat>
#include <cmath>

#include "engine/arithmetic/integers.hpp"
#include "engine/terms/big_integer.hpp"
#include "engine/terms/errors.hpp"

namespace orrery::rationals {
namespace {

using RationalOperation = void (*)(mpq_ptr, mpq_srcptr, mpq_srcptr);

Cell combine(Store& store, RationalOperation operation, Cell left, Cell right) {
  const RationalView first(store, left);
  const RationalView second(store, right);
  requireIntegerRoom(store, first.bits() + second.bits());
  BigRational result;
  operation(result, first, second);
  return result.toCell(store);
}

/// The integer that a function makes of the numerator and the denominator.
template <class Compute>
Cell fromParts(Store& store, Cell exact, Compute compute) {
  const RationalView value(store, exact);
  requireIntegerRoom(store, value.bits());
  BigInteger result;
  compute(result, value.numerator(), value.denominator());
  return result.toCell(store);
}

Cell negate(Store& store, Cell exact) { return subtract(store, Cell::integer(0), exact); }

std::optional<Cell> exactRoot(Store& store, Cell exact, Cell degree) {
  if (!degree.isSmallInteger() || (sign(store, exact) < 0 && degree.asInteger() % 2 == 0)) {
    return std::nullopt;
  }
  const RationalView value(store, exact);
  requireIntegerRoom(store, value.bits());
  BigRational root;
  const bool isExact = mpz_root(root.numerator(), value.numerator(), degree.asInteger()) != 0 &&
                       mpz_root(root.denominator(), value.denominator(), degree.asInteger()) != 0;
  return isExact ? std::optional(root.toCell(store)) : std::nullopt;
}

}  // namespace

int sign(const Store& store, Cell exact) { return RationalView(store, exact).sign(); }

double toFloat(Store& store, Cell exact) {
  if (!store.isFraction(exact)) return integers::toFloat(store, exact);
  const RationalView value(store, exact);
  const double nearest = nearestQuotient(store, value.numerator(), value.denominator());
  if (std::isinf(nearest)) evaluationError(store, "float_overflow");
  return nearest;
}

Cell fromFloat(Store& store, double real) {
  requireIntegerRoom(store, 2 * DBL_MAX_EXP);
  BigRational value;
  mpq_set_d(value, real);
  return value.toCell(store);
}

Cell simplestFor(Store& store, double real) {
  struct Convergent {
    Cell above, below;
  };
  Convergent earlier{Cell::integer(0), Cell::integer(1)};
  Convergent last{Cell::integer(1), Cell::integer(0)};
  for (Cell rest = fromFloat(store, real);;) {
    const Cell whole = floor(store, rest);
    const auto next = [&](Cell Convergent::*part) {
      return integers::add(store, integers::multiply(store, whole, last.*part), earlier.*part);
    };
    earlier = std::exchange(last, {next(&Convergent::above), next(&Convergent::below)});
    if (integers::ratio(store, last.above, last.below) == real) {
      return divide(store, last.above, last.below);
    }
    rest = divide(store, Cell::integer(1), subtract(store, rest, whole));
  }
}

Cell numerator(Store& store, Cell exact) {
  return fromParts(store, exact,
                   [](mpz_ptr result, mpz_srcptr above, mpz_srcptr) { mpz_set(result, above); });
}

Cell denominator(Store& store, Cell exact) {
  return fromParts(store, exact,
                   [](mpz_ptr result, mpz_srcptr, mpz_srcptr below) { mpz_set(result, below); });
}

Cell add(Store& store, Cell left, Cell right) { return combine(store, mpq_add, left, right); }
Cell subtract(Store& store, Cell left, Cell right) { return combine(store, mpq_sub, left, right); }
Cell multiply(Store& store, Cell left, Cell right) { return combine(store, mpq_mul, left, right); }

Cell divide(Store& store, Cell left, Cell right) {
  if (right == Cell::integer(0)) evaluationError(store, "zero_divisor");
  return combine(store, mpq_div, left, right);
}

std::optional<Cell> power(Store& store, Cell base, Cell exponent) {
  if (store.isFraction(exponent)) {
    const std::optional<Cell> root = exactRoot(store, base, denominator(store, exponent));
    return root ? power(store, *root, numerator(store, exponent)) : root;
  }
  if (sign(store, exponent) < 0) {
    return power(store, divide(store, Cell::integer(1), base), negate(store, exponent));
  }
  const Cell above = integers::power(store, numerator(store, base), exponent);
  return divide(store, above, integers::power(store, denominator(store, base), exponent));
}

Cell floor(Store& store, Cell exact) { return fromParts(store, exact, mpz_fdiv_q); }
Cell ceiling(Store& store, Cell exact) { return fromParts(store, exact, mpz_cdiv_q); }
Cell truncate(Store& store, Cell exact) { return fromParts(store, exact, mpz_tdiv_q); }

Cell roundHalfUp(Store& store, Cell exact) {
  return floor(store, add(store, exact, divide(store, Cell::integer(1), Cell::integer(2))));
}

Cell roundHalfAway(Store& store, Cell exact) {
  if (sign(store, exact) >= 0) return roundHalfUp(store, exact);
  return negate(store, roundHalfUp(store, negate(store, exact)));
}

}  // namespace orrery::rationals
