// Arithmetic as predicates. The compiler inlines is/2 and the comparisons; these rows serve call/N.
#include "engine/arithmetic/arithmetic.hpp"

#include <cmath>
#include <functional>

#include "builtins/common/builtin.hpp"
#include "builtins/common/prolog_system.hpp"
#include "engine/arithmetic/evaluables.hpp"
#include "engine/arithmetic/integers.hpp"
#include "engine/process/clocks.hpp"
#include "engine/terms/numbers.hpp"

namespace orrery {
namespace {

bool evaluateInto(Context& context, const Cell* arguments) {
  return context.unify(arguments[0], evaluate(context, arguments[1], context.dialect()));
}

template <class Relation>
bool testValues(Context& context, const Cell* arguments) {
  const Cell left = evaluate(context, arguments[0], context.dialect());
  const Cell right = evaluate(context, arguments[1], context.dialect());
  if (areUnordered(context, left, right, context.dialect())) return Relation()(std::nan(""), 0.0);
  return Relation()(compareNumbers(context, left, right), 0);
}

bool successor(Context& context, const Cell* arguments) {
  const Cell lower = arguments[0];
  const Cell higher = arguments[1];
  for (const Cell given : {lower, higher}) {
    if (!given.isVariable() && expectInteger(context, given) < 0) {
      domainError(context, "not_less_than_zero", given);
    }
  }
  constexpr Cell kStep = Cell::integer(1);
  if (!lower.isVariable()) return context.unify(higher, integers::add(context, lower, kStep));
  return expectInteger(context, higher) > 0 &&
         context.unify(lower, integers::subtract(context, higher, kStep));
}

bool plus(Context& context, const Cell* arguments) {
  const auto solve = [&](int unknown, int first, Atom operation, int second) {
    for (const Cell given : {arguments[first], arguments[second]}) {
      if (!context.isNumber(given)) expectInteger(context, given);
    }
    const Evaluable& function = *findEvaluable(context.atoms(), Cell::functor(operation, 2));
    return context.unify(arguments[unknown],
                         applyEvaluable(context, function, arguments[first], arguments[second]));
  };
  if (arguments[0].isVariable()) return solve(0, 2, "-"_atom, 1);
  if (arguments[1].isVariable()) return solve(1, 2, "-"_atom, 0);
  return solve(2, 0, "+"_atom, 1);
}

bool plusOfIntegers(Context& context, const Cell* arguments) {
  for (const Cell given : std::span(arguments, 3)) {
    if (!given.isVariable()) expectInteger(context, given);
  }
  return plus(context, arguments);
}

bool setRandom(Context& context, const Cell* arguments) {
  const Cell option = expectCallable(context, arguments[0]);
  if (!context.hasFunctor(option, context.atoms().intern("seed"), 1)) {
    domainError(context, "random_option", option);
  }
  const Cell seed = context.argument(option, 0);
  std::uint64_t& state = context.prolog().randomState;
  if (seed == context.atom("random")) {
    state = integers::randomBits(state) ^ std::bit_cast<std::uint64_t>(calendarSeconds());
  } else {
    expectInteger(context, seed);
    state = integers::bitwiseAnd(context, seed, Cell::integer(Cell::kMaxInteger)).asInteger();
  }
  return true;
}

/// '$evaluables'(-Indicators)
bool listEvaluables(Context& context, const Cell* arguments) {
  std::vector<Cell> indicators;
  for (const Evaluable& row : standardEvaluables()) {
    indicators.push_back(
        context.indicator(Cell::functor(context.atoms().intern(row.name), row.arity)));
  }
  return context.unify(arguments[0], context.list(indicators));
}

constexpr Builtin kArithmeticBuiltins[] = {
    {"$evaluables", 1, Effect::Pure, listEvaluables},
    {"is", 2, Effect::Pure, evaluateInto, "is(?Value, +Expression): Evaluates Expression."},
    {"=:=", 2, Effect::Pure, testValues<std::equal_to<>>,
     "=:=(+Left, +Right): The expressions have equal values."},
    {"=\\=", 2, Effect::Pure, testValues<std::not_equal_to<>>,
     "=\\=(+Left, +Right): The expressions have different values."},
    {"<", 2, Effect::Pure, testValues<std::less<>>,
     "<(+Left, +Right): Left has the smaller value."},
    {"=<", 2, Effect::Pure, testValues<std::less_equal<>>,
     "=<(+Left, +Right): The value of Left is at most that of Right."},
    {">", 2, Effect::Pure, testValues<std::greater<>>,
     ">(+Left, +Right): Left has the greater value."},
    {">=", 2, Effect::Pure, testValues<std::greater_equal<>>,
     ">=(+Left, +Right): The value of Left is at least that of Right."},
    {"succ", 2, Effect::Pure, successor,
     "succ(?Natural, ?Next): Next is Natural + 1; either may be unbound."},
    {"plus", 3, Effect::Pure, plus,
     "plus(?Left, ?Right, ?Sum): Sum is Left + Right; any one may be unbound."},
    {"set_random", 1, Effect::Ordered, setRandom,
     "set_random(+Option): Restarts the random numbers, from seed(Integer) or seed(random)."},
};

constexpr Builtin kSwiArithmeticBuiltins[] = {{"plus", 3, Effect::Pure, plusOfIntegers}};

}  // namespace

BuiltinTable arithmeticBuiltins() { return kArithmeticBuiltins; }
BuiltinTable swiArithmeticBuiltins() { return kSwiArithmeticBuiltins; }

}  // namespace orrery
