// A picture of the old part of a heap, by which `verify` finds a change that was not trailed. Only
// a checked build makes one.
//
// Sealing also changes a root, and so leaves an entry on the trail. While that root keeps its
// value, the machine has not backtracked past the seal. Undoing the later entries must then give
// the picture back, below the heap top of any choice point that has been there all along.
#pragma once

#include <vector>

#include "engine/task/context.hpp"

namespace orrery {

struct HeapSeal {
  /// Pictures the cells below `top`.
  void take(Context& context, Offset top) {
    const Cell last = context.root(Root::Seal);
    number = Cell::integer(last == kNil ? 0 : last.asInteger() + 1);
    context.setRoot(Root::Seal, number);
    cells.assign(&context.at(0), &context.at(top));
    trailTop = context.trailTop();
  }
  /// Call at a change that is meant to outlast backtracking.
  void discard() { number = {}; }
  bool isInForce(const Context& context) const { return context.root(Root::Seal) == number; }

  Cell number = {};
  std::vector<Cell> cells;
  Offset trailTop = 0;
};

}  // namespace orrery
