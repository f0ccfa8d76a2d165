#include "builtins/constraints/domains/integer.hpp"

#include <bit>
#include <cmath>
#include <numeric>

namespace orrery::fd {

/// A finite Integer, as GMP takes it.
class Integer::Operand {
 public:
  explicit Operand(const Integer& value) : big_(value.big_.get()), limb_(std::abs(value.rank_)) {
    if (big_ == nullptr) mpz_roinit_n(&small_, &limb_, value.sign());
  }
  Operand(const Operand&) = delete;
  Operand& operator=(const Operand&) = delete;

  operator mpz_srcptr() const { return big_ != nullptr ? *big_ : &small_; }

 private:
  BigInteger* big_;
  mp_limb_t limb_;
  __mpz_struct small_{};
};

template <class Compute>
Integer Integer::computed(Compute compute) {
  auto result = std::make_shared<BigInteger>();
  compute(static_cast<mpz_ptr>(*result));
  if (mpz_fits_slong_p(*result) != 0 && Cell::fits(mpz_get_si(*result))) return mpz_get_si(*result);
  const int sign = result->sign();
  return {sign * kBigRank, std::move(result)};
}

void Integer::enlarge() {
  big_ = std::make_shared<BigInteger>();
  mpz_set_si(*big_, rank_);
  rank_ = sign() * kBigRank;
}

Integer Integer::ofLarge(const Store& store, Cell term) {
  if (term.isAtom()) return term == "sup"_cell ? infinity() : Integer(-kInfiniteRank, nullptr);
  return computed([&](mpz_ptr result) { mpz_set(result, IntegerView(store, term)); });
}

Cell Integer::largeCell(Store& store) const {
  if (big_) return big_->toCell(store);
  return rank_ > 0 ? "sup"_cell : "inf"_cell;
}

std::int64_t Integer::bits() const {
  if (big_) return static_cast<std::int64_t>(mpz_sizeinbase(*big_, 2));
  return std::bit_width(static_cast<std::uint64_t>(std::abs(rank_)));
}

int Integer::compareBig(const Integer& left, const Integer& right) {
  return mpz_cmp(*left.big_, *right.big_);
}

Integer Integer::addLarge(const Integer& left, const Integer& right) {
  if (!left.isFinite() || right.rank_ == 0) return left;
  if (!right.isFinite() || left.rank_ == 0) return right;
  return computed([&](mpz_ptr sum) { mpz_add(sum, Operand(left), Operand(right)); });
}

Integer Integer::multiplyLarge(const Integer& left, const Integer& right) {
  if (!left.isFinite() || !right.isFinite()) {
    return {kInfiniteRank * left.sign() * right.sign(), nullptr};
  }
  if (left.rank_ == 0 || right.rank_ == 1) return left;
  if (right.rank_ == 0 || left.rank_ == 1) return right;
  return computed([&](mpz_ptr product) { mpz_mul(product, Operand(left), Operand(right)); });
}

Integer floorDivide(const Integer& dividend, const Integer& divisor) {
  if (dividend.isSmall() && divisor.isSmall()) return floorDivide(dividend.rank_, divisor.rank_);
  if (!dividend.isFinite()) return dividend * divisor.sign();
  if (!divisor.isFinite()) return dividend.sign() * divisor.sign() < 0 ? -1 : 0;
  return Integer::computed([&](mpz_ptr quotient) {
    mpz_fdiv_q(quotient, Integer::Operand(dividend), Integer::Operand(divisor));
  });
}

Integer greatestCommonDivisor(const Integer& left, const Integer& right) {
  if (left.isSmall() && right.isSmall()) return std::gcd(left.rank_, right.rank_);
  return Integer::computed(
      [&](mpz_ptr result) { mpz_gcd(result, Integer::Operand(left), Integer::Operand(right)); });
}

std::int64_t squareRoot(std::int64_t value) {
  auto root = static_cast<std::int64_t>(std::sqrt(static_cast<double>(value)));
  while (root * root > value) --root;
  while ((root + 1) * (root + 1) <= value) ++root;
  return root;
}

Integer squareRoot(const Integer& value) {
  if (value.isSmall()) return squareRoot(value.rank_);
  if (!value.isFinite()) return value;
  return Integer::computed([&](mpz_ptr root) { mpz_sqrt(root, Integer::Operand(value)); });
}

Integer power(const Integer& base, std::uint64_t exponent) {
  if (base.bits() * exponent < 60) {
    std::int64_t result = 1;
    for (std::uint64_t count = 0; count < exponent && result != 0; ++count) result *= base.rank_;
    return result;
  }
  return Integer::computed(
      [&](mpz_ptr result) { mpz_pow_ui(result, Integer::Operand(base), exponent); });
}

}  // namespace orrery::fd
