// Frees erased clauses, replaced code and unused atoms. The due task does it between two calls,
// after all speculation is dropped, so that the only stacks to search are those of open queries.
// Each search is paid for by as much new garbage as it had to look at.
#pragma once

#include <atomic>
#include <span>

#include "engine/machine/machine.hpp"

namespace orrery {

class Reclaimer {
 public:
  explicit Reclaimer(Linker& linker) : linker_(linker), shared_(linker.shared) {}

  /// Whether there is enough garbage to be worth the search. Only the due task may ask.
  bool isDue();
  /// Frees what none of these machines uses. False if the atoms still pass the memory limit.
  bool reclaim(std::span<Machine* const> machines);
  /// Only clauses and code, which can also be done in the middle of a builtin.
  void reclaimProgram(std::span<Machine* const> machines);
  /// Whether tasks that run ahead should stop making atoms until the due task has reclaimed some.
  bool isOverdue() const;

 private:
  bool hasClausesToFree() const;
  bool hasAtomsToFree() const;
  void reclaimAtoms(std::span<Machine* const> machines);

  Linker& linker_;
  SharedState& shared_;
  std::size_t reclaimProgramAt_ = 0;
  std::atomic<std::size_t> reclaimAtomsAt_{0};
};

}  // namespace orrery
