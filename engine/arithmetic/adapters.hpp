// Most arithmetic functions are an operation on integers, fractions or floats, wrapped in one of
// these adapters, which check the operands and the result.
#pragma once

#include <cmath>

#include "engine/arithmetic/evaluables.hpp"
#include "engine/arithmetic/integers.hpp"
#include "engine/arithmetic/rationals.hpp"
#include "engine/terms/big_integer.hpp"
#include "engine/terms/errors.hpp"

namespace orrery {

inline Cell integerOperand(Store& store, Number operand) {
  if (!operand.isInteger()) typeError(store, "integer", operand.toCell(store));
  return operand.exact();
}

inline Cell exactOperand(Store& store, Number operand) {
  if (operand.isFloat()) typeError(store, "rational", operand.toCell(store));
  return operand.exact();
}

inline double floatOperand(Store& store, Number operand) {
  if (operand.isFloat()) return operand.real();
  const Cell exact = operand.exact();
  return exact.isSmallInteger() ? static_cast<double>(exact.asInteger())
                                : rationals::toFloat(store, exact);
}

/// No result is ever a NaN, and one is infinite only if an operand was.
inline double checkedFloat(Store& store, double result, double left = 0, double right = 0) {
  if (std::isfinite(result)) [[likely]] {
    return result;
  }
  if (std::isnan(result)) evaluationError(store, "undefined");
  if (std::isfinite(left) && std::isfinite(right)) evaluationError(store, "float_overflow");
  return result;
}

template <Cell (*operation)(Store&, Cell)>
Number onInteger(Context& context, Number operand, Number) {
  return operation(context, integerOperand(context, operand));
}

template <Cell (*operation)(Store&, Cell, Cell)>
Number onIntegers(Context& context, Number left, Number right) {
  const Cell first = integerOperand(context, left);
  return operation(context, first, integerOperand(context, right));
}

template <double (*operation)(double)>
Number onFloat(Context& context, Number operand, Number) {
  const double real = floatOperand(context, operand);
  return checkedFloat(context, operation(real), real);
}

template <double (*operation)(double, double)>
Number onFloats(Context& context, Number left, Number right) {
  const double first = floatOperand(context, left);
  const double second = floatOperand(context, right);
  return checkedFloat(context, operation(first, second), first, second);
}

/// Exact unless an operand is a float.
template <Cell (*whole)(Store&, Cell, Cell), Cell (*exact)(Store&, Cell, Cell), class Operator>
Number onNumbers(Context& context, Number left, Number right) {
  if (left.isInteger() && right.isInteger()) return whole(context, left.exact(), right.exact());
  if (!left.isFloat() && !right.isFloat()) {
    return Number::of(context, exact(context, left.exact(), right.exact()));
  }
  const double first = floatOperand(context, left);
  const double second = floatOperand(context, right);
  return checkedFloat(context, Operator()(first, second), first, second);
}

template <double (*ofFloat)(double), Cell (*ofFraction)(Store&, Cell)>
Number rounding(Context& context, Number operand, Number) {
  if (operand.isInteger()) return operand;
  if (!operand.isFloat()) return ofFraction(context, operand.exact());
  if (!std::isfinite(operand.real())) evaluationError(context, "undefined");
  return integerFromFloat(context, ofFloat(operand.real()));
}

inline constexpr auto kSum = onNumbers<integers::add, rationals::add, std::plus<>>;
inline constexpr auto kDifference =
    onNumbers<integers::subtract, rationals::subtract, std::minus<>>;
inline constexpr auto kProduct =
    onNumbers<integers::multiply, rationals::multiply, std::multiplies<>>;

/// A float for two integers.
Number quotientOf(Context& context, Number left, Number right);

/// The code of a string or an atom that is one character long, or else none.
Cell codeOfCharacter(const Store& store, Cell term);

}  // namespace orrery
