#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <vector>

#include "engine/code/code.hpp"
#include "engine/program/clause_table.hpp"
#include "engine/task/context.hpp"

namespace orrery {

/// A name and arity in one module. It is either a definition, or a link that stands for the
/// definition which the module sees. Compiled calls point here, so it lives as long as the engine.
struct Predicate {
  static constexpr std::uint32_t kMaxArity = 255;

  Predicate(Atom module, Atom home, Cell functor, Watch watch, const TableCommons& commons);
  ~Predicate();

  bool isDefined() const { return definition == this; }
  /// Whether this argument is given the caller's module.
  bool qualifies(std::size_t argument) const;
  /// What a call through a link puts before such an argument. A goal keeps its dialect, and any
  /// other term only names the module.
  Atom qualifierOf(std::size_t argument, const Predicate& link) const {
    return builtin == nullptr && metaArguments[argument] != ":"_cell ? link.module : link.home;
  }
  std::uint32_t arity() const { return functor.arity(); }

  /// The one that its clauses were written for, and the one that has its clauses.
  const Predicate& shown() const { return tabled != nullptr ? *tabled : *this; }
  Predicate& withClauses() { return untabled != nullptr ? *untabled : *this; }

  /// The same for a snapshot and for all the engines that start from it.
  const Predicate& identity() const { return original != nullptr ? *original : *this; }

  /// Where a call goes.
  std::atomic<const Instruction*> entry{nullptr};

  const Atom module;
  /// The same, unless that is a view of another module.
  const Atom home;
  const Cell functor;
  Watch watch;

  /// Itself, another predicate, or null while the link is unresolved.
  std::atomic<Predicate*> definition{nullptr};
  /// Set by an import, and preferred to what the module would see otherwise.
  Predicate* imported = nullptr;
  /// The next slot for the same functor, in another module.
  Predicate* namesake = nullptr;

  /// The slot of the same name in the snapshot that the engine started from, if it had one then.
  Predicate* original = nullptr;
  /// It is a snapshot's own.
  bool frozen = false;
  /// Its definition is the snapshot's, though the clauses may have changed.
  bool inherited = false;

  /// The one clause of a tabled predicate calls its table. The clauses that the program gives it
  /// are another's. These two point at each other.
  Predicate* untabled = nullptr;
  Predicate* tabled = nullptr;
  /// That of its module.
  DialectId dialect = DialectId::Iso;
  bool dynamic = false;
  /// Dynamic, and tables follow its changes. It is always called through its clause table.
  bool incremental = false;
  bool discontiguous = false;
  bool multifile = false;
  /// In `system`, `$builtin` or a library: a program cannot change it.
  bool internal = false;
  /// Internal, and not of a library.
  bool builtIn = false;
  /// Internal, and a program may not define its own either. Its calls may be compiled inline.
  bool reserved = false;
  /// Some code counts on its not leading to nb_setarg/3; see compiler::mayAssign.
  bool foundHarmless = false;
  std::atomic<bool> parallel{false};
  /// Workers may take its alternatives, since it is parallel or the engine shares all. Once set, it
  /// stays so: tasks must agree on which failures are steps.
  std::atomic<bool> shareable{false};
  /// An argument, counted from 0, that the machine reads from the predicate's choice point. The
  /// compiler saves it there, in the register that it came in, even if no later clause uses it.
  std::optional<std::uint8_t> keptArgument;

  /// If it is made of => rules: the birth of the clause that raises the error when none matches.
  Generation lastResort = 0;

  /// Rises with the order of first definition in its module.
  std::size_t rank = 0;

  /// One constant an argument, as given to meta_predicate/1; empty if not declared.
  std::vector<Cell> metaArguments;
  const Builtin* builtin = nullptr;
  ClauseTable clauses;

  // The Linker's own, like `entry` and the `definition` of a link.

  /// What `entry` points to when that is this predicate's own.
  std::unique_ptr<Code> code;
  /// For clause/2, while it is settled. It is just End if there can be none.
  std::unique_ptr<Code> inspection;
  /// What `entry` points to while there is no code: it has the code made.
  Instruction unprepared{};
  /// Of a frozen slot: the snapshot has no definition for it.
  std::atomic<bool> isUnknown{false};
  /// The links that stand for this definition.
  std::vector<Predicate*> links;
  /// Its index in its definition's `links`.
  std::size_t placeInLinks = 0;

  /// What decides whether it is compiled whole once more; see Linker::isWorthCompiling.
  struct Growth {
    /// Its table's generation, and the loads that had ended, when it was last compiled.
    Generation compiledAt = 0;
    std::uint32_t loadsEnded = 0;
    std::uint32_t compilations = 0;
  } growth;
};

/// '$clause'(Module, Name, Arity, Birth), by which a program names one clause.
inline Cell clauseReference(Store& store, const Predicate& predicate, Generation birth) {
  return store.compound("$clause"_atom,
                        {Cell::atom(predicate.module), Cell::atom(predicate.shown().functor.name()),
                         Cell::natural(predicate.arity()), Cell::natural(birth)});
}

/// Whether workers may take the alternatives of a choice point that was made here.
inline bool isShareable(const Site& site) {
  return site.searches && site.code->owner->shareable.load(std::memory_order_relaxed);
}

}  // namespace orrery
