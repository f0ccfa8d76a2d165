// A table: one call of a tabled predicate, up to the names of its variables, and its answers.
//
// An answer is a tuple with a cell for each variable of the call. Once a table is complete, its
// answers never change and are in the standard order of terms, whatever order they were found in.
#pragma once

#include <atomic>
#include <tuple>

#include "builtins/tabling/store/tuples.hpp"
#include "engine/program/predicate.hpp"

namespace orrery::tabling {

/// What becomes of two answers that differ only in an argument that has this mode.
struct Mode {
  enum class Kind : std::uint8_t { First, Last, Min, Max, Sum, Lattice, PartialOrder };

  std::uint32_t argument;
  Kind kind;
  /// For the last two kinds: the predicate that is asked.
  Atom module{};
  Atom name{};

  bool operator==(const Mode&) const = default;
};

/// What `:- table` has said of one predicate.
struct Declaration {
  const Predicate* predicate;
  /// Of the predicate that has its clauses.
  Cell workerFunctor;
  /// Its place among all declarations.
  std::uint32_t number;
  bool isIncremental;
  /// In whose standard order the answers are, and whose arithmetic adds them.
  DialectId dialect;
  std::vector<Mode> modes;
  /// The arguments in the order in which a call's tuple has them: those with a mode come last.
  std::vector<std::uint32_t> order;
};

/// Something whose change makes an incremental table stale.
struct Dependency {
  /// Null for another table.
  const Predicate* predicate;
  /// The first argument that the call had bound, counted from 1; or 0.
  std::uint32_t argument;
  /// That argument's TermCells::key, or the other table's hash.
  std::uint64_t key;

  bool operator==(const Dependency&) const = default;
  bool operator<(const Dependency& other) const {
    return std::tie(predicate, argument, key) <
           std::tie(other.predicate, other.argument, other.key);
  }
};

/// A call, while it is being looked up.
struct Call {
  const Declaration& declaration;
  Tuple tuple;
  std::uint64_t hash = hashOf(tuple, scatter(declaration.number + 1));
};

/// Followed in memory by the tuple of its call.
struct Table {
  enum class Status : std::uint8_t { Filling, Complete, Dead };
  struct Deleter {
    void operator()(Table* table) const;
  };
  using Owner = std::unique_ptr<Table, Deleter>;

  /// Roughly, what the index of dependencies takes for each.
  static constexpr std::size_t kDependencyBytes = 64;

  /// The call's images must outlive the table.
  static Owner make(const Call& call, std::uint32_t width);

  /// Of a complete table, under another declaration and with its images in another pool.
  Owner frozenCopy(const Declaration& other, const std::shared_ptr<ImagePool>& pool) const;

  Call call() const {
    return {
        *declaration, {reinterpret_cast<const Cell*>(this + 1), declaration->order.size()}, hash};
  }
  bool isOf(const Call& other) const {
    return declaration == &other.declaration && areVariants(other.tuple, call().tuple.data());
  }
  bool is(Status wanted) const { return status.load(std::memory_order_acquire) == wanted; }
  Dependency asDependency() const { return {nullptr, 0, hash}; }

  std::size_t stride() const { return width + (hasUndefined ? 1 : 0); }
  const Cell* answer(std::size_t index) const { return answers + index * stride(); }
  bool isUndefined(std::size_t index) const { return hasUndefined && answer(index)[width]; }
  /// Takes the cells of all its answers.
  void setAnswers(Buffer<Cell>& cells);

  /// The call, with these terms for its variables, or with new variables if there are none.
  Cell goal(Store& store, std::span<const Cell> variables = {}) const;
  std::size_t bytes() const;
  /// Other tables may share those.
  std::size_t bytesWithImages() const;
  void forEachRecord(const RecordVisitor& visit) const;

  const Declaration* declaration = nullptr;
  std::uint64_t hash = 0;
  /// Null until they are final. If any is undefined, each has a further cell, which is none for
  /// those that are true.
  Cell* answers = nullptr;
  std::shared_ptr<ImagePool> images = {};
  /// Until the table is published. They may repeat while it is being filled.
  std::unique_ptr<Buffer<Dependency>> dependencies = {};
  /// Where the answers are if they take no more room than this.
  Cell onlyCell = {};
  std::uint32_t count = 0;
  /// The variables of the call.
  std::uint32_t width = 0;
  /// While it is being filled: its place in the Evaluation. If it is frozen: in its TableSet.
  std::uint32_t place = 0;
  std::uint32_t dependencyCount = 0;
  std::atomic<Status> status{Status::Filling};
  bool hasUndefined = false;
  /// Its answers are all true, and made of constants.
  bool isFlat = false;
  /// Filling it had no effect, and would give the same whichever call had led to it.
  bool isPure = false;
  /// The TableSpace owns it.
  bool isPublished = false;
  /// It is a snapshot's, and so stays complete. An engine hides it where it would kill another.
  bool isFrozen = false;
  /// The lab does not abolish it between the calls of its goal.
  bool isKept = false;
};

}  // namespace orrery::tabling
