// Frames and choice points share one stack, which grows upward. Each keeps its cells just below
// its header, so the top of the stack is the end of whichever header is higher. Links are offsets:
// the stack moves as it grows, and is copied as it is to another worker.
#pragma once

#include "engine/code/code.hpp"
#include "engine/program/predicate.hpp"
#include "engine/task/own_task.hpp"

namespace orrery {

struct Frame {
  std::int64_t distance;  // down to the caller's frame, in bytes; 0 in the first frame
  const Instruction* continuation;

  Cell& slot(std::size_t index) { return *(reinterpret_cast<Cell*>(this) - 1 - index); }
  Frame* caller() {
    return reinterpret_cast<Frame*>(reinterpret_cast<std::byte*>(this) - distance);
  }
};

/// What a choice point over a table keeps, between its header and its registers.
struct ScanState {
  Cursor cursor;
  Clause* next;
  Predicate* predicate;
  ScanMode mode;
  /// The task has come from another rank, and has left the table there. So it can neither take nor
  /// count this choice point's steps, until it is back.
  bool isStranded = false;

  /// The arguments, and for clause/2 and retract/1 the body.
  std::size_t count() const;
  Cell* arguments() { return reinterpret_cast<Cell*>(this) - count(); }
};

struct Choice {
  const Instruction* alternative;
  Level previous;
  Level frame;
  const Instruction* continuation;
  Offset heapTop;
  Offset trailTop;

  Cell& saved(std::size_t index) { return *(reinterpret_cast<Cell*>(this) - 1 - index); }
  const Site& site() const { return *alternative->k.site; }
  bool isShareable() const { return orrery::isShareable(site()); }
  bool isScan() const { return alternative->opcode == Opcode::Rescan; }
  ScanState& scan() { return *(reinterpret_cast<ScanState*>(this) - 1); }
  /// See Predicate::keptArgument.
  Cell keptArgument() {
    const std::optional<std::uint8_t> index = site().code->owner->keptArgument;
    if (!index) failCheck("a predicate whose argument the machine reads lacks keeps_argument/2");
    return saved(*index);
  }
};

static_assert(sizeof(Frame) == kFrameCells * sizeof(Cell));
static_assert(sizeof(Choice) == kChoiceCells * sizeof(Cell));

/// A continuation follows the instruction that describes its frame.
inline const Site& siteOf(const Instruction* continuation) { return *continuation[-1].k.site; }

/// Whether it is in '$call'/3 or its helper. They pass their level on as their only integer.
[[gnu::always_inline]] inline bool interpretsGoals(const Store& store, const Site& site) {
  const Predicate& owner = *site.code->owner;
  return owner.module == "system"_atom && store.text(owner.functor.name()).starts_with("$call");
}

}  // namespace orrery
