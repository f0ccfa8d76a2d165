// Building the goals that propagators stand for, as copy_term/3 and the top level show them.
#pragma once

#include "builtins/constraints/solver/solver.hpp"

namespace orrery::fd {

/// Of the propagator's variables from `first` on, `count` of them.
inline Cell listOf(Solver& solver, Propagator propagator, std::size_t first, std::size_t count) {
  std::vector<Cell> terms;
  for (std::size_t index = first; index < first + count; ++index) {
    terms.push_back(solver.termOf(solver.variable(propagator, index)));
  }
  return solver.context.list(terms);
}

inline Cell termAt(const Solver& solver, Propagator propagator, std::size_t index) {
  return solver.termOf(solver.variable(propagator, index));
}

/// Goal #<==> Truth. None if nothing else has a use for the truth value.
inline Cell reifiedGoal(Solver& solver, Cell goal, Variable truth) {
  const bool isUnused = solver.field(truth, Variable::IsAuxiliary) != kNil &&
                        !solver.isFixed(truth) && solver.degree(truth) == 1;
  return isUnused ? Cell{} : solver.context.compound("#<==>", {goal, solver.termOf(truth)});
}

}  // namespace orrery::fd
