// The machine's invariants, as code. A checked build runs it before and after every collection, and
// after every copy and hand-over. Each function stops at the first fault, and names it.
//
// A change that was not trailed is seen in three ways: the heap differs from its HeapSeal, an old
// cell points to a term that is younger than a choice point above it, or an incremental copy
// differs from its source.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "engine/machine/machine.hpp"

namespace orrery {

struct Finding {
  /// Empty if all is well.
  std::string fault;
  /// A hash of all the terms that the machine can still use, and of what they share. It does not
  /// depend on where they lie.
  std::uint64_t fingerprint = 0;

  /// Aborts if there is a fault, naming it, the occasion and the caller.
  const Finding& enforce(std::string_view occasion, const char* file = __builtin_FILE(),
                         int line = __builtin_LINE()) const;
};

/// Checks the heap, the trail, the frames, the choice points, the frontier and the machine's other
/// parts. It must be about to fail, or at a call with so many arguments. If the finding from before
/// a collection is given, the live terms must still be the same.
Finding verify(Machine& machine, std::size_t arity, const Finding* before = nullptr);

/// Only that part of it which compares the heap with its seal. It may be asked at any instruction.
Finding verifySeal(const Machine& machine);

/// `copy` has just been made by copyFrom. It must be the source as that will be at the choice
/// point.
Finding verifyCopy(Machine& source, Machine& copy);

/// The taker must start exactly where the giver will stop: at this step on this level.
Finding verifyHandOver(Machine& giver, Machine& taker, Level level, std::uint64_t step);

}  // namespace orrery
