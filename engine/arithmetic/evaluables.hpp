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
  Number(Cell integer) : integer_(integer), real_(0) {}
  Number(double real) : integer_{}, real_(real) {}

  static Number of(const Store& store, Cell number) {
    return store.isFloat(number) ? Number(store.floatOf(number)) : Number(number);
  }
  Cell toCell(Store& store) const { return isInteger() ? integer_ : store.floating(real_); }

  bool isInteger() const { return static_cast<bool>(integer_); }
  Cell integer() const { return integer_; }
  double real() const { return real_; }

 private:
  Cell integer_;
  double real_;
};

struct Evaluable {
  using Function = Number (*)(Context& context, Number left, Number right);

  std::string_view name;
  std::uint32_t arity;
  Function function;
  /// False if it reads a clock or draws a random number.
  bool pure = true;

  Number operator()(Context& context, Number left, Number right) const {
    if (!pure) [[unlikely]] {
      context.requireTurn();
    }
    return function(context, left, right);
  }
};

}  // namespace orrery
