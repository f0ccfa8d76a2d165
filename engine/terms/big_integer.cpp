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

Cell BigInteger::toCell(Store& store) const {
  if (mpz_fits_slong_p(&value_) != 0) return store.integer(mpz_get_si(&value_));
  const std::size_t limbs = mpz_size(&value_);
  const Offset box = store.allocate(1 + limbs);
  store.at(box) =
      Cell::boxHeader(sign() < 0 ? BoxKind::NegativeInteger : BoxKind::PositiveInteger, limbs);
  std::memcpy(&store.at(box) + 1, mpz_limbs_read(&value_), limbs * sizeof(Cell));
  return Cell::pointer(Tag::Box, box);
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
  const IntegerView value(store, integer);
  std::string text(mpz_sizeinbase(value, radix) + 2, '\0');
  requireIntegerRoom(store, value.bits());
  mpz_get_str(text.data(), radix, value);
  text.resize(text.find('\0'));
  return text;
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

}  // namespace orrery
