// How each constraint that is not linear is posted. Each function is in the file of its
// propagators, which alone knows their layout. The propagators run when the solver settles.
#pragma once

#include "builtins/constraints/solver/solver.hpp"

namespace orrery::fd {

// reified.cpp. The domain of a truth value is within 0..1.

void postWhetherIn(Solver& solver, Variable variable, const Domain& set, Variable truth);
/// The values are two operands and the result. Bit `a + 2b` of `results` is the result for a and b.
void postConnective(Solver& solver, Atom name, unsigned results,
                    std::span<const Variable, 3> values);

// nonlinear.cpp and functions.cpp. The result comes last.

void postTimes(Solver& solver, Variable x, Variable y, Variable z);
void postAbsolute(Solver& solver, Variable x, Variable z);
void postExtreme(Solver& solver, bool isMaximum, Variable x, Variable y, Variable z);
constexpr bool isDivision(Atom name) {
  return name == "//"_atom || name == "div"_atom || name == "mod"_atom || name == "rem"_atom;
}
constexpr bool hasOneOperand(Atom name) {
  return name == "msb"_atom || name == "lsb"_atom || name == "popcount"_atom;
}
/// Whether this is a function for the two below. One of one argument ignores its second.
bool isGeneralFunction(Cell functor);
bool postFunction(Solver& solver, Atom name, Variable x, Variable y, Variable z);
/// None where the function is not defined.
std::optional<Integer> applyFunction(Store& store, Atom name, const Integer& x, const Integer& y);

// distinct.cpp

/// With `isStrong`, as all_distinct/1.
void postAllDifferent(Solver& solver, std::span<const Variable> variables, bool isStrong);
/// The successors are within 1..N and all distinct already.
void postCircuit(Solver& solver, std::span<const Variable> successors);

// cardinality.cpp

/// The keys are distinct integers, the variables take no other values, and the counts are finite.
void postCardinality(Solver& solver, std::span<const Variable> variables,
                     std::span<const Cell> keys, std::span<const Variable> counts, bool isStrong);

// tables.cpp

bool postElement(Solver& solver, Variable index, std::span<const Variable> elements,
                 Variable value);
/// The rows are lists of integers. Those of another length than a tuple do not match it.
bool postTables(Solver& solver, std::span<const std::vector<Variable>> tuples,
                std::span<const std::vector<Cell>> rows);

// ordering.cpp

/// Two lists of one length, one after the other.
void postLexical(Solver& solver, std::span<const Variable> both);
void postDisjoint(Solver& solver, std::span<const Variable, 2> starts,
                  std::span<const Cell, 2> durations);
/// Each task is a start, a duration that is positive, an end that is their sum, and a use.
void postCumulative(Solver& solver, std::span<const Variable> tasks, Cell limit);

// custom.cpp

/// The term is propagator(Constraint, State).
void postCustom(Solver& solver, Variable variable, Cell propagator);

}  // namespace orrery::fd
