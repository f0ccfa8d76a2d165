// The arithmetic functions that SWI-Prolog 9 defines otherwise than ISO does.
#include "engine/arithmetic/adapters.hpp"
#include "engine/arithmetic/arithmetic.hpp"
#include "engine/arithmetic/function_table.hpp"
#include "engine/terms/numbers.hpp"

namespace orrery {
namespace swi {
namespace {

using Function = Evaluable::Function;

/// Unless a flag allows it, no result is infinite, even if an operand is.
double checked(Context& context, double real) {
  if (std::isfinite(real)) [[likely]] {
    return real;
  }
  const ArithmeticRules& rules = context.arithmeticRules();
  return (std::isnan(real) ? rules.allowsUndefined : rules.allowsOverflow)
             ? real
             : checkedFloat(context, real);
}

template <double (*operation)(double)>
Number onReal(Context& context, Number operand, Number) {
  return checked(context, operation(checked(context, floatOperand(context, operand))));
}

template <Function exact, class Operator>
Number onReals(Context& context, Number left, Number right) {
  if (!left.isFloat() && !right.isFloat()) return exact(context, left, right);
  const double first = floatOperand(context, left);
  return checked(context, Operator()(first, floatOperand(context, right)));
}

double unchanged(double real) { return real; }

bool isZero(Number number) {
  return number.isFloat() ? number.real() == 0 : number.exact() == Cell::integer(0);
}

bool isNegative(const Store& store, Number number) {
  return number.isFloat() ? number.real() < 0 : rationals::sign(store, number.exact()) < 0;
}

Number divide(Context& context, Number left, Number right) {
  if (!left.isFloat() && !right.isFloat()) {
    const bool givesFloat =
        left.isInteger() && right.isInteger() && !context.arithmeticRules().prefersRationals &&
        integers::remainder(context, left.exact(), right.exact()) != Cell::integer(0);
    return givesFloat
               ? quotientOf(context, left, right)
               : Number::of(context, rationals::divide(context, left.exact(), right.exact()));
  }
  const double dividend = floatOperand(context, left);
  const double quotient = dividend / floatOperand(context, right);
  if (!isZero(right) || std::isnan(quotient)) return checked(context, quotient);
  if (!context.arithmeticRules().allowsZeroDivision) evaluationError(context, "zero_divisor");
  return quotient;
}

Number raise(Context& context, Number base, Number exponent) {
  constexpr Cell kOne = Cell::integer(1);
  if (isZero(exponent) || base.exact() == kOne) return kOne;
  if (isZero(base) && isNegative(context, exponent)) evaluationError(context, "zero_divisor");
  if (base.exact() == Cell::integer(0)) return base;
  if (base.isInteger() && exponent.isInteger() && !context.arithmeticRules().prefersRationals) {
    if (!isNegative(context, exponent) || base.exact() == Cell::integer(-1)) {
      return integers::power(context, base.exact(), exponent.exact());
    }
  } else if (!base.isFloat() && !exponent.isFloat()) {
    const std::optional<Cell> exact = rationals::power(context, base.exact(), exponent.exact());
    if (exact) return Number::of(context, *exact);
  }
  const double real = floatOperand(context, base);
  return checked(context, std::pow(real, floatOperand(context, exponent)));
}

/// A NaN loses. Of two that have one value, a float wins.
template <int kSign>
Number extreme(Context& context, Number left, Number right) {
  if (left.isFloat() && std::isnan(left.real())) return right;
  if (right.isFloat() && std::isnan(right.real())) return left;
  const Cell first = left.toCell(context);
  const Cell second = right.toCell(context);
  if (left.isFloat() != right.isFloat() && compareNumbers(context, first, second) == 0) {
    return left.isFloat() ? left : right;
  }
  return kSign * context.compare(first, second, DialectId::Swi) < 0 ? right : left;
}

Number signOf(Context& context, Number operand, Number) {
  if (!operand.isFloat()) return Cell::integer(rationals::sign(context, operand.exact()));
  if (std::isnan(operand.real())) return operand;
  return isZero(operand) ? 0.0 : std::copysign(1.0, operand.real());
}

Number withSignOf(Context& context, Number size, Number sign) {
  if (size.isFloat()) return std::copysign(size.real(), floatOperand(context, sign));
  const bool negative = sign.isFloat() ? std::signbit(sign.real()) : isNegative(context, sign);
  return negative == isNegative(context, size) ? size
                                               : kDifference(context, Cell::integer(0), size);
}

/// What is not finite stays as it is.
template <double (*ofFloat)(double), Cell (*ofFraction)(Store&, Cell)>
Number whole(Context& context, Number operand, Number) {
  if (operand.isFloat() && !std::isfinite(operand.real())) return operand;
  return rounding<ofFloat, ofFraction>(context, operand, operand);
}

Number integerPart(Context& context, Number operand, Number) {
  if (!operand.isFloat()) return rationals::truncate(context, operand.exact());
  return onReal<std::trunc>(context, operand, operand);
}

Number fractionalPart(Context& context, Number operand, Number) {
  if (operand.isFloat() && std::isinf(operand.real())) return 0.0;
  return kDifference(context, operand, integerPart(context, operand, operand));
}

template <int kLeast>
void requireAtLeast(Store& store, Number operand) {
  const Cell integer = integerOperand(store, operand);
  if (integers::sign(store, integer) >= kLeast) return;
  domainError(store, kLeast == 0 ? "not_less_than_zero" : "not_less_than_one", integer);
}

/// For a function whose operands have a lower bound.
template <int kLeast, Function function>
Number from(Context& context, Number left, Number right) {
  if (left.isFloat()) checked(context, left.real());
  requireAtLeast<kLeast>(context, right);
  requireAtLeast<kLeast>(context, left);
  return function(context, left, right);
}

Number complementOf(Context& context, Number operand, Number) {
  if (operand.isFloat()) checked(context, operand.real());
  return integers::subtract(context, Cell::integer(-1), integerOperand(context, operand));
}

Number randomBelow(Context& context, Number bound, Number) {
  if (bound.isFloat() && std::isfinite(bound.real()) && bound.real() == std::trunc(bound.real())) {
    bound = integerFromFloat(context, bound.real());
  }
  requireAtLeast<1>(context, bound);
  return integers::randomBelow(context, context.shared().randomState, bound.exact());
}

Number modularPower(Context& context, Number pair, Number modulus) {
  const Cell base = context.argument(pair.exact(), 0);
  const Cell exponent = context.argument(pair.exact(), 1);
  for (const Cell operand : {base, exponent})
    requireAtLeast<0>(context, Number::of(context, operand));
  requireAtLeast<1>(context, modulus);
  return integers::modularPower(context, base, exponent, modulus.exact());
}

constexpr Evaluable kFunctions[] = {
    {"+", 2, onReals<kSum, std::plus<>>},
    {"-", 2, onReals<kDifference, std::minus<>>},
    {"*", 2, onReals<kProduct, std::multiplies<>>},
    {"/", 2, divide},
    {"^", 2, raise},
    {"**", 2, raise},
    {"min", 2, extreme<-1>},
    {"max", 2, extreme<1>},
    {"sign", 1, signOf},
    {"copysign", 2, withSignOf},

    {"\\", 1, complementOf},
    {"msb", 1, from<1, onInteger<integers::highestBit>>},
    {"lsb", 1, from<1, onInteger<integers::lowestBit>>},
    {"popcount", 1, from<0, onInteger<integers::countBits>>},
    {"getbit", 2, from<0, onIntegers<integers::bitAt>>},

    {"floor", 1, whole<std::floor, rationals::floor>},
    {"ceiling", 1, whole<std::ceil, rationals::ceiling>},
    {"ceil", 1, whole<std::ceil, rationals::ceiling>},
    {"truncate", 1, whole<std::trunc, rationals::truncate>},
    {"round", 1, whole<std::round, rationals::roundHalfAway>},
    {"integer", 1, whole<std::round, rationals::roundHalfAway>},
    {"float_integer_part", 1, integerPart},
    {"float_fractional_part", 1, fractionalPart},

    {"float", 1, onReal<unchanged>},
    {"sqrt", 1, onReal<std::sqrt>},
    {"exp", 1, onReal<std::exp>},
    {"log", 1, onReal<std::log>},
    {"log10", 1, onReal<std::log10>},
    {"erf", 1, onReal<std::erf>},
    {"erfc", 1, onReal<std::erfc>},
    {"sin", 1, onReal<std::sin>},
    {"cos", 1, onReal<std::cos>},
    {"tan", 1, onReal<std::tan>},
    {"asin", 1, onReal<std::asin>},
    {"acos", 1, onReal<std::acos>},
    {"atan", 1, onReal<std::atan>},
    {"sinh", 1, onReal<std::sinh>},
    {"cosh", 1, onReal<std::cosh>},
    {"tanh", 1, onReal<std::tanh>},
    {"asinh", 1, onReal<std::asinh>},
    {"acosh", 1, onReal<std::acosh>},
    {"atanh", 1, onReal<std::atanh>},
    {"atan2", 2, onFloats<std::atan2>},
    {"atan", 2, onFloats<std::atan2>},

    {"powm", 3, modularPower},
    {"random", 1, randomBelow, Evaluable::kImpure},
};

constexpr FunctionTable kTable(kFunctions);

Number valueOfOther(Store& store, Cell term) {
  if (store.isString(term) && codeOfCharacter(store, term)) return codeOfCharacter(store, term);
  if (term.isList() && store.argument(term, 1) == kNil) {
    const Cell element = store.argument(term, 0);
    if (element.isVariable()) instantiationError(store);
    if (element.isSmallInteger() && element.asInteger() >= 0) return element;
    if (element.isAtom() && codeOfCharacter(store, element)) return codeOfCharacter(store, element);
    typeError(store, "character", element);
  }
  if (term.isList() || store.isString(term)) typeError(store, "[]", term);
  // The operands are looked at before the function is.
  for (std::size_t index = term.isStructure() ? store.cells(term)->arity() : 0; index-- > 0;) {
    const Cell operand = store.argument(term, index);
    if (operand.isVariable()) instantiationError(store);
    if (operand.isAtom() && findEvaluable(store.atoms(), store.functorOf(operand)) == nullptr) {
      return valueOfOther(store, operand);
    }
  }
  const bool hasIndicator =
      term.isAtom() ? term != kNil : term.isStructure() && store.cells(term)->arity() != 0;
  typeError(store, "evaluable", hasIndicator ? store.indicator(store.functorOf(term)) : term);
}

}  // namespace
}  // namespace swi

const DialectArithmetic kSwiArithmetic{swi::kTable, swi::valueOfOther, true};

}  // namespace orrery
