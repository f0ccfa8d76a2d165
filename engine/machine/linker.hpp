// Gives each predicate the code that its calls go to, and takes that away when the program changes.
//
// A call jumps through its callee's `entry`. That points either to code, or to a Prepare
// instruction that brings the machine here. So nothing is compiled before its first call, and a
// change to the program patches no code: the entry is just set back. The old code is *retired*
// until no task runs it.
//
// An engine that starts from a snapshot *borrows* the snapshot's code; see borrowing.cpp.
//
// Any task may prepare and compile. Both take the Database's lock, and change nothing that a
// program can observe.
#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "engine/machine/stubs.hpp"
#include "engine/program/database.hpp"

namespace orrery {

class Machine;
class NativeCompiler;

/// On a rank that has no program of its own, this takes the place of resolving and compiling.
class Supplier {
 public:
  /// The slot, with an entry that does its work. Throws Postponed if that is not to be had now.
  virtual Predicate& require(Atom module, Cell functor) = 0;
  /// Shows all that holds atoms.
  virtual void forEachRecord(const RecordVisitor& visit) const = 0;

 protected:
  ~Supplier() = default;
};

class Linker final : private ProgramListener {
 public:
  /// Gives the engine's own, which outlives all code; or null if all code is to be emulated.
  using MakeNative = std::function<NativeCompiler*()>;

  /// The lender is the Linker of the Database's base, if it has one.
  Linker(SharedState& shared, Database& database, MakeNative makeNative, Linker* lender);

  SharedState& shared;
  Database& database;
  /// Those of all queries. The scheduler sets it.
  std::function<std::vector<Machine*>()> dueMachines;
  /// Null unless it is a guest's.
  Supplier* supplier = nullptr;

  /// They change when it stops borrowing.
  const Stubs& stubs() const { return *stubs_.load(std::memory_order_acquire); }
  /// Call once before any machine is made, and after a snapshot's Database has been filled.
  void start();

  /// Gives the slot an entry that does its work. False if it has no definition.
  bool prepare(Predicate& slot) { return slot.entry != &slot.unprepared || prepareAfresh(slot); }
  /// Whether `prepare` would apply the slot's parallel declaration to a definition elsewhere.
  bool wouldMakeParallel(const Predicate& slot);
  /// The code of a rule that is called through its table. It is just End if the rule is too large.
  Code& codeOf(Predicate& predicate, Clause& clause);
  /// The code that does clause/2 for a settled predicate, or null. Only a due task may ask.
  const Instruction* inspectionOf(Predicate& predicate) {
    const Code& code = predicate.inspection ? *predicate.inspection : addInspection(predicate);
    return code.compiled ? code.entry() : nullptr;
  }
  /// The predicates that were called while they grew may now be compiled whole.
  void noteLoadEnded(Context& context);

  // These two are for the Supplier too.

  void makeRunnable(Code& code);
  void discardCode(Predicate& predicate);

  // Borrowing.

  bool borrows() const { return database.agreesWithBase(); }
  /// Null if it borrows no more, or if the snapshot has no definition for the slot.
  const Instruction* borrowedEntry(Predicate& frozen);
  /// Once it borrows no more: the same place in its own copy of the snapshot's code. Any other
  /// address, even of code that has been freed, stays as it is.
  const Instruction* ownPlace(const Instruction* place);
  /// Only for the task that is due, after a quantum that has ended where the snapshot's native code
  /// cannot go. Returns whether so many have that native code of its own would pay.
  bool outgrowsLender() { return ++privateQuanta_ >= kMostPrivateQuanta; }

  // Each of these does for the retired code what its namesake does for the Database, and calls
  // that.

  std::size_t garbageCount() const;
  void reclaim(std::vector<Database::OpenCursor> cursors);
  void forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const;

 private:
  static constexpr std::uint32_t kMostPrivateQuanta = 4096;

  void onNewSlot(Predicate& slot) override;
  void onDefinitionChanged(Predicate& predicate) override;
  void onResolutionChanged(Predicate& slot) override;
  void onControlChanged() override { discardAll(false); }
  void onOccursCheck() override { discardAll(true); }
  void onMoreMutables() override;
  void onLeavingBase() override;

  void thread(std::span<Instruction> instructions) const;
  bool prepareAfresh(Predicate& slot);
  bool borrow(Predicate& slot);
  std::unique_ptr<Code> compileRule(Predicate& predicate, const Clause& clause,
                                    const RuleForm* form);
  Code& codeOfFrozen(Predicate& predicate, Clause& clause);
  const Code* lentCodeAt(const Instruction* place) const;
  void enrol(Code& code);
  bool isWorthCompiling(Predicate& predicate);
  std::unique_ptr<Code> compile(Predicate& predicate);
  Code& addInspection(Predicate& predicate);
  void install(Predicate& predicate, std::unique_ptr<Code> code);
  void link(Predicate& slot, Predicate& definition);
  void discardAll(bool internalToo);
  void retire(std::unique_ptr<Code>&& code);

  const MakeNative makeNative_;
  Linker* const lender_;
  /// The lender's, while it borrows. Null when all code is emulated.
  NativeCompiler* native_;
  // These two are null while it borrows.
  std::unique_ptr<Code> stubCode_;
  std::unique_ptr<const Stubs> ownStubs_;
  std::atomic<const Stubs*> stubs_{nullptr};

  /// Of a snapshot: all its code, by where that starts.
  std::map<const Instruction*, const Code*> lent_;
  /// Once it borrows no more: its copies of the snapshot's code, and its code for frozen rules.
  std::unordered_map<const Code*, std::unique_ptr<Code>> copies_;
  std::unordered_map<const Clause*, std::unique_ptr<Code>> frozenRules_;
  std::uint32_t privateQuanta_ = 0;

  /// Those whose code has Code::looksInside.
  std::unordered_set<Predicate*> lookingInside_;
  /// Those that are called through their tables only because they keep growing.
  std::unordered_set<Predicate*> growing_;
  std::uint32_t loadsEnded_ = 0;
  std::vector<std::unique_ptr<Code>> retired_;
  std::size_t garbage_ = 0;
};

}  // namespace orrery
