// Linear constraints: a sum of variables with integer coefficients, compared with zero.
#pragma once

#include "builtins/constraints/solver/solver.hpp"

namespace orrery::fd {

enum class Relation : std::uint8_t { AtMost, Equal, Unequal };

struct LinearForm {
  struct Term {
    Integer coefficient;
    Variable variable;
  };

  void add(const LinearForm& other, const Integer& factor);
  /// Leaves each variable once, with none that is fixed and no coefficient that is zero.
  void simplify(const Solver& solver);

  std::vector<Term> terms = {};
  Integer constant = 0;
};

/// Posts `form relation 0`, by the cheapest propagator that will do. With a `truth` variable, whose
/// domain is within 0..1, it posts instead that the variable tells whether that holds.
bool postLinear(Solver& solver, LinearForm form, Relation relation, Variable truth = {});

// For the propagators. Their variables are the terms' and then any truth variable. Their data are
// the coefficients, the constant on the other side, and the Relation.

/// Posts the constraint again, as it stands now.
bool restateLinear(Solver& solver, Propagator self);
Cell describeLinear(Solver& solver, Propagator self);
bool linearFitsSmall(const Solver& solver, Propagator self);

}  // namespace orrery::fd
