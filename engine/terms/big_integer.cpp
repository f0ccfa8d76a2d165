#include "engine/terms/big_integer.hpp"

#include <algorithm>
#include <array>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstring>
#include <new>

namespace orrery {

static_assert(sizeof(mp_limb_t) == sizeof(Cell) && sizeof(long) == sizeof(std::int64_t));

namespace {

/// Returns the end of the copy.
Cell* copyLimbs(mpz_srcptr integer, Cell* copy) {
  std::memcpy(copy, mpz_limbs_read(integer), mpz_size(integer) * sizeof(Cell));
  return copy + mpz_size(integer);
}

Cell integerCell(Store& store, mpz_srcptr value) {
  if (mpz_fits_slong_p(value) != 0) return store.integer(mpz_get_si(value));
  const Offset box = store.allocate(1 + mpz_size(value));
  store.at(box) = Cell::boxHeader(
      mpz_sgn(value) < 0 ? BoxKind::NegativeInteger : BoxKind::PositiveInteger, mpz_size(value));
  copyLimbs(value, &store.at(box) + 1);
  return Cell::pointer(Tag::Box, box);
}

std::string digitsOf(const Store& store, mpz_srcptr value, int radix) {
  std::string text(mpz_sizeinbase(value, radix) + 2, '\0');
  requireIntegerRoom(store, mpz_sizeinbase(value, 2));
  mpz_get_str(text.data(), radix, value);
  text.resize(text.find('\0'));
  return text;
}

}  // namespace

IntegerView::IntegerView(const Store& store, Cell integer) {
  if (integer.isSmallInteger()) {
    const std::int64_t value = integer.asInteger();
    smallLimb_ = static_cast<mp_limb_t>(std::abs(value));
    mpz_roinit_n(&value_, &smallLimb_, value < 0 ? -1 : 1);
    return;
  }
  const Cell* const box = store.cells(integer);
  const auto limbs = static_cast<mp_size_t>(box->boxWords());
  mpz_roinit_n(&value_, reinterpret_cast<const mp_limb_t*>(box + 1),
               box->boxKind() == BoxKind::NegativeInteger ? -limbs : limbs);
}

Cell BigInteger::toCell(Store& store) const { return integerCell(store, &value_); }

RationalView::RationalView(const Store& store, Cell rational) {
  static constexpr mp_limb_t kOne = 1;
  if (!store.isFraction(rational)) {
    *mpq_numref(&value_) = *static_cast<mpz_srcptr>(whole_.emplace(store, rational));
    mpz_roinit_n(mpq_denref(&value_), &kOne, 1);
    return;
  }
  const Cell* const box = store.cells(rational);
  const auto above = static_cast<mp_size_t>(box[1].bits);
  const auto* const limbs = reinterpret_cast<const mp_limb_t*>(box + 2);
  mpz_roinit_n(mpq_numref(&value_), limbs, above);
  mpz_roinit_n(mpq_denref(&value_), limbs + std::abs(above),
               static_cast<mp_size_t>(box->boxWords()) - 1 - std::abs(above));
}

Cell BigRational::toCell(Store& store) const {
  const mpz_srcptr above = mpq_numref(&value_);
  const mpz_srcptr below = mpq_denref(&value_);
  if (mpz_cmp_ui(below, 1) == 0) return integerCell(store, above);
  const std::size_t words = 1 + mpz_size(above) + mpz_size(below);
  const Cell box = Cell::pointer(Tag::Box, store.allocate(1 + words));
  Cell* const cells = store.cells(box);
  cells[0] = Cell::boxHeader(BoxKind::Rational, words);
  cells[1] = Cell{mpz_sgn(above) < 0 ? -mpz_size(above) : mpz_size(above)};
  copyLimbs(below, copyLimbs(above, cells + 2));
  return box;
}

void requireIntegerRoom(const Store& store, std::uint64_t bits) {
  // Multiplying, dividing and printing need scratch space of several times the number's size.
  constexpr std::size_t kWorkingFactor = 16;
  constexpr std::size_t kLargestBytes = std::size_t{1} << 32;  // GMP counts limbs in an int
  // GMP cannot be interrupted. Up to this size, it takes a fraction of a second at most.
  constexpr std::size_t kLargestAhead = std::size_t{256} << 10;
  // Larger than the blocks that malloc keeps apart, by size, for reuse.
  constexpr std::size_t kLeastTrial = 2048;
  const std::size_t bytes = bits / 8;
  if (bytes > kLargestAhead && store.runsAhead()) throw std::bad_alloc();
  if (bytes >
      std::min(std::max(store.memoryLimit() / kWorkingFactor, kLargestAhead / 4), kLargestBytes)) {
    throw std::bad_alloc();
  }
  // The operating system may allow less than our own limit does: ask it while failure is harmless.
  // The pointer is volatile so that the compiler does not drop the question.
  void* const volatile trial = ::operator new(bytes* kWorkingFactor + kLeastTrial);
  ::operator delete(trial);
}

Cell integerFromDigits(Store& store, std::string_view digits, int radix, bool negative) {
  std::int64_t small = 0;
  if (std::from_chars(digits.data(), digits.data() + digits.size(), small, radix).ec ==
      std::errc()) {
    return store.integer(negative ? -small : small);
  }
  const std::string terminated(digits);
  requireIntegerRoom(store, digits.size() * std::bit_width(static_cast<unsigned>(radix - 1)));
  BigInteger value;
  mpz_set_str(value, terminated.c_str(), radix);
  if (negative) mpz_neg(value, value);
  return value.toCell(store);
}

std::string integerText(const Store& store, Cell integer, int radix) {
  if (integer.isSmallInteger()) {
    std::array<char, 64> digits;
    char* const first = digits.data();
    return {first, std::to_chars(first, first + digits.size(), integer.asInteger(), radix).ptr};
  }
  return digitsOf(store, IntegerView(store, integer), radix);
}

Cell rationalFromText(Store& store, std::string_view text) {
  std::string quotient(text);
  std::ranges::replace(quotient, 'r', '/');
  requireIntegerRoom(store, 4 * text.size());
  BigRational value;
  mpq_set_str(value, quotient.c_str(), 10);
  mpq_canonicalize(value);
  return value.toCell(store);
}

std::string fractionText(const Store& store, Cell fraction) {
  const RationalView value(store, fraction);
  return digitsOf(store, value.numerator(), 10) + 'r' + digitsOf(store, value.denominator(), 10);
}

Cell integerFromFloat(Store& store, double value) {
  if (std::abs(value) < 0x1p62) return store.integer(static_cast<std::int64_t>(value));
  requireIntegerRoom(store, DBL_MAX_EXP);
  BigInteger whole;
  mpz_set_d(whole, value);
  return whole.toCell(store);
}

// mpz_get_d truncates, so the rounding is done here.
double nearestFloat(mpz_srcptr integer, std::int64_t exponent) {
  if (mpz_sgn(integer) == 0) return 0.0;
  const double sign = mpz_sgn(integer);
  const auto bits = static_cast<std::int64_t>(mpz_sizeinbase(integer, 2));
  if (bits + exponent > DBL_MAX_EXP) return sign * HUGE_VAL;

  constexpr std::int64_t kLeastExponent = DBL_MIN_EXP - DBL_MANT_DIG;
  const std::int64_t dropped = std::max(bits - DBL_MANT_DIG, kLeastExponent - exponent);
  if (dropped <= 0) return std::ldexp(mpz_get_d(integer), static_cast<int>(exponent));

  const auto halfBit = static_cast<mp_bitcnt_t>(dropped - 1);
  const auto limb = static_cast<mp_size_t>(halfBit / GMP_NUMB_BITS);
  const auto twoLimbs = static_cast<unsigned __int128>(mpz_getlimbn(integer, limb + 1))
                            << GMP_NUMB_BITS |
                        mpz_getlimbn(integer, limb);
  const auto halves = static_cast<std::uint64_t>(twoLimbs >> halfBit % GMP_NUMB_BITS);
  std::uint64_t mantissa = halves >> 1;
  const bool beyondHalf = mpz_scan1(integer, 0) < halfBit;
  if ((halves & 1) != 0 && (beyondHalf || (mantissa & 1) != 0)) ++mantissa;
  return sign * std::ldexp(static_cast<double>(mantissa), static_cast<int>(dropped + exponent));
}

// Finds a quotient with more bits than a float has, and lets its last bit stand for the remainder.
double nearestQuotient(const Store& store, mpz_srcptr dividend, mpz_srcptr divisor) {
  const std::size_t bits = mpz_sizeinbase(dividend, 2);
  const std::int64_t scale =
      std::max<std::int64_t>(0, static_cast<std::int64_t>(mpz_sizeinbase(divisor, 2) - bits) + 64);
  requireIntegerRoom(store, bits + scale);
  BigInteger scaled;
  BigInteger rest;
  mpz_mul_2exp(scaled, dividend, scale);
  mpz_tdiv_qr(scaled, rest, scaled, divisor);
  mpz_abs(scaled, scaled);
  if (rest.sign() != 0) mpz_setbit(scaled, 0);
  return mpz_sgn(dividend) * mpz_sgn(divisor) * nearestFloat(scaled, -scale);
}

}  // namespace orrery
