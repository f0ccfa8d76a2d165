// The holes of a domain that is too wide for bits: a search tree of intervals on the heap.
//
// It is a zip tree (Tarjan, Levy and Timmel, 2019), which stays balanced by giving each node a rank
// that is drawn at random, here from a hash. An insertion changes a constant number of cells on
// average, so it leaves little on the trail. Holes never overlap, but they may touch.
#pragma once

#include <optional>
#include <span>

#include "builtins/constraints/domains/integer.hpp"

namespace orrery::fd {

class HoleTree {
 public:
  /// `root` is the cell that holds the tree, or [] while it has no holes.
  HoleTree(Store& store, Offset root) : store_(store), root_(root) {}

  /// The tree of the gaps between these intervals, which are in order.
  static Cell between(Store& store, std::span<const Interval> intervals);

  /// The first hole that ends at this value or above, and the last that begins at it or below.
  std::optional<Interval> firstFrom(const Integer& value) const;
  std::optional<Interval> lastUpTo(const Integer& value) const;
  void insert(const Interval& hole);

 private:
  Store& store_;
  Offset root_;
};

}  // namespace orrery::fd
