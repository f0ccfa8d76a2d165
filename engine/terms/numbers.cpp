#include "engine/terms/numbers.hpp"

#include <cfloat>
#include <cmath>

#include "engine/terms/big_integer.hpp"

namespace orrery {
namespace {

// A NaN comes first, so that the order
// stays total.
int compareFloats(double left, double right) {
  if (std::isunordered(left, right)) return int{std::isnan(right)} - int{std::isnan(left)};
  return int{left > right} - int{left < right};
}

int compareIntegerWithFloat(const Store& store, Cell integer, double real) {
  constexpr std::int64_t kExactInFloat = std::int64_t{1} << 53;
  if (integer.isSmallInteger() && std::abs(integer.asInteger()) <= kExactInFloat) {
    return compareFloats(static_cast<double>(integer.asInteger()), real);
  }
  return std::isnan(real) ? 1 : mpz_cmp_d(IntegerView(store, integer), real);
}

int compareExactWithFloat(const Store& store, Cell exact, double real) {
  if (!store.isFraction(exact)) return compareIntegerWithFloat(store, exact, real);
  if (!std::isfinite(real)) return real > 0 ? -1 : 1;
  const RationalView fraction(store, exact);
  requireIntegerRoom(store, fraction.bits() + 2 * DBL_MAX_EXP);
  BigRational other;
  mpq_set_d(other, real);
  return mpq_cmp(fraction, other);
}

int compareRationals(const Store& store, Cell left, Cell right) {
  const RationalView first(store, left);
  const RationalView second(store, right);
  requireIntegerRoom(store, first.bits() + second.bits());
  return mpq_cmp(first, second);
}

}  // namespace

int compareNumbers(const Store& store, Cell left, Cell right) {
  if (left.isSmallInteger() && right.isSmallInteger()) {
    return int{left.asInteger() > right.asInteger()} - int{left.asInteger() < right.asInteger()};
  }
  if (store.isFloat(left)) {
    return store.isFloat(right) ? compareFloats(store.floatOf(left), store.floatOf(right))
                                : -compareExactWithFloat(store, right, store.floatOf(left));
  }
  if (store.isFloat(right)) return compareExactWithFloat(store, left, store.floatOf(right));
  if (store.isFraction(left) || store.isFraction(right))
    return compareRationals(store, left, right);
  return mpz_cmp(IntegerView(store, left), IntegerView(store, right));
}

}  // namespace orrery
