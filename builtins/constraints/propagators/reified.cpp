// The propagators that tie a truth value, 0 or 1, to a constraint or to other truth values.
#include "builtins/constraints/propagators/goals.hpp"
#include "builtins/constraints/propagators/posting.hpp"
#include "builtins/constraints/propagators/sum.hpp"

namespace orrery::fd {
namespace {

Status decide(Solver& solver, Variable truth, std::int64_t value) {
  return retireIf(solver.fix(truth, value));
}

template <class Number, std::size_t kTerms = 0>
Status runWhetherAtMost(Solver& solver, Propagator self, Variable /*cause*/) {
  const Sum<Number, kTerms, true> sum(solver, self);
  if (solver.isFixed(sum.truth())) {
    if (!solver.isLabeling()) return retireIf(restateLinear(solver, self));
    return solver.min(sum.truth()) == 1 ? sum.template atMost<1>(sum.target())
                                        : sum.template atMost<-1>(-sum.target() - 1);
  }
  const auto [low, high] = sum.range();
  if (high <= sum.target()) return decide(solver, sum.truth(), 1);
  return low > sum.target() ? decide(solver, sum.truth(), 0) : Status::Waiting;
}

template <class Number>
Status runWhetherEqual(Solver& solver, Propagator self, Variable /*cause*/) {
  const Sum<Number, 0, true> sum(solver, self);
  const Variable truth = sum.truth();
  if (sum.hasShrunk() || (solver.isFixed(truth) && !solver.isLabeling())) {
    return retireIf(restateLinear(solver, self));
  }
  const auto open = sum.open();
  if (solver.isFixed(truth)) {
    if (solver.min(truth) != sum.truthOfEquality()) return sum.unequal();
    return sum.isPair(open) ? sum.equalPair(open) : sum.equal();
  }
  const auto [low, high] = sum.range();
  bool mayBeEqual = low <= sum.target() && sum.target() <= high;
  if (mayBeEqual && open.count == 1) {
    const Number factor = sum.coefficient(open.terms[0]);
    mayBeEqual = divides(factor, open.rest) &&
                 solver.contains(sum.variable(open.terms[0]), floorDivide(open.rest, factor));
  }
  if (!mayBeEqual) return decide(solver, truth, 1 - sum.truthOfEquality());
  return open.count == 0 ? decide(solver, truth, sum.truthOfEquality()) : Status::Waiting;
}

Status runWhetherValue(Solver& solver, Propagator self, Variable /*cause*/) {
  const Sum<std::int64_t, 1, true> sum(solver, self);
  const Variable variable = sum.variable(0);
  const Variable truth = sum.truth();
  if (solver.isFixed(truth)) {
    return retireIf(solver.min(truth) == sum.truthOfEquality()
                        ? solver.fix(variable, sum.target())
                        : solver.remove(variable, sum.target()));
  }
  if (!solver.contains(variable, sum.target())) {
    return decide(solver, truth, 1 - sum.truthOfEquality());
  }
  return solver.isFixed(variable) ? decide(solver, truth, sum.truthOfEquality()) : Status::Waiting;
}

// WhetherIn has a variable and a truth value. Its data are the ends of the set's intervals.

std::size_t intervalsIn(const Solver& solver, Propagator self) {
  return solver.dataCount(self) / 2;
}

Interval intervalAt(const Solver& solver, Propagator self, std::size_t index) {
  return {solver.number<Integer>(solver.data(self, 2 * index)),
          solver.number<Integer>(solver.data(self, 2 * index + 1))};
}

Domain setOf(const Solver& solver, Propagator self) {
  Domain set;
  for (std::size_t index = 0; index < intervalsIn(solver, self); ++index) {
    set.append(intervalAt(solver, self, index));
  }
  return set;
}

Status runWhetherIn(Solver& solver, Propagator self, Variable /*cause*/) {
  const Variable variable = solver.variable(self, 0);
  const Variable truth = solver.variable(self, 1);
  if (solver.isFixed(truth)) {
    const Domain set = setOf(solver, self);
    return retireIf(solver.keep(variable, solver.min(truth) == 1 ? set : ~set));
  }
  bool mayBeIn = false;
  bool mayBeOut = false;
  Integer gapStart = -Integer::infinity();
  for (std::size_t index = 0; index < intervalsIn(solver, self); ++index) {
    const Interval interval = intervalAt(solver, self, index);
    mayBeIn = mayBeIn || solver.meets(variable, interval);
    mayBeOut = mayBeOut ||
               (interval.low.isFinite() && solver.meets(variable, {gapStart, interval.low - 1}));
    if (mayBeIn && mayBeOut) return Status::Waiting;
    gapStart = interval.high + 1;
    solver.spend(4);
  }
  if (mayBeIn && gapStart.isFinite() && solver.max<Integer>(variable) >= gapStart) {
    return Status::Waiting;
  }
  return decide(solver, truth, mayBeIn ? 1 : 0);
}

Cell describeWhetherIn(Solver& solver, Propagator self) {
  const Cell goal = solver.context.compound(
      "in", {termAt(solver, self, 0), setOf(solver, self).toTerm(solver.context)});
  return reifiedGoal(solver, goal, solver.variable(self, 1));
}

// A Connective's variables are its two operands and its result. A set of rows of their truth table
// is a byte, in which the bits of a row's number are their values. Its data are the rows that are
// allowed, and its name.

constexpr std::array<unsigned, 3> kRowsWhereTrue{0xAA, 0xCC, 0xF0};

Status runConnective(Solver& solver, Propagator self, Variable /*cause*/) {
  unsigned possible = 0xFF;
  for (std::size_t index = 0; index < 3; ++index) {
    const Variable each = solver.variable(self, index);
    const std::size_t next = (index + 1) % 3;
    if (solver.isFixed(each)) {
      possible &= solver.min(each) == 1 ? kRowsWhereTrue[index] : ~kRowsWhereTrue[index];
    } else if (each == solver.variable(self, next)) {
      possible &= ~(kRowsWhereTrue[index] ^ kRowsWhereTrue[next]);
    }
  }
  const unsigned rows = possible & static_cast<unsigned>(solver.data(self, 0).asInteger());
  if (rows == 0) return Status::Failed;
  for (std::size_t index = 0; index < 3; ++index) {
    const unsigned whereTrue = kRowsWhereTrue[index];
    if ((rows & whereTrue) != 0 && (rows & ~whereTrue) != 0) continue;
    const bool isTrue = (rows & whereTrue) != 0;
    solver.fix(solver.variable(self, index), std::int64_t{isTrue});
    possible &= isTrue ? whereTrue : ~whereTrue;
  }
  return possible == rows ? Status::Entailed : Status::Waiting;
}

Cell describeConnective(Solver& solver, Propagator self) {
  const Cell goal = solver.context.compound(solver.data(self, 1).asAtom(),
                                            {termAt(solver, self, 0), termAt(solver, self, 1)});
  const Variable result = solver.variable(self, 2);
  return solver.min(result) == 1 ? goal : reifiedGoal(solver, goal, result);
}

using Small = std::int64_t;

}  // namespace

// The truth variable may also be a term, so these are not idempotent.
const KindTraits kWhetherAtMost2 =
    linearKind(runWhetherAtMost<Integer>, runWhetherAtMost<Small, 2>, Queue::None, false);
const KindTraits kWhetherAtMost =
    linearKind(runWhetherAtMost<Integer>, runWhetherAtMost<Small>, Queue::Linear, false);
const KindTraits kWhetherValue =
    linearKind(runWhetherEqual<Integer>, runWhetherValue, Queue::None, false);
const KindTraits kWhetherEqual =
    linearKind(runWhetherEqual<Integer>, runWhetherEqual<Small>, Queue::Linear, false);
const KindTraits kWhetherIn{.run = runWhetherIn, .describe = describeWhetherIn};
const KindTraits kConnective{.run = runConnective,
                             .runSmall = runConnective,
                             .describe = describeConnective,
                             .isIdempotent = true};

void postWhetherIn(Solver& solver, Variable variable, const Domain& set, Variable truth) {
  std::vector<Cell> ends;
  for (const auto& [low, high] : set.intervals()) {
    ends.insert(ends.end(), {low.toCell(solver.context), high.toCell(solver.context)});
  }
  solver.add(Kind::WhetherIn, std::array{variable, truth}, Trigger::Any, ends);
}

void postConnective(Solver& solver, Atom name, unsigned results,
                    std::span<const Variable, 3> values) {
  const unsigned rows = (~results & 0xF) | (results & 0xF) << 4;
  solver.add(Kind::Connective, values, Trigger::Fixed,
             std::array{Cell::natural(rows), Cell::atom(name)});
}

}  // namespace orrery::fd
