// The program: modules, predicates and their clauses.
//
// A module sees its own predicates, then its imports, then `user` (unless it is internal), then
// those of its dialect, then `system` (written in Prolog), `$builtin` (written in C++), and last
// the libraries, which load on first use. The Database knows nothing of how code is made: it tells
// a ProgramListener what changed.
//
// A clause may be in another dialect than its module. Its goals then run in a *view*: a module that
// defines nothing, and sees what that one does, but in the other dialect.
//
// A snapshot's Database is *frozen*, and is the *base* of those of the engines that start from it;
// see inheritance.cpp.
//
// Any task may look up and resolve: those take a lock and change nothing that a program
// can observe. Functions that take a Context change the program. They must be called when due, and
// themselves stop the speculation that the change would mislead.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "engine/process/process_lock.hpp"
#include "engine/program/goals.hpp"
#include "engine/program/predicate.hpp"
#include "engine/program/rule_codes.hpp"
#include "engine/terms/mutex.hpp"

namespace orrery {

/// Hears of each change that may outdate compiled code, under the Database's lock.
class ProgramListener {
 public:
  virtual void onNewSlot(Predicate& slot) = 0;
  /// The clauses of a static or a settled predicate, or the declarations of any.
  virtual void onDefinitionChanged(Predicate& predicate) = 0;
  /// The slot may stand for another definition now, or for none.
  virtual void onResolutionChanged(Predicate& slot) = 0;
  /// The same, of a predicate that isCompiledAsControl.
  virtual void onControlChanged() = 0;
  /// From now on all code must be ready for the occurs check.
  virtual void onOccursCheck() = 0;
  /// nb_setarg/3 may change compounds that were taken to stay as they are; see Mutables.
  virtual void onMoreMutables() = 0;
  /// The code of the base is about to be wrong for this program.
  virtual void onLeavingBase() = 0;

 protected:
  ~ProgramListener() = default;
};

class Database {
 public:
  /// A base must be frozen, and must outlive it.
  explicit Database(SharedState& shared, Database* base = nullptr);
  ~Database();

  /// Call once, before anything else.
  void setListener(ProgramListener& listener) { listener_ = &listener; }

  // Looking up. A functor's arity must not pass Predicate::kMaxArity in `slot`.

  /// The module's own entry for a functor, made if need be and if there is memory for it.
  Predicate& slot(Atom module, Cell functor);
  bool hasSlot(Atom module, Cell functor) const;
  /// The definition that the module sees, loading a library if need be; or null.
  Predicate* resolve(Atom module, Cell functor);
  /// The module's own definition, or null.
  Predicate* find(Atom module, Cell functor) const;
  /// In order of first definition.
  std::vector<Predicate*> definitions(Atom module) const;
  /// The same, of one name.
  std::vector<Predicate*> definitions(Atom module, Atom name) const;
  /// Those with a definition, internal ones left out.
  std::vector<Atom> modules() const;
  /// Whether `modules` has it.
  bool hasModule(Atom module) const;
  bool isInternal(Atom module) const;

  // Dialects, and what else a module may have of its own.

  DialectId dialectOf(Atom module) const;
  /// The module that a view shows, or else the module itself.
  Atom homeOf(Atom module) const;
  /// The module, or a view of it, that is in this dialect.
  Atom viewOf(Atom module, DialectId dialect);
  Atom bodyModuleOf(const Predicate& predicate, const Clause& clause) {
    return clause.dialect == predicate.dialect ? predicate.module
                                               : viewOf(predicate.module, clause.dialect);
  }
  /// Its clauses keep the dialects that they have.
  void setDialect(Context& context, Atom module, DialectId dialect);
  /// What a call of an unknown predicate does there.
  OnUnknown onUnknownIn(Atom module) const;
  void setOnUnknown(Context& context, Atom module, OnUnknown action);

  // Changing the program.

  /// The module's own definition, which starts static and empty if there is none. Raises
  /// permission_error(modify, static_procedure, _) for a reserved or internal static predicate.
  Predicate& define(Context& context, Atom module, Cell functor);
  void makeDynamic(Context& context, Predicate& predicate);
  /// Makes it dynamic too.
  void makeIncremental(Context& context, Predicate& predicate);
  void declareMeta(Context& context, Predicate& predicate, std::vector<Cell> arguments);
  /// Applies to the slot's definition, now or when it gets one. It covers that definition's
  /// helpers too.
  void declareParallel(Context& context, Predicate& slot);
  /// For a library's own predicate while it loads, when no branch can be running it.
  void declareParallelInternal(Predicate& definition);
  void import(Context& context, Atom into, Atom from, Cell functor);
  /// `body` must have been through convertToBody.
  void addClause(Context& context, Predicate& predicate, Cell head, Cell body, DialectId dialect,
                 ClauseTable::End end = ClauseTable::End::Back, SourcePlace place = {});
  void erase(Context& context, Predicate& predicate, Clause& clause);
  /// See Settling.
  bool maySettle(const Predicate& predicate) const {
    return predicate.dynamic ? dynamicMaySettle_ && !agreesWithBase_ && !predicate.shareable &&
                                   !predicate.incremental
                             : predicate.clauses.settling.isCold();
  }
  /// Has a predicate that maySettle compiled whole, if that suits it.
  void settle(Context& context, Predicate& predicate);
  /// For a program that can tell compiled code from a table: from now on, no dynamic predicate is
  /// settled.
  void stopSettling(Context& context);
  /// Erases all clauses and declarations, except `parallel`.
  void abolish(Context& context, Predicate& predicate);
  /// Call before nb_setarg/3 changes a compound.
  void noteMutable(Context& context, Cell functor);
  /// Call before the flag occurs_check is set.
  void prepareOccursCheck(Context& context);
  /// Call for the heap of a query before it starts; see Mutables.
  void noteAssignmentsIn(Context& context, std::span<const Cell> cells);
  /// The row must outlive the engine.
  void addHostBuiltin(Context& context, Atom module, const Builtin& row);

  // Loading the system and the libraries, which any task may trigger.

  void addBuiltin(const Builtin& row);
  /// Closes a library's module to the program, even before it is loaded.
  void addInternalModule(Atom module);
  /// The same for one of a dialect's, whose predicates may be built in.
  void addInternalModule(Atom module, DialectId dialect, bool isBuiltIn);
  /// Makes the module internal. Set the result's declarations before any clause can call it.
  Predicate& defineInternal(Atom module, Cell functor);
  /// For a library's own predicate, once it has its clauses; see Settling.
  void makeCold(Predicate& predicate) const;
  /// Declares that a library's predicate leaves its choices to another.
  void addHelper(const Predicate& served, Predicate& helper);
  std::vector<Predicate*> helpersOf(const Predicate& served) const;
  static void addInternalClause(Store& store, Predicate& predicate, Cell head, Cell body);

  // Only a Database with no base has these three.

  /// Loads the library that exports a functor, if need be, and returns its definition or null.
  /// Called with the lock held.
  std::function<Predicate*(Cell functor)> autoload;
  /// The same for a dialect's own definition.
  std::function<Predicate*(DialectId dialect, Cell functor)> autoloadFor;
  /// Whether ISO reserves the functor. Must not load anything.
  std::function<bool(Cell functor)> reserves;
  bool isReserved(Cell functor) const {
    return (base_ != nullptr ? base_ : this)->reserves(functor);
  }

  // Snapshots.

  /// Makes an empty Database a frozen copy of one that nothing else is using. Keep a
  /// BaseReader of that one meanwhile.
  void freezeFrom(Database& source);
  /// Call once a frozen one can load libraries.
  void applyParallelDeclarations();
  bool isFrozen() const { return commons_.isFrozen; }
  /// Whether it has a base whose code does what its own would. That holds until it changes what the
  /// base has defined, other than by the clauses of dynamic predicates.
  bool agreesWithBase() const { return agreesWithBase_; }
  /// Ends that. There must be no speculation.
  void leaveBase();
  /// Its own slot of the same name, for one of any Database that has the same atoms.
  Predicate& own(const Predicate& slot) const;
  /// Whether a frozen predicate may have other clauses here. Ask after Context::reads.
  bool mayHaveChanged(const Predicate& frozen) const {
    return changedWatches_[static_cast<std::size_t>(frozen.watch)];
  }

  /// A base changes only by loading libraries and by making code. This keeps it from doing so. It
  /// does nothing if there is none.
  class BaseReader {
   public:
    explicit BaseReader(const Database& heir);

   private:
    std::optional<NoFork> noFork_;
    std::optional<SpreadLock::Reader> reader_;
  };
  /// Keep one while calling any function of the base or of its Linker.
  class BaseChanger {
   public:
    explicit BaseChanger(const Database& heir);

   private:
    NoFork noFork_;
    std::lock_guard<SpreadLock> lock_;
  };

  // For a rank that has no program of its own, and is told of another's.

  /// It may be a view. If it `isListed`, `hasModule` has it from now on.
  void adoptModule(Atom module, Atom home, DialectId dialect, bool isListed);
  void adoptMutables(Mutables mutables) { commons_.mutables = std::move(mutables); }

  // For the compiler.

  AtomTable& atoms() const;
  const Mutables& mutables() const { return commons_.mutables; }
  /// Whether a dynamic predicate of the program has ever had a rule.
  bool hasDynamicRules() const { return hasDynamicRules_; }
  bool mayCheckOccurs() const { return mayCheckOccurs_; }
  /// The C++ builtin that all code in the dialect means by a functor, or null.
  Predicate* reservedBuiltin(Cell functor, DialectId dialect);
  /// Whether the module sees a definition of the program's, in place of the system's.
  bool isShadowed(Atom module, Cell functor) const;

  // For the linker and the scheduler.

  /// Every look-up and change takes it too. A thread may take it many times over.
  [[nodiscard]] std::unique_lock<RecursiveMutex> lock() const;
  void forEachSlot(const std::function<void(Predicate&)>& visit);
  RuleCodes& ruleCodes() { return ruleCodes_; }
  /// Passes a slot's declaration on to its definition, and to the helpers of that.
  void markParallel(Predicate& definition);
  bool hasParallel() const {
    return hasParallel_.load(std::memory_order_relaxed) ||
           (base_ != nullptr && base_->hasParallel());
  }
  /// Clauses and nodes that wait to be freed.
  std::size_t garbageCount() const { return garbage_; }

  struct OpenCursor {
    const Predicate* predicate;
    Generation generation;
  };
  /// Frees garbage, except rules whose code is marked as running and what the cursors can reach.
  void reclaim(std::vector<OpenCursor> cursors);
  /// Shows every record that holds atoms, except those of its base.
  void forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const;

 private:
  struct State;  // in database_state.hpp

  struct Traits;

  Predicate* existing(Atom module, Cell functor) const;
  Predicate* lookUp(Atom module, Cell functor) const;
  bool hasDefinitionsIn(Atom module) const;
  Predicate& addSlot(Atom module, Cell functor);
  Predicate& makeSlot(Atom module, Atom home, Cell functor, Watch watch) const;
  std::optional<Traits> findTraits(Atom module) const;
  Traits& traitsFor(Atom module, DialectId dialect);
  Predicate* provided(Cell functor, DialectId dialect);
  void addDefinition(Predicate& predicate);
  void noteResolutionChanged(Predicate& changed);
  void noteDynamicRule(Context& context, const Predicate& predicate);
  void noteMoreMutables();
  void beforeChange(Context& context, Predicate& predicate);
  void tellTables(Context& context, const Predicate& predicate, std::span<const Cell> clause) const;

  // inheritance.cpp
  Predicate* inheritSlot(Atom module, Cell functor, Predicate* known) const;
  void copyDeclarations(Predicate& slot, const Predicate& source) const;
  void inheritAll();
  std::vector<Predicate*> inheritedDefinitions(Atom module) const;
  Predicate* loadedByBase(DialectId dialect, Cell functor);
  bool baseDefines(const Predicate& slot);

  SharedState& shared_;
  Database* const base_;
  ProgramListener* listener_ = nullptr;
  RuleCodes ruleCodes_;
  TableCommons commons_;
  std::unique_ptr<State> state_;
  std::atomic<bool> hasParallel_{false};
  std::size_t garbage_ = 0;
  bool hasDynamicRules_ = false;
  bool mayCheckOccurs_ = false;
  /// Spares each new clause an allocation.
  std::vector<Cell> spareBuffer_;
  bool dynamicMaySettle_ = true;
  bool agreesWithBase_;
  std::array<bool, kWatches> changedWatches_ = {};
};

}  // namespace orrery
