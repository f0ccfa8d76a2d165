// Integers and rationals of any size: the bridge between cells and GMP. No other header includes
// GMP.
//
// A box holds limbs exactly as GMP does, so reading one copies nothing. GMP aborts the process when
// it cannot allocate, so whoever is about to make a large number calls requireIntegerRoom first.
//
// The box of a rational holds the count of its numerator's limbs, negative if the number is, and
// then the limbs of the numerator and of the denominator. The two have no common factor, and the
// denominator is above 1.
#pragma once

#include <gmp.h>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "engine/terms/store.hpp"

namespace orrery {

/// An integer cell, small or big, as a GMP operand. Valid until the heap next grows.
class IntegerView {
 public:
  IntegerView(const Store& store, Cell integer);
  IntegerView(const IntegerView&) = delete;
  IntegerView& operator=(const IntegerView&) = delete;

  operator mpz_srcptr() const { return &value_; }

  int sign() const { return mpz_sgn(&value_); }
  /// Of the magnitude; 1 for zero.
  std::uint64_t bits() const { return mpz_sizeinbase(&value_, 2); }

 private:
  mp_limb_t smallLimb_ = 0;
  __mpz_struct value_;
};

/// A GMP result, outside the heap. It starts as zero.
class BigInteger {
 public:
  BigInteger() { mpz_init(&value_); }
  ~BigInteger() { mpz_clear(&value_); }
  BigInteger(const BigInteger&) = delete;
  BigInteger& operator=(const BigInteger&) = delete;

  operator mpz_ptr() { return &value_; }

  int sign() const { return mpz_sgn(&value_); }
  /// In normal form: a small integer if it fits one.
  Cell toCell(Store& store) const;

 private:
  __mpz_struct value_;
};

/// An integer or a fraction as a GMP operand. Valid until the heap next grows.
class RationalView {
 public:
  RationalView(const Store& store, Cell rational);
  RationalView(const RationalView&) = delete;
  RationalView& operator=(const RationalView&) = delete;

  operator mpq_srcptr() const { return &value_; }

  mpz_srcptr numerator() const { return mpq_numref(&value_); }
  mpz_srcptr denominator() const { return mpq_denref(&value_); }
  int sign() const { return mpq_sgn(&value_); }
  /// Of both parts together.
  std::uint64_t bits() const {
    return mpz_sizeinbase(numerator(), 2) + mpz_sizeinbase(denominator(), 2);
  }

 private:
  std::optional<IntegerView> whole_;
  __mpq_struct value_;
};

/// A GMP result, outside the heap. It starts as zero.
class BigRational {
 public:
  BigRational() { mpq_init(&value_); }
  ~BigRational() { mpq_clear(&value_); }
  BigRational(const BigRational&) = delete;
  BigRational& operator=(const BigRational&) = delete;

  operator mpq_ptr() { return &value_; }

  mpz_ptr numerator() { return mpq_numref(&value_); }
  mpz_ptr denominator() { return mpq_denref(&value_); }
  /// It must be in lowest terms. An integer if it is whole.
  Cell toCell(Store& store) const;

 private:
  __mpq_struct value_;
};

/// Throws std::bad_alloc unless GMP can safely work on a number of this many bits.
void requireIntegerRoom(const Store& store, std::uint64_t bits);

/// `digits` holds only digits of the radix (2 to 36), in either case, and at least one.
Cell integerFromDigits(Store& store, std::string_view digits, int radix, bool negative = false);

/// With a minus sign if negative, and lower-case letters as the digits above 9.
std::string integerText(const Store& store, Cell integer, int radix = 10);

/// From an optional minus sign, decimal digits, `r` and the digits of a number that is not zero.
Cell rationalFromText(Store& store, std::string_view text);
/// In the same form.
std::string fractionText(const Store& store, Cell fraction);

/// Drops the fraction of a finite float.
Cell integerFromFloat(Store& store, double value);

/// The float nearest to integer * 2^exponent, ties to even; infinite if it is too large.
double nearestFloat(mpz_srcptr integer, std::int64_t exponent = 0);
/// The same for a quotient, whose divisor is not zero.
double nearestQuotient(const Store& store, mpz_srcptr dividend, mpz_srcptr divisor);

}  // namespace orrery
