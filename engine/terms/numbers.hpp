#pragma once

#include "engine/terms/store.hpp"

namespace orrery {

/// Compares two number cells by value, exactly: negative, zero or positive. 1 and 1.0 are equal.
int compareNumbers(const Store& store, Cell left, Cell right);

}  // namespace orrery
