// Products, absolute values, minima and maxima. The last variable of each is the result.
#include "builtins/constraints/propagators/goals.hpp"
#include "builtins/constraints/propagators/linear.hpp"
#include "builtins/constraints/propagators/posting.hpp"

namespace orrery::fd {
namespace {

/// Narrows x to the quotients of z by the values of y.
template <class Number>
bool divideInto(Solver& solver, Variable x, Variable z, Variable y) {
  const auto [least, most] = solver.bounds<Number>(z);
  const auto [low, high] = solver.bounds<Number>(y);
  if (low > 0 && least >= 0 && solver.min<Number>(x) >= 0) {
    // The usual case, in which a multiplication can show that no division is needed.
    return (solver.min<Number>(x) * high >= least || solver.atLeast(x, ceilDivide(least, high))) &&
           (solver.max<Number>(x) * low <= most || solver.atMost(x, floorDivide(most, low)));
  }
  if (solver.contains(y, Number(0)) && solver.contains(z, Number(0))) return true;
  // By the negative divisors, and by the positive ones.
  const auto quotientsBy = [&, least = least, most = most](const Number& first,
                                                           const Number& last) {
    return Range<Number>{std::min({ceilDivide(least, first), ceilDivide(least, last),
                                   ceilDivide(most, first), ceilDivide(most, last)}),
                         std::max({floorDivide(least, first), floorDivide(least, last),
                                   floorDivide(most, first), floorDivide(most, last)})};
  };
  Range<Number> one{1, 0};
  Range<Number> other{1, 0};
  if (low < 0) one = quotientsBy(low, solver.valueUpTo(y, std::min<Number>(high, -1)));
  if (high > 0) other = quotientsBy(solver.valueFrom(y, std::max<Number>(low, 1)), high);
  if (one.empty() || (!other.empty() && other.low < one.low)) std::swap(one, other);
  if (one.empty() || other.empty()) return !one.empty() && solver.within(x, one.low, one.high);
  return solver.within(x, one.low, std::max(one.high, other.high)) &&
         solver.removeRange(x, one.high + 1, other.low - 1);
}

template <class Number>
Status runTimes(Solver& solver, Propagator self, Variable /*cause*/) {
  Variable x = solver.variable(self, 0);
  Variable y = solver.variable(self, 1);
  const Variable z = solver.variable(self, 2);
  if (x == y) {
    postTimes(solver, x, x, z);
    return Status::Entailed;
  }
  if (solver.isFixed(y)) std::swap(x, y);
  if (solver.isFixed(x) && !solver.isLabeling()) {
    return retireIf(postLinear(solver, {{{solver.min<Integer>(x), y}, {-1, z}}}, Relation::Equal));
  }
  if (!solver.isFixed(x) && solver.isTired(self)) return Status::Waiting;
  const auto [xLow, xHigh] = solver.bounds<Number>(x);
  const auto [yLow, yHigh] = solver.bounds<Number>(y);
  const auto [low, high] = std::minmax({xLow * yLow, xLow * yHigh, xHigh * yLow, xHigh * yHigh});
  if (!solver.within(z, low, high)) return Status::Failed;
  if (low == high) return Status::Entailed;
  const Number zero = 0;
  if (low <= 0 && !solver.contains(z, zero) &&
      !(solver.remove(x, zero) && solver.remove(y, zero))) {
    return Status::Failed;
  }
  if (x == z || y == z) {
    const Variable other = x == z ? y : x;
    if (!solver.contains(z, zero)) return retireIf(solver.fix(other, Number(1)));
    if (!solver.contains(other, Number(1))) return retireIf(solver.fix(z, zero));
  }
  return waitIf(divideInto<Number>(solver, x, z, y) && divideInto<Number>(solver, y, z, x));
}

template <class Number>
Status runSquare(Solver& solver, Propagator self, Variable /*cause*/) {
  const Variable x = solver.variable(self, 0);
  const Variable z = solver.variable(self, 1);
  const auto [low, high] = solver.bounds<Number>(x);
  const Number far = std::max(-low, high);
  Number near = std::max(low, -high);
  if (near < 0) near = std::min(solver.valueFrom(x, Number(0)), -solver.valueUpTo(x, Number(0)));
  if (!solver.within(z, near * near, far * far)) return Status::Failed;
  if (near == far) return Status::Entailed;
  const auto [least, most] = solver.bounds<Number>(z);
  if (most < far * far) {
    const Number outer = squareRoot(most);
    if (!solver.within(x, -outer, outer)) return Status::Failed;
  }
  if (least <= near * near) return Status::Waiting;
  const Number inner = squareRoot(least - 1);
  return waitIf(solver.removeRange(x, -inner, inner));
}

Status runAbsolute(Solver& solver, Propagator self, Variable /*cause*/) {
  const Variable x = solver.variable(self, 0);
  const Variable z = solver.variable(self, 1);
  const Integer zero = 0;
  if (!solver.atLeast(z, zero)) return Status::Failed;
  if (solver.min<Integer>(x) >= 0) return solver.equate(z, x);
  bool holds = false;
  if (solver.fitsBits(x) && solver.fitsBits(z)) {
    const auto keepEitherSign = [&](Variable target, Variable source) {
      return solver.keepWords(target, [&](std::int64_t from) {
        return solver.window(source, from) | solver.mirroredWindow(source, -from);
      });
    };
    holds = keepEitherSign(z, x) && keepEitherSign(x, z);
  } else {
    const auto keepEitherSign = [&](Variable target, Variable source) {
      const Domain values = solver.domain(source);
      return solver.keep(target, values | values.scaled(-1));
    };
    holds = keepEitherSign(z, x) && keepEitherSign(x, z);
  }
  return holds && solver.isFixed(z) ? Status::Entailed : waitIf(holds);
}

/// A minimum is a maximum with all signs turned.
template <class Number, bool kIsMaximum>
Status runExtreme(Solver& solver, Propagator self, Variable /*cause*/) {
  const auto rangeOf = [&](Variable variable) {
    return kIsMaximum ? solver.bounds<Number>(variable) : -solver.bounds<Number>(variable);
  };
  const auto narrow = [&](Variable variable, const Range<Number>& range) {
    const auto [low, high] = kIsMaximum ? range : -range;
    return solver.within(variable, low, high);
  };
  const Variable x = solver.variable(self, 0);
  const Variable y = solver.variable(self, 1);
  const Variable z = solver.variable(self, 2);
  if (x == y) return solver.equate(z, x);
  const Range<Number> first = rangeOf(x);
  const Range<Number> second = rangeOf(y);
  if (first.low >= second.high) return solver.equate(z, x);
  if (second.low >= first.high) return solver.equate(z, y);
  if (!narrow(z, {std::max(first.low, second.low), std::max(first.high, second.high)})) {
    return Status::Failed;
  }
  const auto [least, most] = rangeOf(z);
  // If one operand cannot reach the result, the other must.
  return waitIf(narrow(x, {second.high < least ? least : first.low, most}) &&
                narrow(y, {first.high < least ? least : second.low, most}));
}

Cell equation(Solver& solver, Cell left, Cell right) {
  return solver.context.compound("#=", {left, right});
}

Cell describeProduct(Solver& solver, Propagator self) {
  const bool isSquare = solver.count(self) == 2;
  const Cell product = solver.context.compound(
      isSquare ? "^"_atom : "*"_atom,
      {termAt(solver, self, 0), isSquare ? Cell::integer(2) : termAt(solver, self, 1)});
  return equation(solver, product, termAt(solver, self, solver.count(self) - 1));
}

template <Atom kName>
Cell describeCall(Solver& solver, Propagator self) {
  const std::array operands{termAt(solver, self, 0), termAt(solver, self, 1)};
  const std::size_t arity = solver.count(self) - 1;
  return equation(solver, termAt(solver, self, arity),
                  solver.context.compound(kName, std::span(operands).first(arity)));
}

/// Whether zero is a value matters, even when it is no bound.
Trigger triggerAroundZero(const Solver& solver, Variable variable) {
  return solver.min<Integer>(variable) < 0 && solver.max<Integer>(variable) > 0 ? Trigger::Any
                                                                                : Trigger::Bounds;
}

using Small = std::int64_t;

}  // namespace

const KindTraits kTimes{runTimes<Integer>, runTimes<Small>, describeProduct, Queue::Linear};
const KindTraits kSquare{runSquare<Integer>, runSquare<Small>, describeProduct};
const KindTraits kAbsolute{
    .run = runAbsolute, .describe = describeCall<"abs"_atom>, .isIdempotent = true};
const KindTraits kMinimum{runExtreme<Integer, false>, runExtreme<Small, false>,
                          describeCall<"min"_atom>};
const KindTraits kMaximum{runExtreme<Integer, true>, runExtreme<Small, true>,
                          describeCall<"max"_atom>};

void postTimes(Solver& solver, Variable x, Variable y, Variable z) {
  const std::array all{x, y, z};
  const auto variables = std::span(all).subspan(x == y ? 1 : 0);
  const Propagator added = solver.add(x == y ? Kind::Square : Kind::Times, variables);
  for (const Variable each : variables) solver.watch(added, each, triggerAroundZero(solver, each));
}

void postAbsolute(Solver& solver, Variable x, Variable z) {
  solver.add(Kind::Absolute, std::array{x, z}, Trigger::Any);
}

void postExtreme(Solver& solver, bool isMaximum, Variable x, Variable y, Variable z) {
  solver.add(isMaximum ? Kind::Maximum : Kind::Minimum, std::array{x, y, z}, Trigger::Any);
}

}  // namespace orrery::fd
