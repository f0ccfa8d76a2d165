// An integer of any size, or one of the two infinities: a bound of a domain.
//
// Propagators that must be fast are templates on their kind of number, which is this class or
// std::int64_t. So the functions at the end take either.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>

#include "engine/terms/big_integer.hpp"

namespace orrery::fd {

class Integer {
 public:
  Integer() = default;
  /// Implicit, so that a template can write `bound + 1` for both kinds of number.
  Integer(std::int64_t value) : rank_(value) {
    if (!Cell::fits(value)) [[unlikely]] {
      enlarge();
    }
  }
  static Integer infinity() { return {kInfiniteRank, nullptr}; }
  /// From an integer, `inf` or `sup`.
  static Integer of(const Store& store, Cell term) {
    return term.isSmallInteger() ? Integer(term.asInteger(), nullptr) : ofLarge(store, term);
  }
  Cell toCell(Store& store) const { return isSmall() ? Cell::integer(rank_) : largeCell(store); }

  /// Whether it fits a cell.
  bool isSmall() const { return Cell::fits(rank_); }
  std::int64_t small() const { return rank_; }
  bool isFinite() const { return rank_ != kInfiniteRank && rank_ != -kInfiniteRank; }
  int sign() const { return static_cast<int>(rank_ > 0) - static_cast<int>(rank_ < 0); }
  /// Of the magnitude of a finite one; 0 for zero.
  std::int64_t bits() const;

  friend std::strong_ordering operator<=>(const Integer& left, const Integer& right) {
    if (left.rank_ != right.rank_ || !left.big_) return left.rank_ <=> right.rank_;
    return compareBig(left, right) <=> 0;
  }
  friend bool operator==(const Integer& left, const Integer& right) {
    return std::is_eq(left <=> right);
  }

  // An infinity absorbs any finite term or factor, except that zero times it is zero. No caller
  // adds opposite infinities.

  friend Integer operator+(const Integer& left, const Integer& right) {
    return left.isSmall() && right.isSmall() ? left.rank_ + right.rank_ : addLarge(left, right);
  }
  Integer operator-() const { return isSmall() ? -rank_ : multiplyLarge(*this, -1); }
  friend Integer operator-(const Integer& left, const Integer& right) { return left + -right; }
  friend Integer operator*(const Integer& left, const Integer& right) {
    std::int64_t product = 0;
    const bool fits = left.isSmall() && right.isSmall() &&
                      !__builtin_mul_overflow(left.rank_, right.rank_, &product);
    return fits ? product : multiplyLarge(left, right);
  }
  Integer& operator+=(const Integer& other) { return *this = *this + other; }
  Integer& operator-=(const Integer& other) { return *this = *this - other; }

  /// The divisor is not zero. Divided by an infinity, a finite number gives 0 or -1.
  friend Integer floorDivide(const Integer& dividend, const Integer& divisor);
  friend Integer greatestCommonDivisor(const Integer& left, const Integer& right);
  /// Rounded down. It is not negative.
  friend Integer squareRoot(const Integer& value);
  /// Of a finite base. The caller has checked the size of the result.
  friend Integer power(const Integer& base, std::uint64_t exponent);

 private:
  static constexpr std::int64_t kBigRank = std::int64_t{1} << 61;
  static constexpr std::int64_t kInfiniteRank = std::int64_t{1} << 62;

  class Operand;

  Integer(std::int64_t rank, std::shared_ptr<BigInteger> big) : rank_(rank), big_(std::move(big)) {}
  template <class Compute>
  static Integer computed(Compute compute);
  void enlarge();
  static Integer ofLarge(const Store& store, Cell term);
  Cell largeCell(Store& store) const;
  static int compareBig(const Integer& left, const Integer& right);
  static Integer addLarge(const Integer& left, const Integer& right);
  static Integer multiplyLarge(const Integer& left, const Integer& right);

  /// The value if it is small. Otherwise one of the ranks above, with the sign of the value.
  std::int64_t rank_ = 0;
  /// Never changed once it is here.
  std::shared_ptr<BigInteger> big_;
};

Integer floorDivide(const Integer& dividend, const Integer& divisor);
Integer greatestCommonDivisor(const Integer& left, const Integer& right);
Integer squareRoot(const Integer& value);
Integer power(const Integer& base, std::uint64_t exponent);

inline std::int64_t floorDivide(std::int64_t dividend, std::int64_t divisor) {
  const bool isRoundedUp = dividend % divisor != 0 && (dividend < 0) != (divisor < 0);
  return dividend / divisor - static_cast<int>(isRoundedUp);
}
std::int64_t squareRoot(std::int64_t value);

template <class Number>
Number ceilDivide(const Number& dividend, const Number& divisor) {
  return -floorDivide(-dividend, divisor);
}
template <class Number>
Number magnitude(const Number& value) {
  return value < 0 ? -value : value;
}
template <class Number>
bool divides(const Number& divisor, const Number& dividend) {
  return floorDivide(dividend, divisor) * divisor == dividend;
}

/// Both ends are in it. It is empty if they are the wrong way round.
template <class Number>
struct Range {
  Number low, high;

  bool empty() const { return low > high; }
  Range operator-() const { return {-high, -low}; }
  friend bool operator==(const Range&, const Range&) = default;
};
using Interval = Range<Integer>;

}  // namespace orrery::fd
