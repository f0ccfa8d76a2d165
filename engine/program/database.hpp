// The program: modules, predicates and their clauses.
//
// A module sees its own predicates, then its imports, then `user` (unless it is internal), then
// `system` (written in Prolog), `$builtin` (written in C++), and last the libraries, which load on
// first use. Code is compiled at a predicate's first call after a change.
//
// Any task may look up, resolve and compile: those take a lock and change nothing that a program
// can observe. Functions that take a Context change the program. They must be called when due, and
// themselves stop the speculation that the change would mislead.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "engine/code/code.hpp"
#include "engine/program/predicate.hpp"
#include "engine/program/rule_codes.hpp"

namespace orrery {

class Runtime;

struct Qualified {
  Atom module;
  Cell term;  // dereferenced
};

/// Strips Module: prefixes for as long as they are atoms.
Qualified stripModule(const Store& store, Cell term, Atom module = "user"_atom);

/// Conjunction, disjunction and the two conditionals.
constexpr bool isControlFunctor(Cell functor) {
  const Atom name = functor.name();
  return functor.arity() == 2 && (name == ","_atom || name == ";"_atom || name == "->"_atom ||
                                  name == "*->"_atom || name == "|"_atom);
}

/// A goal as a clause body: variables become call/1. Raises type_error(callable, Goal).
Cell convertToBody(Store& store, Cell goal);

class Database {
 public:
  explicit Database(Runtime& runtime);
  ~Database();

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

  // Changing the program.

  /// The module's own definition, which starts static and empty if there is none. Raises
  /// permission_error(modify, static_procedure, _) for a reserved or internal static predicate.
  Predicate& define(Context& context, Atom module, Cell functor);
  void makeDynamic(Context& context, Predicate& predicate);
  void declareMeta(Context& context, Predicate& predicate, std::vector<Cell> arguments);
  /// Applies to the slot's definition, now or when it gets one. On a library predicate `name` it
  /// also covers the library's helpers called `name_`, of any arity.
  void declareParallel(Context& context, Predicate& slot);
  /// For a library's own predicate while it loads, when no branch can be running it.
  void declareParallelInternal(Predicate& definition);
  void import(Context& context, Atom into, Atom from, Cell functor);
  /// `body` must have been through convertToBody.
  void addClause(Context& context, Predicate& predicate, Cell head, Cell body,
                 ClauseTable::End end = ClauseTable::End::Back, SourcePlace place = {});
  void erase(Context& context, Predicate& predicate, Clause& clause);
  /// Erases all clauses and declarations, except `parallel`.
  void abolish(Context& context, Predicate& predicate);
  /// Call before nb_setarg/3 changes a compound, and for the heap of a query before it starts.
  void noteMutable(Context& context, Cell functor);
  void noteAssignmentsIn(Context& context, std::span<const Cell> cells);
  /// The predicates that were called while they grew may now be compiled whole.
  void noteLoadEnded(Context& context);
  /// The row must outlive the engine.
  void addHostBuiltin(Context& context, Atom module, const Builtin& row);

  // Loading the system and the libraries, which any task may trigger.

  void addBuiltin(const Builtin& row);
  /// Closes a library's module to the program, even before it is loaded.
  void addInternalModule(Atom module);
  /// Makes the module internal. Set the result's declarations before any clause can call it.
  Predicate& defineInternal(Atom module, Cell functor);
  static void addInternalClause(Store& store, Predicate& predicate, Cell head, Cell body);

  /// Loads the library that exports a functor, if need be, and returns its definition or null.
  /// Called with the lock held.
  std::function<Predicate*(Cell functor)> autoload;
  /// Whether ISO reserves the functor. Must not load anything.
  std::function<bool(Cell functor)> isReserved;
  /// Runs a function under the lock that `autoload` runs under.
  void locked(const std::function<void()>& action);

  // For the compiler.

  AtomTable& atoms() const;
  const Mutables& mutables() const { return commons_.mutables; }
  /// Whether a dynamic predicate of the program has ever had a rule.
  bool hasDynamicRules() const { return hasDynamicRules_; }
  /// Negation, once/1, ignore/1 and forall/2.
  static bool isCompiledAsControl(Cell functor);
  static bool isCompiledInline(const Predicate& builtin);
  /// Whether the module sees a definition of the program's, in place of the system's.
  bool isShadowed(Atom module, Cell functor) const;

  // For the machine.

  /// Gives the slot an entry that does its work. False if it has no definition.
  bool prepare(Predicate& slot);
  /// Whether `prepare` would apply the slot's parallel declaration to a definition elsewhere.
  bool wouldMakeParallel(const Predicate& slot);
  /// The code of a rule that is called through its table. It is just End if the rule is too large.
  Code& codeOf(Predicate& predicate, Clause& clause);
  /// Makes native code, if that can be done, for `redirect` to put to use. It holds up nothing but
  /// `reclaim`, and must be called only once for one Code at a time.
  NativeEntries translate(Code& code);
  bool hasParallel() const { return hasParallel_.load(std::memory_order_relaxed); }
  /// Clauses, nodes and code that wait to be freed.
  std::size_t garbageCount() const { return garbage_; }

  struct OpenCursor {
    const Predicate* predicate;
    Generation generation;
  };
  /// Frees garbage, except code that is marked as running and what the cursors can reach.
  void reclaim(std::vector<OpenCursor> cursors);
  /// Shows every record that holds atoms.
  void forEachRecord(const std::function<void(std::span<const Cell>)>& visit) const;

 private:
  struct State;  // in database_state.hpp

  Predicate* lookUp(Atom module, Cell functor) const;
  Predicate& addSlot(Atom module, Cell functor);
  void ready(Code& code);
  void establish(Predicate& predicate);
  void invalidate(Predicate& predicate);
  void unlinkDependants(Predicate& changed);
  void unlink(Predicate& slot);
  void noteDynamicRule(Context& context, const Predicate& predicate);
  void distrustInsides();
  void discardCode(Predicate& predicate);
  void retire(std::unique_ptr<Code>&& code);
  void invalidateProgram();
  void link(Predicate& slot, Predicate& definition);
  void install(Predicate& predicate, std::unique_ptr<Code> code);
  void markParallel(Predicate& definition);
  void beforeChange(Context& context, Predicate& predicate);
  bool isWorthCompiling(Predicate& predicate);
  std::unique_ptr<Code> compile(Predicate& predicate);

  Runtime& runtime_;
  RuleCodes ruleCodes_;
  TableCommons commons_;
  std::unique_ptr<State> state_;
  std::atomic<bool> hasParallel_{false};
  std::size_t garbage_ = 0;
  bool hasDynamicRules_ = false;
};

}  // namespace orrery
