// The copies between machines that this one's heap and trail descend from. Two machines that have a
// copy in common need to exchange only what has changed since.
//
// Invariant, for each copy in the list:
//
//     undoing the trail to its `trailTop` gives the heap that was copied, below its `heapTop`.
//
// So changes below `sharedTop` are trailed whatever the choice points, and the collector leaves
// those cells where they are. Backtracking that frees some of them lowers the tops. Anything else
// that would break the invariant clears the history. Ids and tops rise along the list.
//
// What has survived a collection can be *tenured*: it is treated as if it had been copied, though
// no other machine has it. That makes the collector generational at no further cost, since the
// trail already lists the old cells that have changed.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "engine/machine/stack.hpp"

namespace orrery {

class CopyHistory {
 public:
  struct Copy {
    BoundaryId id = 0;
    Offset heapTop = 0;
    Offset trailTop = 0;
  };

  // Only this class writes these.

  /// The heap top of the latest copy, or 0.
  Offset sharedTop = 0;
  /// That of `old`. Native code reads it.
  Offset oldTop = 0;

  bool empty() const { return copies_.empty(); }
  std::span<const Copy> copies() const { return copies_; }
  /// These two are all 0 if there is none.
  Copy latest() const { return empty() ? Copy{} : copies_.back(); }
  Copy latestInCommon(const CopyHistory& other) const;
  /// The part of the heap that the collector may leave alone: the latest copy, or what is tenured.
  Copy old() const { return tenured_.heapTop > sharedTop ? tenured_ : latest(); }
  /// Failing into this level or an older one must call `lowerTo`.
  Level guard() const { return guard_; }

  /// The machine, as it was at this choice point, has been copied.
  void add(BoundaryId id, const Choice& choice);
  /// Takes in the whole of a machine with these tops, and its newest choice point on this level.
  void tenure(Offset heapTop, Offset trailTop, Level level);
  /// The machine fails into this choice point.
  void lowerTo(const Choice& choice);
  void noteCut(Level target) { guard_ = std::min(guard_, target); }
  void clear();

  bool isConsistent() const;

 private:
  void dropLeastUseful();

  std::vector<Copy> copies_;
  Copy tenured_;
  Level guard_ = 0;
};

}  // namespace orrery
