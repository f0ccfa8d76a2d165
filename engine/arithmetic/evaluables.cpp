// The standard arithmetic functions.
#include "engine/arithmetic/evaluables.hpp"

#include <cfloat>
#include <functional>
#include <numbers>

#include "engine/arithmetic/adapters.hpp"
#include "engine/arithmetic/function_table.hpp"
#include "engine/process/clocks.hpp"
#include "engine/terms/numbers.hpp"
#include "engine/terms/strings.hpp"
#include "parser/characters.hpp"

namespace orrery {
namespace {

template <std::int64_t value>
Number integerConstant(Context& context, Number, Number) {
  return context.integer(value);
}

// Operations on floats. They return a NaN where the function is undefined, poles included.

double floatQuotient(double left, double right) { return left / right; }

template <double (*logarithm)(double)>
double ofPositive(double real) {
  return real > 0 ? logarithm(real) : NAN;
}

double logarithmToBase(double base, double real) {
  return base == 1 ? NAN : ofPositive<std::log>(real) / ofPositive<std::log>(base);
}

double floatPower(double base, double exponent) {
  return base == 0 && exponent < 0 ? NAN : std::pow(base, exponent);
}

double angleOf(double y, double x) { return x == 0 && y == 0 ? NAN : std::atan2(y, x); }
double cotangent(double angle) { return angle == 0 ? NAN : 1 / std::tan(angle); }
double arcCotangent(double real) { return std::atan(1 / real); }
double areaTangent(double real) { return std::abs(real) < 1 ? std::atanh(real) : NAN; }
double fractionOf(double real) { return real - std::trunc(real); }

/// ISO's floor(x + 1/2), without the rounding error of that sum.
double roundHalfUp(double real) {
  const double below = std::floor(real);
  return real - below >= 0.5 ? below + 1 : below;
}

// Functions that fit no adapter.

Number powerOf(Context& context, Number base, Number exponent) {
  if (base.isInteger() && exponent.isInteger()) {
    return integers::power(context, base.exact(), exponent.exact());
  }
  if (!base.isFloat() && !exponent.isFloat()) {
    const std::optional<Cell> exact = rationals::power(context, base.exact(), exponent.exact());
    if (exact) return Number::of(context, *exact);
  }
  return onFloats<floatPower>(context, base, exponent);
}

Number modularPower(Context& context, Number pair, Number modulus) {
  const auto natural = [&](Number operand) {
    const Cell integer = integerOperand(context, operand);
    if (integers::sign(context, integer) < 0) domainError(context, "not_less_than_zero", integer);
    return integer;
  };
  const Cell base = natural(Number::of(context, context.argument(pair.exact(), 0)));
  const Cell exponent = natural(Number::of(context, context.argument(pair.exact(), 1)));
  return integers::modularPower(context, base, exponent, natural(modulus));
}

Number negation(Context& context, Number operand, Number) {
  return operand.isFloat() ? Number(-operand.real())
                           : kDifference(context, Cell::integer(0), operand);
}

Number signOf(Context& context, Number operand, Number) {
  if (operand.isInteger()) return Cell::integer(integers::sign(context, operand.exact()));
  if (!operand.isFloat()) return Cell::integer(rationals::sign(context, operand.exact()));
  return operand.real() == 0 ? operand.real() : std::copysign(1.0, operand.real());
}

Number magnitudeOf(Context& context, Number operand, Number) {
  if (operand.isFloat()) return std::abs(operand.real());
  const bool isNegative = signOf(context, operand, operand).exact() == Cell::integer(-1);
  return isNegative ? negation(context, operand, operand) : operand;
}

Number exactQuotient(Context& context, Number left, Number right) {
  const Cell dividend = exactOperand(context, left);
  return Number::of(context, rationals::divide(context, dividend, exactOperand(context, right)));
}

template <Cell (*part)(Store&, Cell)>
Number partOf(Context& context, Number operand, Number) {
  return part(context, exactOperand(context, operand));
}

template <Cell (*convert)(Store&, double)>
Number madeExact(Context& context, Number operand, Number) {
  if (!operand.isFloat()) return operand;
  if (std::isnan(operand.real())) evaluationError(context, "undefined");
  if (std::isinf(operand.real())) evaluationError(context, "rational_overflow");
  return Number::of(context, convert(context, operand.real()));
}

/// Not lgamma, which leaves the sign in a global variable.
double logGamma(double real) {
  int sign = 0;
  return lgamma_r(real, &sign);
}

Number itself(Context&, Number operand, Number) { return operand; }

bool isLess(Store& store, Number left, Number right) {
  if (left.isFloat() && right.isFloat()) return left.real() < right.real();
  return compareNumbers(store, left.toCell(store), right.toCell(store)) < 0;
}

Number lesserOf(Context& context, Number left, Number right) {
  return isLess(context, right, left) ? right : left;
}

Number greaterOf(Context& context, Number left, Number right) {
  return isLess(context, left, right) ? right : left;
}

Cell complementOf(Store& store, Cell integer) {
  return integers::subtract(store, Cell::integer(-1), integer);
}

Cell successorOf(Store& store, Cell integer) {
  return integers::add(store, integer, Cell::integer(1));
}

Number randomInteger(Context& context, Number bound, Number) {
  return integers::randomBelow(context, context.shared().randomState,
                               integerOperand(context, bound));
}

/// Strictly between 0 and 1.
Number randomFloat(Context& context, Number, Number) {
  const std::uint64_t bits = integers::randomBits(context.shared().randomState);
  return static_cast<double>(bits >> 11 | 1) * 0x1p-53;
}

Number wholeCalendarSeconds(Context& context, Number, Number) {
  return integerFromFloat(context, calendarSeconds());
}

constexpr bool kImpure = Evaluable::kImpure;

constexpr Evaluable kEvaluables[] = {
    {"+", 2, kSum},
    {"-", 2, kDifference},
    {"*", 2, kProduct},
    {"/", 2, quotientOf},
    {"^", 2, powerOf},
    {"**", 2, onFloats<floatPower>},
    {"+", 1, itself},
    {"eval", 1, itself},
    {"-", 1, negation},
    {"abs", 1, magnitudeOf},
    {"sign", 1, signOf},
    {"min", 2, lesserOf},
    {"max", 2, greaterOf},
    {"plus", 2, kSum},

    {"//", 2, onIntegers<integers::quotient>},
    {"rem", 2, onIntegers<integers::remainder>},
    {"div", 2, onIntegers<integers::floorQuotient>},
    {"mod", 2, onIntegers<integers::modulo>},
    {"gcd", 2, onIntegers<integers::greatestCommonDivisor>},
    {"lcm", 2, onIntegers<integers::leastCommonMultiple>},
    {"succ", 1, onInteger<successorOf>},
    {"powm", 3, modularPower},

    {"rdiv", 2, exactQuotient},
    {"numerator", 1, partOf<rationals::numerator>},
    {"denominator", 1, partOf<rationals::denominator>},
    {"rational", 1, madeExact<rationals::fromFloat>},
    {"rationalize", 1, madeExact<rationals::simplestFor>},

    {"/\\", 2, onIntegers<integers::bitwiseAnd>},
    {"\\/", 2, onIntegers<integers::bitwiseOr>},
    {"xor", 2, onIntegers<integers::bitwiseXor>},
    {"\\", 1, onInteger<complementOf>},
    {"<<", 2, onIntegers<integers::shiftLeft>},
    {">>", 2, onIntegers<integers::shiftRight>},
    {"getbit", 2, onIntegers<integers::bitAt>},
    {"msb", 1, onInteger<integers::highestBit>},
    {"lsb", 1, onInteger<integers::lowestBit>},
    {"popcount", 1, onInteger<integers::countBits>},

    {"floor", 1, rounding<std::floor, rationals::floor>},
    {"ceiling", 1, rounding<std::ceil, rationals::ceiling>},
    {"ceil", 1, rounding<std::ceil, rationals::ceiling>},
    {"truncate", 1, rounding<std::trunc, rationals::truncate>},
    {"trunc", 1, rounding<std::trunc, rationals::truncate>},
    {"round", 1, rounding<roundHalfUp, rationals::roundHalfUp>},
    {"integer", 1, rounding<std::round, rationals::roundHalfAway>},
    {"float", 1,
     [](Context& context, Number operand, Number) {
       return Number(floatOperand(context, operand));
     }},
    {"float_integer_part", 1, onFloat<std::trunc>},
    {"float_fractional_part", 1, onFloat<fractionOf>},
    {"copysign", 2, onFloats<std::copysign>},
    {"nexttoward", 2, onFloats<std::nextafter>},

    {"sqrt", 1, onFloat<std::sqrt>},
    {"exp", 1, onFloat<std::exp>},
    {"exp", 2, onFloats<floatPower>},
    {"log", 1, onFloat<ofPositive<std::log>>},
    {"log2", 1, onFloat<ofPositive<std::log2>>},
    {"log10", 1, onFloat<ofPositive<std::log10>>},
    {"log", 2, onFloats<logarithmToBase>},
    {"lgamma", 1, onFloat<logGamma>},
    {"erf", 1, onFloat<std::erf>},
    {"erfc", 1, onFloat<std::erfc>},

    {"sin", 1, onFloat<std::sin>},
    {"cos", 1, onFloat<std::cos>},
    {"tan", 1, onFloat<std::tan>},
    {"cot", 1, onFloat<cotangent>},
    {"asin", 1, onFloat<std::asin>},
    {"acos", 1, onFloat<std::acos>},
    {"atan", 1, onFloat<std::atan>},
    {"acot", 1, onFloat<arcCotangent>},
    {"atan2", 2, onFloats<angleOf>},
    {"atan", 2, onFloats<angleOf>},
    {"sinh", 1, onFloat<std::sinh>},
    {"cosh", 1, onFloat<std::cosh>},
    {"tanh", 1, onFloat<std::tanh>},
    {"asinh", 1, onFloat<std::asinh>},
    {"acosh", 1, onFloat<std::acosh>},
    {"atanh", 1, onFloat<areaTangent>},

    {"pi", 0, [](Context&, Number, Number) { return Number(std::numbers::pi); }},
    {"e", 0, [](Context&, Number, Number) { return Number(std::numbers::e); }},
    {"epsilon", 0, [](Context&, Number, Number) { return Number(DBL_EPSILON); }},
    {"inf", 0, [](Context&, Number, Number) { return Number(HUGE_VAL); }},
    {"nan", 0, [](Context&, Number, Number) { return Number(std::nan("")); }},
    {"max_integer", 0, integerConstant<INT64_MAX>},
    {"min_integer", 0, integerConstant<INT64_MIN>},
    {"max_tagged_integer", 0, integerConstant<Cell::kMaxInteger>},
    {"min_tagged_integer", 0, integerConstant<Cell::kMinInteger>},

    {"random", 1, randomInteger, kImpure},
    {"random", 0, randomFloat, kImpure},
    {"random_float", 0, randomFloat, kImpure},
    {"cputime", 0, [](Context&, Number, Number) { return Number(processorSeconds()); }, kImpure},
    {"realtime", 0, wholeCalendarSeconds, kImpure},
};

constexpr FunctionTable kStandardTable(kEvaluables);

/// "a" is the code of a, whether it was read as codes, as characters or as a string.
Number valueOfText(Store& store, Cell term) {
  Cell character = term.isBox() ? term : Cell{};
  if (term.isList() && store.argument(term, 1) == kNil) {
    character = store.argument(term, 0);
    if (character.isVariable()) instantiationError(store);
    if (store.isNumber(character)) return Number::of(store, character);
  }
  if (character && codeOfCharacter(store, character)) return codeOfCharacter(store, character);
  typeError(store, "evaluable", term.isBox() ? term : store.indicator(store.functorOf(term)));
}

}  // namespace

Number quotientOf(Context& context, Number left, Number right) {
  if (left.isInteger() && right.isInteger()) {
    return checkedFloat(context, integers::ratio(context, left.exact(), right.exact()));
  }
  if (!left.isFloat() && !right.isFloat()) return exactQuotient(context, left, right);
  if (floatOperand(context, right) == 0 && floatOperand(context, left) != 0) {
    evaluationError(context, "zero_divisor");
  }
  return onFloats<floatQuotient>(context, left, right);
}

Cell codeOfCharacter(const Store& store, Cell term) {
  std::string_view text;
  if (term.isAtom() && store.atoms().length(term.asAtom()) == 1) text = store.text(term);
  if (store.isString(term) && stringLength(store, term) == 1) text = stringText(store, term);
  return text.empty() ? Cell{} : Cell::integer(syntax::firstCharacter(text).code);
}

const DialectArithmetic kIsoArithmetic{kStandardTable, valueOfText};

}  // namespace orrery
