// Frees erased clauses, replaced code and unused atoms. The due task does it between two calls,
// after dropping all speculation, so that the only stacks to search are those of open queries.
// Each search is paid for by as much new garbage as it had to look at.
#include <algorithm>

#include "engine/machine/globals.hpp"
#include "engine/parallel/scheduler.hpp"

namespace orrery {
namespace {

constexpr std::size_t kLeastGarbage = 2048;
constexpr std::size_t kLeastAtomBytes = std::size_t{4} << 20;

}  // namespace

void Scheduler::reclaimIfDue(Machine& machine) {
  const bool eager = runtime_.settings.alwaysCollect;
  if (runtime_.database().garbageCount() > std::max(reclaimProgramAt_, eager ? 0 : kLeastGarbage)) {
    stopSpeculation();
    reclaimProgram();
  }
  if (reclaimAtomsAt_ == 0) reclaimAtomsAt_ = eager ? runtime_.atoms.bytes() : kLeastAtomBytes;
  if (runtime_.atoms.bytes() <= reclaimAtomsAt_) return;
  stopSpeculation();
  try {
    reclaimAtoms();
    if (runtime_.atoms.bytes() <= machine.memoryLimit()) return;
  } catch (const std::bad_alloc&) {
    // The error below reports it.
  }
  machine.raiseOutOfMemory();
}

void Scheduler::reclaimProgram() {
  std::vector<Database::OpenCursor> cursors;
  std::size_t searched = 0;
  for (const Query* query : queries_) searched += query->machine().findProgramInUse(cursors);
  Database& database = runtime_.database();
  database.reclaim(std::move(cursors));
  reclaimProgramAt_ = 2 * database.garbageCount() + searched / 256;
}

void Scheduler::reclaimAtoms() {
  std::vector<bool> marked(runtime_.atoms.extent());
  std::size_t searched = 0;
  // Raw words may look like atoms too, which does no harm.
  const std::function mark = [&](std::span<const Cell> cells) {
    searched += cells.size_bytes();
    for (const Cell cell : cells) {
      if (!cell.isAtom() && cell.tag() != Tag::Header) continue;
      const auto index = static_cast<std::size_t>(cell.isAtom() ? cell.asAtom() : cell.name());
      if (index < marked.size()) marked[index] = true;
    }
  };
  for (const Query* query : queries_) query->machine().forEachRecord(mark);
  runtime_.database().forEachRecord(mark);
  for (const auto& [key, variable] : runtime_.globals().variables) mark(variable.value.cells());
  runtime_.atoms.sweep(marked);

  const std::size_t live = runtime_.atoms.bytes();
  const std::size_t allowance = runtime_.settings.alwaysCollect
                                    ? (live + searched) / 1024
                                    : std::max({kLeastAtomBytes, live, searched / 4});
  reclaimAtomsAt_ = std::min(live + allowance, std::max(runtime_.settings.memoryLimit, live + 1));
}

}  // namespace orrery
