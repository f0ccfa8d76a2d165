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
#include <functional>
#include <optional>
#include <vector>

#include "engine/code/instructions.hpp"
#include "engine/process/cache_line.hpp"
#include "engine/task/places.hpp"

namespace orrery {

/// More steps than any search takes.
inline constexpr std::uint64_t kEndless = std::uint64_t{1} << 62;

/// What the scheduler has measured at an anchor. Times are in nanoseconds.
struct Gauge {
  /// Of the choice point that is measured: where it returns to, and the key of its estimates.
  const Instruction* continuation = nullptr;
  std::uint64_t site = 0;
  /// When the first task began to watch it, and its heap top then.
  std::int64_t born = 0;
  Offset heapTop = 0;
  /// When this task began to watch it, and the steps taken before then.
  std::int64_t since = 0;
  std::uint64_t stepsBefore = 0;
  /// The step that was under way at the last look, and when it was first seen.
  std::uint64_t lastSeen = 0;
  std::int64_t firstSeenAt = 0;
  /// How many steps the last search at this site took.
  std::uint64_t expectedSteps = 0;
  /// The last step there is, as far as anybody knows. 0 until somebody has looked.
  std::uint64_t lastStep = 0;
  /// Whether it is known to be long enough to repay a large copy; absent until somebody has looked.
  std::optional<bool> repaysCopy = {};
};

/// Counts the steps at one level.
struct alignas(kCacheLine) Anchor {
  struct Boundary {
    std::uint64_t step;
    BoundaryId id;
  };

  /// The first step that is not this task's.
  std::uint64_t limit() const { return boundaries.empty() ? kEndless : boundaries.back().step; }

  Level level;
  std::uint64_t steps = 0;
  /// The nearest last.
  std::vector<Boundary> boundaries = {};
  Gauge gauge = {};
  /// The choice point that lies on it, if that has been looked for since the step given; or 0.
  Level choice = 0;
  std::uint64_t choiceAtStep = 0;
};

class Frontier {
 public:
  /// Oldest first.
  std::vector<Anchor> anchors;
  /// Set when a boundary is lost; the scheduler resets it.
  bool pruned = false;
  /// At the anchor whose loss set `pruned`.
  std::uint64_t stepsWhenPruned = 0;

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
      if (anchors.back().boundaries.empty() || pruned) continue;
      pruned = true;
      stepsWhenPruned = anchors.back().steps;
    }
  }

  /// The choice point that lies on this level may be replaced.
  void noteChoiceGone(Level level) {
    if (topLevel() == level) anchors.back().choice = 0;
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

  void forgetNewerThan(BoundaryId id) {
    for (Anchor& anchor : anchors) {
      std::erase_if(anchor.boundaries, [id](Anchor::Boundary each) { return each.id > id; });
    }
  }

  /// Drops the newest anchor if it only measures.
  void dropProbe() {
    if (!anchors.empty() && anchors.back().boundaries.empty()) anchors.pop_back();
  }

  /// The anchor on a level, made if there is none. No boundary may lie above a new one.
  Anchor& anchorAt(Level level) {
    const auto place = std::ranges::lower_bound(anchors, level, {}, &Anchor::level);
    if (place != anchors.end() && place->level == level) return *place;
    return *anchors.insert(place, {.level = level});
  }

  /// Anchors rise in level. The boundaries of each lie ahead of its steps, the nearest last.
  bool isConsistent() const {
    const auto isInOrder = [](const Anchor& anchor) {
      return anchor.steps < anchor.limit() &&
             std::ranges::adjacent_find(anchor.boundaries, std::less_equal(),
                                        &Anchor::Boundary::step) == anchor.boundaries.end();
    };
    return std::ranges::all_of(anchors, isInOrder) &&
           std::ranges::adjacent_find(anchors, std::greater_equal(), &Anchor::level) ==
               anchors.end();
  }
};

/// Lets compiled code count the steps at the newest anchor without calling the machine.
struct StepCounter {
  /// A failure into a choice point on this level, with this alternative, only counts a step.
  Level level = -1;
  const Instruction* alternative = nullptr;
  /// A shareable choice point that would lie on this level is not made: its steps are counted, and
  /// its last alternative runs.
  Level skipLevel = -1;
  std::uint64_t* steps = nullptr;
  /// The count must stay below this.
  std::uint64_t limit = 0;
};

}  // namespace orrery
