#include "engine/arithmetic/integers.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <new>
#include <numeric>

#include "engine/terms/big_integer.hpp"
#include "engine/terms/errors.hpp"

namespace orrery::integers {
namespace {

constexpr Cell kZero = Cell::integer(0);
constexpr Cell kOne = Cell::integer(1);

bool bothSmall(Cell left, Cell right) { return left.isSmallInteger() && right.isSmallInteger(); }

std::uint64_t bitLength(const Store& store, Cell integer) {
  return IntegerView(store, integer).bits();
}

/// An integer used as a count of bits. One that is too big for any number still compares as such.
std::int64_t saturated(const Store& store, Cell integer) {
  return integer.isSmallInteger() ? integer.asInteger() : sign(store, integer) * Cell::kMaxInteger;
}

using GmpOperation = void (*)(mpz_ptr, mpz_srcptr, mpz_srcptr);

/// For operations whose result is hardly longer than the longer operand.
Cell withGmp(Store& store, GmpOperation operation, Cell left, Cell right) {
  const IntegerView first(store, left);
  const IntegerView second(store, right);
  requireIntegerRoom(store, std::max(first.bits(), second.bits()));
  BigInteger result;
  operation(result, first, second);
  return result.toCell(store);
}

/// Up to this many limbs, adding and multiplying are done straight on the heap. GMP then allocates
/// nothing, which is faster and cannot fail.
constexpr std::size_t kMostLimbsInPlace = 64;

std::size_t limbsOf(const Store& store, Cell integer) {
  return integer.isSmallInteger() ? 1 : store.cells(integer)->boxWords();
}

/// `compute` fills so many limbs from the two operands, and returns whether the result is negative.
template <class Compute>
Cell inPlace(Store& store, Cell left, Cell right, std::size_t limbs, Compute compute) {
  const Offset box = store.allocate(1 + limbs);
  auto* const result = reinterpret_cast<mp_limb_t*>(&store.at(box) + 1);
  const bool negative = compute(result, IntegerView(store, left), IntegerView(store, right));
  while (limbs > 1 && result[limbs - 1] == 0) --limbs;
  if (limbs == 1 && result[0] <= std::uint64_t{1} << 62) {
    store.H = box;
    const auto magnitude = static_cast<std::int64_t>(result[0]);
    return store.integer(negative ? -magnitude : magnitude);
  }
  store.at(box) =
      Cell::boxHeader(negative ? BoxKind::NegativeInteger : BoxKind::PositiveInteger, limbs);
  store.H = box + (1 + limbs) * sizeof(Cell);
  return Cell::pointer(Tag::Box, box);
}

mp_size_t sizeOf(mpz_srcptr integer) { return static_cast<mp_size_t>(mpz_size(integer)); }

/// Of operands that are not both small.
Cell addOrSubtract(Store& store, Cell left, Cell right, bool subtracts) {
  const std::size_t limbs = std::max(limbsOf(store, left), limbsOf(store, right));
  if (limbs > kMostLimbsInPlace) return withGmp(store, subtracts ? mpz_sub : mpz_add, left, right);
  const auto compute = [&](mp_limb_t* sum, mpz_srcptr first, mpz_srcptr second) {
    bool negative = mpz_sgn(first) < 0;
    const bool alike = negative == ((mpz_sgn(second) < 0) != subtracts);
    if (mpz_cmpabs(first, second) < 0) {
      std::swap(first, second);
      negative = negative == alike;
    }
    sum[limbs] = (alike ? mpn_add : mpn_sub)(sum, mpz_limbs_read(first), sizeOf(first),
                                             mpz_limbs_read(second), sizeOf(second));
    return negative;
  };
  return inPlace(store, left, right, limbs + 1, compute);
}

/// Hashes and random number generators overflow a word all the time: spare them GMP's allocation.
Cell fromTwoWords(Store& store, __int128 value) {
  if (value == static_cast<std::int64_t>(value)) {
    return store.integer(static_cast<std::int64_t>(value));
  }
  const __int128 magnitude = value < 0 ? -value : value;
  const auto high = static_cast<std::uint64_t>(magnitude >> 64);
  const std::size_t limbs = high == 0 ? 1 : 2;
  const Cell box = Cell::pointer(Tag::Box, store.allocate(1 + limbs));
  Cell* const cells = store.cells(box);
  cells[0] =
      Cell::boxHeader(value < 0 ? BoxKind::NegativeInteger : BoxKind::PositiveInteger, limbs);
  cells[1] = Cell{static_cast<std::uint64_t>(magnitude)};
  if (high != 0) cells[2] = Cell{high};
  return box;
}

void requireDivisor(Store& store, Cell divisor) {
  if (divisor == kZero) evaluationError(store, "zero_divisor");
}

void requirePositive(Store& store, Cell integer) {
  if (sign(store, integer) <= 0) typeError(store, "not_less_than_one", integer);
}

void requireNatural(Store& store, Cell integer) {
  if (sign(store, integer) < 0) typeError(store, "not_less_than_zero", integer);
}

Cell shift(Store& store, Cell integer, std::int64_t leftwards) {
  if (integer.isSmallInteger()) {
    const std::int64_t value = integer.asInteger();
    if (leftwards <= 0 || value == 0) {
      return Cell::integer(value >> std::clamp<std::int64_t>(-leftwards, 0, 63));
    }
    if (leftwards <= 64) return fromTwoWords(store, static_cast<__int128>(value) << leftwards);
  }
  const IntegerView value(store, integer);
  requireIntegerRoom(store, value.bits() + std::max<std::int64_t>(leftwards, 0));
  BigInteger result;
  (leftwards > 0 ? mpz_mul_2exp : mpz_fdiv_q_2exp)(result, value, std::abs(leftwards));
  return result.toCell(store);
}

/// False if the result does not fit a word.
bool smallPower(std::int64_t base, std::int64_t exponent, std::int64_t& result) {
  for (result = 1;; exponent >>= 1) {
    if ((exponent & 1) != 0 && __builtin_mul_overflow(result, base, &result)) return false;
    if (exponent <= 1) return true;
    if (__builtin_mul_overflow(base, base, &base)) return false;
  }
}

}  // namespace

int sign(const Store& store, Cell integer) {
  if (integer.isSmallInteger()) return int{integer.asInteger() > 0} - int{integer.asInteger() < 0};
  return store.cells(integer)->boxKind() == BoxKind::NegativeInteger ? -1 : 1;
}

double toFloat(Store& store, Cell integer) {
  if (integer.isSmallInteger()) return static_cast<double>(integer.asInteger());
  const double nearest = nearestFloat(IntegerView(store, integer));
  if (std::isinf(nearest)) evaluationError(store, "float_overflow");
  return nearest;
}

double ratio(Store& store, Cell dividend, Cell divisor) {
  requireDivisor(store, divisor);
  if (dividend == kZero) return sign(store, divisor) < 0 ? -0.0 : 0.0;
  const auto isExactFloat = [](Cell integer) {
    return integer.isSmallInteger() && std::abs(integer.asInteger()) >> DBL_MANT_DIG == 0;
  };
  if (isExactFloat(dividend) && isExactFloat(divisor)) {
    return toFloat(store, dividend) / toFloat(store, divisor);
  }
  return nearestQuotient(store, IntegerView(store, dividend), IntegerView(store, divisor));
}

Cell add(Store& store, Cell left, Cell right) {
  if (bothSmall(left, right)) return store.integer(left.asInteger() + right.asInteger());
  return addOrSubtract(store, left, right, false);
}

Cell subtract(Store& store, Cell left, Cell right) {
  if (bothSmall(left, right)) return store.integer(left.asInteger() - right.asInteger());
  return addOrSubtract(store, left, right, true);
}

Cell multiply(Store& store, Cell left, Cell right) {
  if (bothSmall(left, right)) {
    return fromTwoWords(store, static_cast<__int128>(left.asInteger()) * right.asInteger());
  }
  if (left == kZero || right == kZero) return kZero;
  if (limbsOf(store, left) < limbsOf(store, right)) std::swap(left, right);
  const std::size_t limbs = limbsOf(store, left) + limbsOf(store, right);
  if (limbs > kMostLimbsInPlace) {
    requireIntegerRoom(store, bitLength(store, left) + bitLength(store, right));
    return withGmp(store, mpz_mul, left, right);
  }
  return inPlace(store, left, right, limbs,
                 [](mp_limb_t* product, mpz_srcptr first, mpz_srcptr second) {
                   mpn_mul(product, mpz_limbs_read(first), sizeOf(first), mpz_limbs_read(second),
                           sizeOf(second));
                   return mpz_sgn(first) != mpz_sgn(second);
                 });
}

Cell power(Store& store, Cell base, Cell exponent) {
  const std::int64_t times = saturated(store, exponent);
  if (times == 0 || base == kOne) return kOne;
  if (base == Cell::integer(-1)) {
    return mpz_tstbit(IntegerView(store, exponent), 0) != 0 ? base : kOne;
  }
  if (base == kZero) {
    if (times < 0) evaluationError(store, "undefined");
    return kZero;
  }
  if (times < 0) typeError(store, "float", base);

  std::int64_t small = 0;
  if (base.isSmallInteger() && smallPower(base.asInteger(), times, small)) {
    return store.integer(small);
  }
  const IntegerView value(store, base);
  std::uint64_t bits = 0;
  if (__builtin_mul_overflow(value.bits(), times, &bits)) throw std::bad_alloc();
  requireIntegerRoom(store, bits);
  BigInteger result;
  mpz_pow_ui(result, value, times);
  return result.toCell(store);
}

Cell modularPower(Store& store, Cell base, Cell exponent, Cell modulus) {
  // GMP keeps a table of up to 512 powers.
  constexpr std::uint64_t kTableFactor = 32;
  requireDivisor(store, modulus);
  requireIntegerRoom(store, bitLength(store, base) + kTableFactor * bitLength(store, modulus));
  BigInteger result;
  mpz_powm(result, IntegerView(store, base), IntegerView(store, exponent),
           IntegerView(store, modulus));
  return result.toCell(store);
}

Cell quotient(Store& store, Cell dividend, Cell divisor) {
  requireDivisor(store, divisor);
  if (!bothSmall(dividend, divisor)) return withGmp(store, mpz_tdiv_q, dividend, divisor);
  return store.integer(dividend.asInteger() / divisor.asInteger());
}

Cell remainder(Store& store, Cell dividend, Cell divisor) {
  requireDivisor(store, divisor);
  if (!bothSmall(dividend, divisor)) return withGmp(store, mpz_tdiv_r, dividend, divisor);
  return Cell::integer(dividend.asInteger() % divisor.asInteger());
}

Cell floorQuotient(Store& store, Cell dividend, Cell divisor) {
  requireDivisor(store, divisor);
  if (!bothSmall(dividend, divisor)) return withGmp(store, mpz_fdiv_q, dividend, divisor);
  const std::int64_t above = dividend.asInteger();
  const std::int64_t below = divisor.asInteger();
  const bool roundedUp = above % below != 0 && (above ^ below) < 0;
  return store.integer(above / below - int{roundedUp});
}

Cell modulo(Store& store, Cell dividend, Cell divisor) {
  requireDivisor(store, divisor);
  if (bothSmall(dividend, divisor)) {
    const std::int64_t below = divisor.asInteger();
    const std::int64_t rest = dividend.asInteger() % below;
    return Cell::integer(rest != 0 && (rest ^ below) < 0 ? rest + below : rest);
  }
  if (divisor.isSmallInteger() && divisor.asInteger() > 0) {
    const std::uint64_t rest = mpz_fdiv_ui(IntegerView(store, dividend), divisor.asInteger());
    return Cell::natural(rest);
  }
  return withGmp(store, mpz_fdiv_r, dividend, divisor);
}

Cell greatestCommonDivisor(Store& store, Cell left, Cell right) {
  if (!bothSmall(left, right)) return withGmp(store, mpz_gcd, left, right);
  return store.integer(std::gcd(left.asInteger(), right.asInteger()));
}

Cell leastCommonMultiple(Store& store, Cell left, Cell right) {
  requireIntegerRoom(store, bitLength(store, left) + bitLength(store, right));
  return withGmp(store, mpz_lcm, left, right);
}

Cell bitwiseAnd(Store& store, Cell left, Cell right) {
  if (!bothSmall(left, right)) return withGmp(store, mpz_and, left, right);
  return Cell::integer(left.asInteger() & right.asInteger());
}

Cell bitwiseOr(Store& store, Cell left, Cell right) {
  if (!bothSmall(left, right)) return withGmp(store, mpz_ior, left, right);
  return Cell::integer(left.asInteger() | right.asInteger());
}

Cell bitwiseXor(Store& store, Cell left, Cell right) {
  if (!bothSmall(left, right)) return withGmp(store, mpz_xor, left, right);
  return Cell::integer(left.asInteger() ^ right.asInteger());
}

Cell shiftLeft(Store& store, Cell integer, Cell count) {
  return shift(store, integer, saturated(store, count));
}

Cell shiftRight(Store& store, Cell integer, Cell count) {
  return shift(store, integer, -saturated(store, count));
}

Cell bitAt(Store& store, Cell integer, Cell index) {
  requireNatural(store, index);
  return Cell::integer(mpz_tstbit(IntegerView(store, integer), saturated(store, index)));
}

Cell highestBit(Store& store, Cell integer) {
  requirePositive(store, integer);
  if (integer.isSmallInteger()) return Cell::integer(63 - __builtin_clzll(integer.asInteger()));
  return Cell::integer(static_cast<std::int64_t>(bitLength(store, integer)) - 1);
}

Cell lowestBit(Store& store, Cell integer) {
  requirePositive(store, integer);
  if (integer.isSmallInteger()) return Cell::integer(__builtin_ctzll(integer.asInteger()));
  return Cell::natural(mpz_scan1(IntegerView(store, integer), 0));
}

Cell countBits(Store& store, Cell integer) {
  requireNatural(store, integer);
  if (integer.isSmallInteger()) return Cell::integer(__builtin_popcountll(integer.asInteger()));
  return Cell::natural(mpz_popcount(IntegerView(store, integer)));
}

// The SplitMix64 generator: every state is a good seed.
std::uint64_t randomBits(std::uint64_t& state) {
  std::uint64_t bits = state += 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

// Draws as many bits as the bound has until they fall below it, which favours no value.
Cell randomBelow(Store& store, std::uint64_t& state, Cell bound) {
  if (sign(store, bound) <= 0) evaluationError(store, "undefined");
  if (bound.isSmallInteger()) {
    const int surplus = __builtin_clzll((bound.asInteger() - 1) | 1);
    for (;;) {
      const auto drawn = static_cast<std::int64_t>(randomBits(state) >> surplus);
      if (drawn < bound.asInteger()) return Cell::integer(drawn);
    }
  }
  const IntegerView limit(store, bound);
  requireIntegerRoom(store, limit.bits());
  const auto limbs = static_cast<mp_size_t>(mpz_size(limit));
  BigInteger drawn;
  do {
    std::generate_n(mpz_limbs_write(drawn, limbs), limbs, [&] { return randomBits(state); });
    mpz_limbs_finish(drawn, limbs);
    mpz_tdiv_r_2exp(drawn, drawn, limit.bits());
  } while (mpz_cmp(drawn, limit) >= 0);
  return drawn.toCell(store);
}

}  // namespace orrery::integers
