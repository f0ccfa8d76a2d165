// Gives each predicate the code that its calls go to, and takes that away when the program changes.
//
// A call jumps through its callee's `entry`. That points either to code, or to a Prepare
// instruction that brings the machine here. So nothing is compiled before its first call, and a
// change to the program patches no code: the entry is just set back. The old code is *retired*
// until no task runs it.
//
// Any task may prepare and compile. Both take the Database's lock, and change nothing that a
// program can observe.
#pragma once

#include <unordered_set>

#include "engine/machine/stubs.hpp"
#include "engine/program/database.hpp"

namespace orrery {

class NativeCompiler;

class Linker final : private ProgramListener {
 public:
  Linker(SharedState& shared, Database& database, NativeCompiler* native);

  SharedState& shared;
  Database& database;
  /// Null when all code is emulated.
  NativeCompiler* const native;

  const Stubs& stubs() const { return *stubs_; }

  /// Gives the slot an entry that does its work. False if it has no definition.
  bool prepare(Predicate& slot);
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

  // Each of these does for the retired code what its namesake does for the Database, and calls
  // that.

  std::size_t garbageCount() const;
  void reclaim(std::vector<Database::OpenCursor> cursors);
  void forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const;

 private:
  void onNewSlot(Predicate& slot) override;
  void onDefinitionChanged(Predicate& predicate) override;
  void onResolutionChanged(Predicate& slot) override;
  void onControlChanged() override { discardAll(false); }
  void onOccursCheck() override { discardAll(true); }
  void onMoreMutables() override;

  bool isWorthCompiling(Predicate& predicate);
  std::unique_ptr<Code> compile(Predicate& predicate);
  Code& addInspection(Predicate& predicate);
  void makeRunnable(Code& code);
  void install(Predicate& predicate, std::unique_ptr<Code> code);
  void link(Predicate& slot, Predicate& definition);
  void discardAll(bool internalToo);
  void discardCode(Predicate& predicate);
  void retire(std::unique_ptr<Code>&& code);

  std::unique_ptr<const Stubs> stubs_;
  /// Those whose code has Code::looksInside.
  std::unordered_set<Predicate*> lookingInside_;
  /// Those that are called through their tables only because they keep growing.
  std::unordered_set<Predicate*> growing_;
  std::uint32_t loadsEnded_ = 0;
  std::vector<std::unique_ptr<Code>> retired_;
  std::size_t garbage_ = 0;
};

}  // namespace orrery
