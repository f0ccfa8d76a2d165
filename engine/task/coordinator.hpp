// What passes between a task's machine and the scheduler.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/task/places.hpp"

namespace orrery {

class Ledger;
struct Task;

/// Why Machine::run returned.
enum class Stop : std::uint8_t {
  Paused,        // at a call, or about to fail
  Arrived,       // about to take the step at the boundary `reached`
  NeedsTurn,     // the next instruction must wait until the task is due
  NeedsHost,     // and until it is on the host's thread
  NeedsProgram,  // or, on another rank, until a part of the program has come
  Won,           // the any_solution/1 `reached`, which another task began
  Answer,
  NoMore,
  Error,
  Halted,
};

/// Thrown out of an instruction or a builtin that must be run afresh later.
struct Postponed {
  Stop reason;
};

/// What a machine needs of the scheduler.
class Coordinator {
 public:
  virtual ~Coordinator() = default;
  /// Whether a speculative task may read the state now.
  virtual bool admitReader(Task& reader, Watch watch) = 0;
  /// Whether it may start to hold text or tables back.
  virtual bool admitHolder(Task& holder) = 0;
  /// Whether a task may go on, to use so many bytes in all.
  virtual bool admitMemory(Task& task, std::size_t bytes) = 0;
  virtual void beforeWrite(Watch watch) = 0;
  /// Frees the erased clauses and replaced code that no query uses.
  virtual void reclaimProgram() = 0;
  virtual void stopSpeculation() = 0;
  /// Whether any task is running ahead, or could be.
  virtual bool isSpeculating() const = 0;
  /// Those of the due tasks of all queries.
  virtual std::vector<const Ledger*> dueLedgers() const = 0;
  /// A number that no boundary, task or race has.
  virtual BoundaryId uniqueId() = 0;
};

}  // namespace orrery
