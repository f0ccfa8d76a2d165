#pragma once

#include <cstdint>
#include <vector>

#include "engine/terms/cell.hpp"

namespace orrery {

/// Lets a walk over terms end on cyclic ones, and stay linear on shared ones, at almost no cost to
/// the rest. After a free start it remembers one visit in kStride. Every remembered visit is a new
/// one, so a walk that skips what it has `seen` takes at most kStride steps for each distinct node.
class Revisits {
 public:
  /// True only if this node (or pair of nodes) was visited before; false proves nothing.
  bool seen(Cell node, Cell partner = {}) {
    return ++visits_ > kFreeVisits && seenOrRemember({node, partner});
  }

 private:
  static constexpr std::uint64_t kFreeVisits = 2048;
  static constexpr std::uint64_t kStride = 32;
  struct Visit {
    Cell node, partner;
  };

  bool seenOrRemember(Visit visit);
  Visit& slotOf(Visit visit);
  void remember(Visit visit);
  std::size_t filterIndex(Cell node) const { return node.offset() / 16 & (filter_.size() - 1); }

  std::uint64_t visits_ = 0;
  std::size_t remembered_ = 0;
  std::vector<Visit> slots_;
  /// Set for each remembered node, by its address. Neighbours on the heap are neighbours here, so
  /// most visits are spared the cache miss of a look at `slots_`.
  std::vector<bool> filter_;
};

}  // namespace orrery
