#include "engine/parallel/reclaimer.hpp"

#include <algorithm>

#include "engine/task/globals.hpp"

namespace orrery {
namespace {

constexpr std::size_t kLeastGarbage = 2048;
constexpr std::size_t kLeastAtomBytes = std::size_t{4} << 20;

}  // namespace

bool Reclaimer::hasClausesToFree() const {
  const std::size_t least = shared_.settings.alwaysCollect ? 0 : kLeastGarbage;
  return linker_.garbageCount() > std::max(reclaimProgramAt_, least);
}

bool Reclaimer::hasAtomsToFree() const { return shared_.atoms.bytes() > reclaimAtomsAt_; }

bool Reclaimer::isDue() {
  if (reclaimAtomsAt_ == 0) {
    reclaimAtomsAt_ = shared_.settings.alwaysCollect ? shared_.atoms.bytes() : kLeastAtomBytes;
  }
  return hasClausesToFree() || hasAtomsToFree();
}

bool Reclaimer::isOverdue() const {
  const std::size_t due = reclaimAtomsAt_.load(std::memory_order_relaxed);
  return shared_.atoms.bytes() > due + std::min(due, shared_.settings.memoryLimit / 4);
}

bool Reclaimer::reclaim(std::span<Machine* const> machines) {
  if (hasClausesToFree()) reclaimProgram(machines);
  if (!hasAtomsToFree()) return true;
  reclaimAtoms(machines);
  return shared_.atoms.bytes() <= shared_.settings.memoryLimit;
}

void Reclaimer::reclaimProgram(std::span<Machine* const> machines) {
  std::vector<Database::OpenCursor> cursors;
  std::size_t searched = 0;
  for (Machine* machine : machines) searched += machine->findProgramInUse(cursors);
  linker_.reclaim(std::move(cursors));
  Reserve::restore();
  reclaimProgramAt_ = 2 * linker_.garbageCount() + searched / 256;
}

void Reclaimer::reclaimAtoms(std::span<Machine* const> machines) {
  std::vector<bool> marked(shared_.atoms.extent());
  std::size_t searched = 0;
  const std::function mark = [&](std::span<const Cell> cells) {
    searched += cells.size_bytes();
    AtomTable::mark(cells, marked);
  };
  for (const Machine* machine : machines) machine->forEachRecord(mark);
  linker_.forEachRecord(mark);
  shared_.forEachRecord(mark);
  shared_.atoms.sweep(marked);

  const std::size_t live = shared_.atoms.bytes();
  const std::size_t allowance = shared_.settings.alwaysCollect
                                    ? (live + searched) / 1024
                                    : std::max({kLeastAtomBytes, live, searched / 4});
  reclaimAtomsAt_ = std::min(live + allowance, std::max(shared_.settings.memoryLimit, live + 1));
}

}  // namespace orrery
