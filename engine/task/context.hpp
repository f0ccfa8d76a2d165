// What a builtin sees of the task that calls it: a heap, and a place in the sequential order.
//
// A task is either *due*, meaning that a sequential run would be exactly here now, or it runs
// ahead on speculation and may be thrown away at any time. A builtin says in its Effect how far it
// can run ahead, and the machine sees to the rest.
#pragma once

#include <bitset>
#include <cstdint>
#include <new>
#include <string>
#include <string_view>

#include "engine/task/coordinator.hpp"
#include "engine/task/effect.hpp"
#include "engine/task/fuel.hpp"
#include "engine/task/own_task.hpp"
#include "engine/task/shared_state.hpp"
#include "engine/terms/store.hpp"

namespace orrery {

class Context;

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
  /// Whose order, arithmetic and syntax it works with. A dialect has its own copy of such a row.
  DialectId dialect = DialectId::Iso;
  /// For an inline builtin that is called for its effect, and then mostly fails. It does the usual
  /// case, given the first argument, and returns whether it did. It must not build, bind or raise,
  /// nor use the machine's registers. So native code calls it at a fraction of the cost.
  bool (*failingShortcut)(Context& context, Cell first) = nullptr;
};

/// The roots at the start of every heap.
enum class Root : std::uint8_t {
  Goal = 1,
  Globals,   // the backtrackable global variables
  Deadline,  // of the nearest time limit, negative while it ends only waits; or []
  Races,     // the any_solution/1 calls under way, innermost first
  Streams,   // the query's number, or, negative, a hash of that and each PathEvent on the way here
  Seal,      // see HeapSeal
  Limit,     // of the nearest call_with_inference_limit/3: '$counter'(Inferences); or []
  Residue,   // in call_residue_vars/2: r(Variables) for those given an attribute; or []
  Caught,    // the latest ball to be caught, and its packed Backtrace; or []
  Traced,    // the same for catch_with_backtrace/3, with the goal that it was given
  Delays,    // the undefined goals that the present solution rests on, latest first; or []
  Optimum,   // the innermost search for an optimum (builtins/control/optimisation.cpp); or []
};

/// Thrown by halt/1. Ends the query with Outcome::Halted.
struct Halt {
  int status;
};

class Context : public Store, protected OwnTask {
 public:
  // For any builtin.

  bool isDue() const { return due_; }
  bool runsAhead() const final { return !due_; }
  /// If the task is not due, abandons this builtin, which is called afresh once it is. So call it
  /// before any lasting change.
  void requireTurn() const;
  /// As requireTurn if the task is due. If not, it only returns false.
  bool takeTurnIfDue() const {
    if (kChecked && due_) gain(Effect::Ordered);
    return due_;
  }
  /// As requireTurn, until it is also on the thread that asked for the answer.
  void requireHostThread();
  /// Says that what follows needs this effect. The functions below do so themselves.
  void needs(Effect effect) const {
    if (kChecked && !allows(allowed_, effect)) failEffect(effect);
  }

  /// For a builtin that computes for long: counts its work as so many inferences.
  void charge(std::int64_t work) { fuel.charge(work); }
  /// Of the outermost search for an optimum that must have no effects; or null.
  Incumbent* rehearsal() const {
    const Cell search = at(rootOffset(Root::Optimum));
    if (search == kNil || argument(search, 0) == kNil) return nullptr;
    const auto depth = static_cast<std::size_t>(argument(search, 0).asInteger());
    return depth < incumbents.size() ? incumbents[depth].get() : nullptr;
  }
  /// Call before an effect that the builtin's row does not declare. It gives up any rehearsal.
  void refuseInRehearsal() const {
    if (Incumbent* incumbent = rehearsal()) [[unlikely]] {
      requireTurn();
      throw RehearsalSpoiled{incumbent};
    }
  }

  /// The row being called; lets one function serve several rows.
  const Builtin* builtin = nullptr;
  /// That of the row.
  DialectId dialect() const { return builtin->dialect; }
  const DialectTraits& traits() const { return traitsOf(dialect()); }

  // With Effect::Local.

  OwnTask& ownTask() {
    needs(Effect::Local);
    return *this;
  }
  static Offset rootOffset(Root which) { return static_cast<Offset>(which) * sizeof(Cell); }
  Cell root(Root which) const {
    needs(Effect::Local);
    return at(rootOffset(which));
  }
  /// Until backtracking.
  void setRoot(Root which, Cell value) {
    needs(Effect::Local);
    assign(rootOffset(which), value);
  }
  /// Calls made by this query so far, as far as this task knows.
  std::uint64_t inferences() const { return inheritedWork + fuel.calls(); }
  /// Counts the builtins that did more than find a solution, or that found it in state which
  /// backtracking or a stream gives them. A table is pure if this stood still while it was filled.
  std::uint64_t impurities = 0;
  /// For a builtin that waits: asks for a look at time limits and interrupts at the next call.
  void requestPoll() {
    needs(Effect::Local);
    fuel.drain();
  }

  /// Only for the host's builtins, which may be pure, to find PrologSystem::host.
  const PrologSystem& callingSystem() const { return *shared_.prolog; }
  /// Any builtin may read these, since only an Exclusive one changes them.
  const ArithmeticRules& arithmeticRules() const { return shared_.settings.arithmetic; }

  // With Effect::Reads.

  SharedState& shared() const {
    needs(Effect::Reads);
    return shared_;
  }
  PrologSystem& prolog() const { return *shared().prolog; }
  /// Call before reading watched state. May wait for the turn, as requireTurn does.
  void reads(Watch watch);
  /// Whether `reads` would have nothing to do.
  bool mayRead(Watch watch) const { return due_ || admitted_[static_cast<std::size_t>(watch)]; }

  /// Call before a task that runs ahead puts in its ledger what it may fail to deliver. May wait
  /// for the turn.
  void startHolding();

  // With Effect::Output.

  /// Delivers the bytes now if the task is due or owns the sink, and otherwise holds them.
  void emit(Sink& sink, std::string_view bytes);

  // With Effect::Ordered, or after requireTurn.

  /// Call before changing watched state. Throws away the tasks that have read it.
  void writes(Watch watch);
  /// Gains the rights of an Exclusive builtin.
  void stopSpeculation();
  bool isAlone() const { return due_ && !coordinator_.isSpeculating(); }
  /// Of all queries. Only while it is alone.
  std::vector<const Ledger*> dueLedgers() const { return coordinator_.dueLedgers(); }
  /// Call before the host runs. It may change files, and start queries that must see this one's
  /// streams.
  void yieldToHost();
  /// Call when not inline, with no cursor in hand: frees erased clauses, replaced code and
  /// abolished tables.
  void reclaimProgram();
  /// Call, when not inline, before storing as many more bytes as the function gives. If they do not
  /// fit it frees erased clauses, and if that is not enough it throws std::bad_alloc.
  template <class Bytes>
  void requireRoom(const Budget& budget, Bytes bytes) {
    needs(Effect::Ordered);
    const auto fits = [&] { return budget.hasRoom(0) ? budget.hasRoom(bytes()) : bytes() == 0; };
    if (fits()) return;
    reclaimProgram();
    if (!fits()) throw std::bad_alloc();
  }

 protected:
  /// What an operation may take without a word to the scheduler.
  static constexpr std::size_t kUnclaimedBytes = std::size_t{1} << 20;

  Context(SharedState& shared, Coordinator& coordinator);

  /// Calls a builtin, which a checked build holds to its effect.
  bool call(const Builtin& row, const Cell* arguments) {
    builtin = &row;
    return kChecked ? callChecked(row, arguments) : row.function(*this, arguments);
  }
  /// For a new task: it is not due, and has been admitted to nothing.
  void beginSpeculating();

  Coordinator& coordinator_;
  bool due_ = true;
  Fuel fuel;
  /// The task that runs here.
  Task* task = nullptr;
  /// Calls made by the tasks that have ended into this one.
  std::uint64_t inheritedWork = 0;
  bool onHostThread = true;

 private:
  std::size_t grant(std::size_t bytes) const final;
  void onLargePiece() const final;
  bool callChecked(const Builtin& row, const Cell* arguments);
  void gain(Effect effect) const;
  [[noreturn]] void failEffect(Effect needed) const;

  SharedState& shared_;
  /// Outside a builtin, all is allowed.
  mutable Effect allowed_ = Effect::Exclusive;
  bool mayHold_ = false;
  std::bitset<kWatches> admitted_;
};

}  // namespace orrery
