// Arithmetic on all numbers. Compiled code handles small integers and floats itself where it can,
// and comes here for the rest.
//
// A big integer is a box of 64-bit limbs, least significant first, with the sign in its header. It
// is always in normal form: no leading zero limb, and never a value that fits a small integer.
#pragma once

#include <span>

#include "engine/task/context.hpp"

namespace orrery {

/// One row of the table of arithmetic functions.
struct Evaluable;

/// Null if there is no such function.
const Evaluable* findEvaluable(const AtomTable& atoms, Cell functor,
                               DialectId dialect = DialectId::Iso);
/// Shows the standard functions.
std::span<const Evaluable> standardEvaluables();

/// Whether, of all the comparisons, only =\= holds of these two numbers.
bool areUnordered(const Store& store, Cell left, Cell right, DialectId dialect);

/// The value of any term, dereferenced or not, as a number cell.
Cell evaluate(Context& context, Cell expression, DialectId dialect);

/// Applies a function to numbers. Operands beyond its arity are ignored.
Cell applyEvaluable(Context& context, const Evaluable& function, Cell left, Cell right);

}  // namespace orrery
