// Stable sorting by the standard order.
//
// Comparing two terms follows pointers all over the heap. So where the keys are alike, each is
// given a *rank*: a number, made from its first constant, whose order never contradicts theirs.
// They are sorted on that by radix, those of equal rank are ranked again by their next constant,
// and so on. Keys that are unlike are first parted by their kinds and functors, in the same way.
// Only those that no rank tells apart, or very few, are ever compared.
#pragma once

#include "engine/terms/store.hpp"

namespace orrery {

struct SortOrder {
  std::size_t position = 0;  // of the argument that is the key; 0 for the whole element
  bool descending = false;
  bool unique = false;  // of elements with identical keys, only the first stays
  DialectId dialect = DialectId::Iso;
};

/// The list is proper, has this length, and its elements all have the argument that is the key.
Cell sortedList(Store& store, Cell list, std::size_t length, SortOrder order);

}  // namespace orrery
