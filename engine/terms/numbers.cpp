#include "engine/terms/numbers.hpp"

#include <cmath>

#include "engine/terms/big_integer.hpp"

namespace orrery {
namespace {

// Arithmetic never makes a NaN, but a host or the reader may. It comes first, so that the order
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

}  // namespace

int compareNumbers(const Store& store, Cell left, Cell right) {
  if (left.isSmallInteger() && right.isSmallInteger()) {
    return int{left.asInteger() > right.asInteger()} - int{left.asInteger() < right.asInteger()};
  }
  if (store.isFloat(left)) {
    return store.isFloat(right) ? compareFloats(store.floatOf(left), store.floatOf(right))
                                : -compareIntegerWithFloat(store, right, store.floatOf(left));
  }
  if (store.isFloat(right)) return compareIntegerWithFloat(store, left, store.floatOf(right));
  return mpz_cmp(IntegerView(store, left), IntegerView(store, right));
}

}  // namespace orrery
