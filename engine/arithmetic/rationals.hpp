// Operations on exact numbers: integers and fractions alike. A whole result is an integer.
#pragma once

#include <optional>

#include "engine/terms/store.hpp"

namespace orrery::rationals {

/// -1, 0 or 1.
int sign(const Store& store, Cell exact);
/// The nearest float, or evaluation_error(float_overflow).
double toFloat(Store& store, Cell exact);
/// The value of a finite float.
Cell fromFloat(Store& store, double real);
/// The first convergent of a finite float's continued fraction that rounds back to it.
Cell simplestFor(Store& store, double real);

Cell numerator(Store& store, Cell exact);
Cell denominator(Store& store, Cell exact);

Cell add(Store& store, Cell left, Cell right);
Cell subtract(Store& store, Cell left, Cell right);
Cell multiply(Store& store, Cell left, Cell right);
Cell divide(Store& store, Cell left, Cell right);
/// None if the result is not rational.
std::optional<Cell> power(Store& store, Cell base, Cell exponent);

// To an integer.
Cell floor(Store& store, Cell exact);
Cell ceiling(Store& store, Cell exact);
Cell truncate(Store& store, Cell exact);
Cell roundHalfUp(Store& store, Cell exact);
Cell roundHalfAway(Store& store, Cell exact);

}  // namespace orrery::rationals
