// From arithmetic expressions to propagators.
//
// An expression becomes a linear form. Each part of it that is not linear gets an auxiliary
// variable and a propagator of its own. A function that is not defined, as for a divisor of zero,
// makes the relation around it false. So under reification such a function is given harmless
// operands in that case, and a truth value records whether they were the real ones.
#pragma once

#include "builtins/constraints/solver/solver.hpp"

namespace orrery::fd {

/// Whether the flag is set that wants each variable of an expression written as #(Variable).
bool isMonotonic(const Context& context);

/// `comparison` is one of the six of plain arithmetic, such as =:=. With a `truth` variable, the
/// constraint is that it tells whether the comparison holds.
bool postComparison(Solver& solver, Atom comparison, Cell left, Cell right, Variable truth = {});

}  // namespace orrery::fd
