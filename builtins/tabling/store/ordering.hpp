#pragma once

#include "builtins/tabling/store/tuples.hpp"

namespace orrery::tabling {

struct TupleShape {
  std::size_t width;
  /// The first so many cells tell any two tuples apart.
  std::size_t keyWidth;
};

/// Sorts tuples that lie in a row into the standard order of their terms, with variables in the
/// order of their numbers. Their images must be in one pool. If it throws, it has changed nothing.
void sortTuples(Store& store, Buffer<Cell>& cells, TupleShape shape, DialectId dialect);

}  // namespace orrery::tabling
