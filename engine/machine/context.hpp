// What a builtin sees of the task that calls it.
//
// A task is either *due*, meaning that a sequential run would be exactly here now, or it runs
// ahead on speculation and may be thrown away at any time. A builtin says in its Effect how far it
// can run ahead, and the machine sees to the rest.
#pragma once

#include <cstdint>
#include <new>
#include <string>
#include <string_view>

#include "engine/terms/budget.hpp"
#include "engine/terms/store.hpp"

namespace orrery {

class Context;
class Runtime;

enum class Effect : std::uint8_t {
  /// Depends on its arguments alone.
  Pure,
  /// Also reads what only Exclusive builtins change, or what it announces to Context::reads.
  Reads,
  /// As Reads, and writes text with Context::emit.
  Output,
  /// As Output, and may open, read and close streams of the task's own. For any other stream it
  /// calls Context::requireTurn itself.
  Streams,
  /// Waits until its task is due. May change what no speculative task reads (input, files, random
  /// numbers), and what it announces to Context::writes or Context::stopSpeculation.
  Ordered,
  /// As Ordered, and runs on the thread that asked for the answer.
  Host,
  /// As Ordered, and all speculative work is thrown away first. May change anything: operators,
  /// flags, the stream table, the program.
  Exclusive,
};

/// One row of a table of C++ predicates. All are deterministic: enumerate in Prolog.
struct Builtin {
  /// The arguments are dereferenced on entry. Errors are thrown; see errors.hpp.
  using Function = bool (*)(Context& context, const Cell* arguments);

  std::string_view name;
  std::uint32_t arity;
  Effect effect;
  Function function;
  /// "atom_length(+Atom, ?Length): One sentence." Empty for names that start with $.
  std::string_view help = {};
  /// Bit n set: argument n (from 0) arrives as Module:Term if the caller is not in `user`.
  std::uint32_t moduleSensitive = 0;
};

/// Where text goes once it is due.
class Sink {
 public:
  virtual ~Sink() = default;
  /// Must not throw, but keep a failure for the builtin to raise.
  virtual void deliver(std::string_view bytes) = 0;
  virtual bool hasFailed() const = 0;

  /// Held text is delivered on trial, since the goals that wrote it were told that all went well.
  /// If it fails, the trial is undone and those goals run again. Calls do not nest: all but the
  /// first of each are ignored.
  virtual void beginTrial() = 0;
  virtual void endTrial(bool undo) = 0;
};

/// Names a piece of changing state that speculative tasks may read. Two may share a number, which
/// costs only time.
enum class Watch : std::uint8_t {};

/// Files, folders, the working directory and the environment.
inline constexpr Watch kFileSystem{255};

/// Thrown by halt/1. Ends the query with Outcome::Halted.
struct Halt {
  int status;
};

class Context : public Store {
 public:
  Runtime& runtime() const { return runtime_; }

  bool isDue() const { return due_; }
  bool runsAhead() const final { return !due_; }

  /// If the task is not due, abandons this builtin, which is called afresh once it is. So call it
  /// before any lasting change.
  void requireTurn() const;
  /// The same, until it is also on the thread that asked for the answer.
  void requireHostThread();
  /// Call, when due, before the host runs. It may change files, and start queries that must see
  /// this one's streams.
  void yieldToHost();

  /// Delivers the bytes now if the task is due or owns the sink, and otherwise holds them.
  void emit(Sink& sink, std::string_view bytes);
  /// What this task holds for `sink`, from its last newline on if there is one. Text that tasks
  /// to its left hold is not included.
  std::string heldLine(const Sink& sink) const;

  /// Call before reading watched state. May wait for the turn, as requireTurn does.
  void reads(Watch watch);
  /// Call, when due, before changing watched state. Throws away the tasks that have read it.
  void writes(Watch watch);
  /// Call, when due, to gain the rights of an Exclusive builtin.
  void stopSpeculation();

  /// Call when due and not inline, with no cursor in hand: frees erased clauses and replaced code.
  void reclaimProgram();
  /// Call, when due and not inline, before storing as many more bytes as the function gives. If
  /// they do not fit it frees erased clauses, and if that is not enough it throws std::bad_alloc.
  template <class Bytes>
  void requireRoom(const Budget& budget, Bytes bytes) {
    const auto fits = [&] { return budget.hasRoom(0) ? budget.hasRoom(bytes()) : bytes() == 0; };
    if (fits()) return;
    reclaimProgram();
    if (!fits()) throw std::bad_alloc();
  }
  /// Call now and then in a long computation, which is abandoned if the task has been dropped
  /// or has taken too much memory for one that runs ahead.
  void checkWanted() const { grant(0); }

  /// Calls made by this query so far, as far as this task knows.
  std::uint64_t inferences() const;
  /// Bytes in this task's stacks and buffers.
  std::size_t memoryUsed() const;
  /// Asks for a collection at the next call.
  void requestCollection();

  /// For a builtin that waits: asks for a look at time limits and interrupts at the next call.
  void requestPoll();

  /// The row being called; lets one function serve several rows.
  const Builtin* builtin = nullptr;

 protected:
  explicit Context(Runtime& runtime);

  bool due_ = true;

 private:
  std::size_t grant(std::size_t bytes) const final;
  void onLargePiece() const final;

  Runtime& runtime_;
};

}  // namespace orrery
