// The propagators of linear constraints that must hold. No variable is twice in one.
#include "builtins/constraints/propagators/sum.hpp"

namespace orrery::fd {
namespace {

template <class Number, std::size_t kTerms = 0>
Status runAtMost(Solver& solver, Propagator self, Variable /*cause*/) {
  const Sum<Number, kTerms> sum(solver, self);
  return sum.template atMost<1>(sum.target());
}

template <class Number>
Status runEqual(Solver& solver, Propagator self, Variable /*cause*/) {
  const Sum<Number> sum(solver, self);
  const Status status = sum.equal();
  if (status != Status::Waiting || !sum.hasShrunk()) return status;
  return retireIf(restateLinear(solver, self));
}

/// For two or three terms.
template <class Number, std::size_t kTerms = 0>
Status runShortEqual(Solver& solver, Propagator self, Variable /*cause*/) {
  const Sum<Number, kTerms> sum(solver, self);
  if (const auto open = sum.open(); sum.isPair(open)) return sum.equalPair(open);
  const Status status = sum.equal();
  if (status != Status::Waiting) return status;
  if (const auto open = sum.open(); sum.isPair(open)) return sum.equalPair(open);
  return sum.hasShrunk() ? retireIf(restateLinear(solver, self)) : status;
}

/// Besides the bounds, it carries the gaps of each domain over to the other.
template <class Number>
Status runScaled(Solver& solver, Propagator self, Variable /*cause*/) {
  const Sum<Number, 2> sum(solver, self);
  const Status status = sum.equal();
  if (status != Status::Waiting) return status;
  for (std::size_t index = 0; index < 2; ++index) {
    if (!solver.mayHaveHoles(sum.variable(index))) continue;
    const Domain rest =
        solver.domain(sum.variable(index)).scaled(-sum.coefficient(index), sum.target());
    if (!solver.keep(sum.variable(1 - index), rest.divided(sum.coefficient(1 - index)))) {
      return Status::Failed;
    }
  }
  return status;
}

template <class Number>
Status runUnequal(Solver& solver, Propagator self, Variable /*cause*/) {
  return Sum<Number>(solver, self).unequal();
}

Status runDiffer(Solver& solver, Propagator self, Variable cause) {
  const Sum<std::int64_t, 2> sum(solver, self);
  if (!cause) return sum.unequal();
  // Arithmetic in place of a branch that no processor could guess.
  const Variable other{sum.variable(0).record ^ sum.variable(1).record ^ cause.record};
  const std::int64_t sign = 2 * static_cast<std::int64_t>(other == sum.variable(0)) - 1;
  return retireIf(solver.remove(other, solver.min(cause) + sign * sum.target()));
}

using Small = std::int64_t;

}  // namespace

const KindTraits kAtMost2 = linearKind(runAtMost<Integer>, runAtMost<Small, 2>, Queue::None, true);
const KindTraits kAtMost = linearKind(runAtMost<Integer>, runAtMost<Small>, Queue::Linear, true);
const KindTraits kEqual2 =
    linearKind(runShortEqual<Integer>, runShortEqual<Small, 2>, Queue::None, true);
const KindTraits kScaled = linearKind(runScaled<Integer>, runScaled<Small>, Queue::Linear, false);
const KindTraits kEqual3 =
    linearKind(runShortEqual<Integer>, runShortEqual<Small, 3>, Queue::None, true);
const KindTraits kEqual = linearKind(runEqual<Integer>, runEqual<Small>, Queue::Linear, true);
const KindTraits kDiffer = linearKind(runUnequal<Integer>, runDiffer, Queue::None, true);
const KindTraits kUnequal = linearKind(runUnequal<Integer>, runUnequal<Small>, Queue::None, true);

}  // namespace orrery::fd
