// What the evaluator and the table of arithmetic functions share.
#pragma once

#include <cstdint>
#include <string_view>

#include "engine/arithmetic/arithmetic.hpp"

namespace orrery {

/// An intermediate result. It travels in two registers, so floats reach the heap only at the end.
class Number {
 public:
  Number() = default;
  Number(Cell integer) : exact_(integer), real_(0) {}
  Number(double real) : exact_{}, real_(real) {}

  static Number of(const Store& store, Cell number) {
    if (number.isSmallInteger()) return number;
    if (store.isFloat(number)) return store.floatOf(number);
    Number boxed(number);
    if (store.isFraction(number)) boxed.real_ = 1;
    return boxed;
  }
  Cell toCell(Store& store) const { return isFloat() ? store.floating(real_) : exact_; }

  bool isFloat() const { return !exact_; }
  bool isInteger() const { return exact_ && real_ == 0; }
  /// None for a float.
  Cell exact() const { return exact_; }
  double real() const { return real_; }

 private:
  Cell exact_;
  double real_;  // beside an exact number: 1 if that is a fraction
};

struct Evaluable {
  static constexpr bool kImpure = false;

  /// A function of one operand gets it twice. One of three gets the first two as a list cell.
  using Function = Number (*)(Context& context, Number left, Number right);

  std::string_view name;
  std::uint32_t arity;
  Function function;
  /// False if it reads a clock or draws a random number.
  bool pure = true;

  Number operator()(Context& context, Number left, Number right) const {
    if (!pure) [[unlikely]] {
      context.refuseInRehearsal();
      context.requireTurn();
    }
    return function(context, left, right);
  }
};

}  // namespace orrery
