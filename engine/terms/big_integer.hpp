// Integers of any size: the bridge between cells and GMP. No other header includes GMP.
//
// A box holds limbs exactly as GMP does, so reading one copies nothing. GMP aborts the process when
// it cannot allocate, so whoever is about to make a large number calls requireIntegerRoom first.
#pragma once

#include <gmp.h>

#include <cstdint>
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

/// Throws std::bad_alloc unless GMP can safely work on a number of this many bits.
void requireIntegerRoom(const Store& store, std::uint64_t bits);

/// `digits` holds only digits of the radix (2 to 36), in either case, and at least one.
Cell integerFromDigits(Store& store, std::string_view digits, int radix, bool negative = false);

/// With a minus sign if negative, and lower-case letters as the digits above 9.
std::string integerText(const Store& store, Cell integer, int radix = 10);

/// Drops the fraction of a finite float.
Cell integerFromFloat(Store& store, double value);

/// The float nearest to integer * 2^exponent, ties to even; infinite if it is too large.
double nearestFloat(mpz_srcptr integer, std::int64_t exponent = 0);

}  // namespace orrery
