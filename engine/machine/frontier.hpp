// Where a task's part of the search ends, and the next task's begins.
//
// Call a failure into a shareable choice point that lies directly on level L a *step* at L. The
// clauses of a predicate, the rows of a table, the elements of a list, and a generator that leaves
// one choice point at a time are all just runs of steps. A *boundary* is a prediction: "this task
// will take step n at L". Another task starts there, having skipped the steps before it.
//
// The task that makes the prediction keeps all of its own alternatives. If it cuts them, or throws
// past them, the boundary goes, and with it the other task. If the other task goes first, this one
// passes the boundary and does that work itself. So any speculative task can be dropped at any
// time.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "engine/machine/stack.hpp"

namespace orrery {

/// Unique in an engine. The task that starts at a boundary is known by its id.
using BoundaryId = std::uint64_t;

/// Counts the steps at one level.
struct Anchor {
  struct Boundary {
    std::uint64_t step;
    BoundaryId id;
  };

  std::uint64_t measuredSteps() const { return steps > unmeasured ? steps - unmeasured : 0; }
  /// At most this many more steps are this task's.
  std::uint64_t room() const {
    const std::uint64_t end =
        boundaries.empty() ? std::max(lastStep, steps) : boundaries.back().step;
    return end - steps;
  }

  Level level;
  std::uint64_t steps = 0;
  /// The nearest last.
  std::vector<Boundary> boundaries = {};

  // For estimating the work in a step: the inference count when measuring began, and the steps
  // taken before then.
  std::int64_t since = 0;
  std::uint64_t unmeasured = 0;
  /// The last step there is, once a task has run out while skipping.
  std::uint64_t lastStep = ~std::uint64_t{0};
};

class Frontier {
 public:
  /// Oldest first.
  std::vector<Anchor> anchors;
  /// Set when a boundary is lost; the scheduler resets it.
  bool pruned = false;

  Level topLevel() const { return anchors.empty() ? -1 : anchors.back().level; }

  Anchor* anchorOf(BoundaryId id) {
    for (Anchor& anchor : anchors) {
      for (const Anchor::Boundary boundary : anchor.boundaries) {
        if (boundary.id == id) return &anchor;
      }
    }
    return nullptr;
  }

  /// Drops the anchors on this level and above.
  void dropFrom(Level level) {
    for (; !anchors.empty() && anchors.back().level >= level; anchors.pop_back()) {
      pruned = pruned || !anchors.back().boundaries.empty();
    }
  }

  void forget(BoundaryId id) {
    if (Anchor* anchor = anchorOf(id)) {
      std::erase_if(anchor->boundaries, [id](Anchor::Boundary each) { return each.id == id; });
    }
  }

  /// Forgets the boundaries that are nearer than this one, or all of them.
  void forgetBefore(BoundaryId id) {
    for (auto anchor = anchors.rbegin(); anchor != anchors.rend(); ++anchor) {
      for (; !anchor->boundaries.empty(); anchor->boundaries.pop_back()) {
        if (anchor->boundaries.back().id == id) return;
      }
    }
  }

  /// Drops the newest anchors, as far as they only measure.
  void dropProbes() {
    while (!anchors.empty() && anchors.back().boundaries.empty()) anchors.pop_back();
  }

  /// Takes a step at the newest anchor. Returns the boundary reached, or 0.
  BoundaryId step() {
    Anchor& anchor = anchors.back();
    ++anchor.steps;
    if (anchor.boundaries.empty() || anchor.boundaries.back().step != anchor.steps) return 0;
    const BoundaryId reached = anchor.boundaries.back().id;
    anchor.boundaries.pop_back();
    return reached;
  }
};

}  // namespace orrery
