// Branch and bound, for any goal. library(branch_and_bound) runs the goal twice:
//
//   1. To find the best cost. Each solution is offered to the Incumbent, and then fails.
//   2. To find the first solution of that cost. This is the *final* run.
//
// Neither result depends on the schedule, though what the first run prunes does. So that no program
// can tell, the first run is a *rehearsal*: it is given up at its first effect, such as output, and
// is then made again *in order*, with the bound as state that a sequential run would see. A goal
// whose text shows an effect is not rehearsed at all, since a rehearsal might prune that away.
//
// A search that keeps finding slightly better solutions is a chain, which no workers can shorten.
// So after many improvements a rehearsal *strides*: it asks for more than it needs, by a part of
// what it has gained so far. It is then made again from the best cost, until one ends that has not
// stridden.
//
// A task keeps the bound on its heap, and brings that up to date only inside a branch. Between two
// steps of a generator it must not, since another task skips those steps and has to count the same.
#pragma once

#include "engine/task/context.hpp"

namespace orrery {

/// What the innermost search for an optimum still accepts.
struct CostBound {
  /// None if there is no such search, or no bound yet.
  Cell cost{};
  /// The term that stands for the cost of a solution.
  Cell objective{};
  bool isMaximising = false;
  /// The cost itself is wanted, and not a better one.
  bool isFinal = false;
};

/// Needs Effect::Reads. It may build on the heap.
CostBound presentBound(Context& context);

}  // namespace orrery
