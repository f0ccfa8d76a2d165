// Operations on integer cells of any size. Small operands never reach GMP unless the result is
// large. The caller has checked that the operands are integers; other errors are raised here.
#pragma once

#include "engine/terms/store.hpp"

namespace orrery::integers {

/// -1, 0 or 1.
int sign(const Store& store, Cell integer);
/// The nearest float, or evaluation_error(float_overflow).
double toFloat(Store& store, Cell integer);
/// The float nearest to the exact quotient; infinite if that is too large.
double ratio(Store& store, Cell dividend, Cell divisor);

Cell add(Store& store, Cell left, Cell right);
Cell subtract(Store& store, Cell left, Cell right);
Cell multiply(Store& store, Cell left, Cell right);
Cell power(Store& store, Cell base, Cell exponent);
/// None of the three is negative.
Cell modularPower(Store& store, Cell base, Cell exponent, Cell modulus);

// The first two round the quotient towards zero, the others downwards.
Cell quotient(Store& store, Cell dividend, Cell divisor);
Cell remainder(Store& store, Cell dividend, Cell divisor);
Cell floorQuotient(Store& store, Cell dividend, Cell divisor);
Cell modulo(Store& store, Cell dividend, Cell divisor);

Cell greatestCommonDivisor(Store& store, Cell left, Cell right);
Cell leastCommonMultiple(Store& store, Cell left, Cell right);

// As on two's complement numbers of unlimited width. A negative count shifts the other way.
Cell bitwiseAnd(Store& store, Cell left, Cell right);
Cell bitwiseOr(Store& store, Cell left, Cell right);
Cell bitwiseXor(Store& store, Cell left, Cell right);
Cell shiftLeft(Store& store, Cell integer, Cell count);
Cell shiftRight(Store& store, Cell integer, Cell count);
Cell bitAt(Store& store, Cell integer, Cell index);
Cell highestBit(Store& store, Cell integer);
Cell lowestBit(Store& store, Cell integer);
Cell countBits(Store& store, Cell integer);

/// Advances the generator whose state is given, and returns 64 random bits.
std::uint64_t randomBits(std::uint64_t& state);
/// Uniform from 0 to `bound` - 1.
Cell randomBelow(Store& store, std::uint64_t& state, Cell bound);

}  // namespace orrery::integers
