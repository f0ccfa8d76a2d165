// The table of arithmetic functions. Most rows are an operation on integers or on floats, wrapped
// in an adapter that checks the operands and the result.
#include "engine/arithmetic/evaluables.hpp"

#include <array>
#include <cfloat>
#include <cmath>
#include <functional>
#include <numbers>

#include "engine/arithmetic/integers.hpp"
#include "engine/process/clocks.hpp"
#include "engine/terms/big_integer.hpp"
#include "engine/terms/errors.hpp"
#include "engine/terms/numbers.hpp"

namespace orrery {
namespace {

Cell integerOperand(Store& store, Number operand) {
  if (!operand.isInteger()) typeError(store, "integer", operand.toCell(store));
  return operand.integer();
}

double floatOperand(Store& store, Number operand) {
  if (!operand.isInteger()) return operand.real();
  const Cell integer = operand.integer();
  return integer.isSmallInteger() ? static_cast<double>(integer.asInteger())
                                  : integers::toFloat(store, integer);
}

/// No result is ever a NaN, and one is infinite only if an operand was.
double checkedFloat(Store& store, double result, double left = 0, double right = 0) {
  if (std::isfinite(result)) [[likely]] {
    return result;
  }
  if (std::isnan(result)) evaluationError(store, "undefined");
  if (std::isfinite(left) && std::isfinite(right)) evaluationError(store, "float_overflow");
  return result;
}

// Adapters.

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

/// Exact on two integers; otherwise both operands become floats.
template <Cell (*exact)(Store&, Cell, Cell), double (*inexact)(double, double)>
Number onNumbers(Context& context, Number left, Number right) {
  if (left.isInteger() && right.isInteger()) return exact(context, left.integer(), right.integer());
  return onFloats<inexact>(context, left, right);
}

template <double (*toWhole)(double)>
Number rounding(Context& context, Number operand, Number) {
  if (operand.isInteger()) return operand;
  if (!std::isfinite(operand.real())) evaluationError(context, "undefined");
  return integerFromFloat(context, toWhole(operand.real()));
}

template <std::int64_t value>
Number integerConstant(Context& context, Number, Number) {
  return context.integer(value);
}

// Operations on floats. They return a NaN where the function is undefined, poles included.

template <class Operator>
double infix(double left, double right) {
  return Operator()(left, right);
}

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

constexpr auto sumOf = onNumbers<integers::add, infix<std::plus<>>>;
constexpr auto differenceOf = onNumbers<integers::subtract, infix<std::minus<>>>;

Number divide(Context& context, Number left, Number right) {
  if (left.isInteger() && right.isInteger()) {
    return checkedFloat(context, integers::ratio(context, left.integer(), right.integer()));
  }
  if (floatOperand(context, right) == 0 && floatOperand(context, left) != 0) {
    evaluationError(context, "zero_divisor");
  }
  return onFloats<infix<std::divides<>>>(context, left, right);
}

Number negation(Context& context, Number operand, Number) {
  if (!operand.isInteger()) return -operand.real();
  return integers::subtract(context, Cell::integer(0), operand.integer());
}

Number magnitudeOf(Context& context, Number operand, Number) {
  if (!operand.isInteger()) return std::abs(operand.real());
  return integers::sign(context, operand.integer()) < 0 ? negation(context, operand, operand)
                                                        : operand;
}

Number signOf(Context& context, Number operand, Number) {
  if (operand.isInteger()) return Cell::integer(integers::sign(context, operand.integer()));
  return operand.real() == 0 ? operand.real() : std::copysign(1.0, operand.real());
}

bool isLess(Store& store, Number left, Number right) {
  if (!left.isInteger() && !right.isInteger()) return left.real() < right.real();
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

constexpr bool kImpure = false;

constexpr Evaluable kEvaluables[] = {
    {"+", 2, sumOf},
    {"-", 2, differenceOf},
    {"*", 2, onNumbers<integers::multiply, infix<std::multiplies<>>>},
    {"/", 2, divide},
    {"^", 2, onNumbers<integers::power, floatPower>},
    {"**", 2, onFloats<floatPower>},
    {"+", 1, [](Context&, Number operand, Number) { return operand; }},
    {"-", 1, negation},
    {"abs", 1, magnitudeOf},
    {"sign", 1, signOf},
    {"min", 2, lesserOf},
    {"max", 2, greaterOf},
    {"plus", 2, sumOf},

    {"//", 2, onIntegers<integers::quotient>},
    {"rem", 2, onIntegers<integers::remainder>},
    {"div", 2, onIntegers<integers::floorQuotient>},
    {"mod", 2, onIntegers<integers::modulo>},
    {"gcd", 2, onIntegers<integers::greatestCommonDivisor>},
    {"lcm", 2, onIntegers<integers::leastCommonMultiple>},
    {"succ", 1, onInteger<successorOf>},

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

    {"floor", 1, rounding<std::floor>},
    {"ceiling", 1, rounding<std::ceil>},
    {"truncate", 1, rounding<std::trunc>},
    {"trunc", 1, rounding<std::trunc>},
    {"round", 1, rounding<roundHalfUp>},
    {"integer", 1, rounding<std::round>},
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

// Two indexes into the table, both built by the compiler. Each slot holds a row's number plus one.

constexpr std::size_t kMostOperands = 2;
constexpr std::size_t kKnownAtomCount = kAsciiAtoms + kKnownAtoms.size();
static_assert(std::size(kEvaluables) < 128);

/// For names that are known atoms, which all the operators are.
constexpr auto kRowsByAtom = [] {
  std::array<std::array<std::uint8_t, kMostOperands + 1>, kKnownAtomCount> slots{};
  std::uint8_t number = 0;
  for (const Evaluable& row : kEvaluables) {
    ++number;
    if (row.name.size() == 1) slots[row.name[0]][row.arity] = number;
    for (std::size_t known = 0; known < kKnownAtoms.size(); ++known) {
      if (kKnownAtoms[known] == row.name) slots[kAsciiAtoms + known][row.arity] = number;
    }
  }
  return slots;
}();

constexpr std::uint8_t firstSlotOf(std::string_view name) {
  return static_cast<std::uint8_t>(name.front() * 31 + name.back() * 7 + name.size() * 53);
}

/// For the rest: a hash table with linear probing.
constexpr auto kRowsByText = [] {
  std::array<std::uint8_t, 256> slots{};
  std::uint8_t number = 0;
  for (const Evaluable& row : kEvaluables) {
    std::uint8_t slot = firstSlotOf(row.name);
    while (slots[slot] != 0) ++slot;
    slots[slot] = ++number;
  }
  return slots;
}();

}  // namespace

const Evaluable* findEvaluable(const AtomTable& atoms, Cell functor) {
  if (functor.arity() > kMostOperands) return nullptr;
  if (const auto atom = static_cast<std::size_t>(functor.name()); atom < kKnownAtomCount) {
    const std::uint8_t number = kRowsByAtom[atom][functor.arity()];
    return number == 0 ? nullptr : &kEvaluables[number - 1];
  }
  const std::string_view name = atoms.text(functor.name());
  for (std::uint8_t slot = firstSlotOf(name); kRowsByText[slot] != 0; ++slot) {
    const Evaluable& row = kEvaluables[kRowsByText[slot] - 1];
    if (row.arity == functor.arity() && row.name == name) return &row;
  }
  return nullptr;
}

}  // namespace orrery
