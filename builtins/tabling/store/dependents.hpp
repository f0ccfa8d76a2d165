// Which incremental tables a change makes stale.
//
// A call of an incremental predicate is remembered by its first bound argument alone. So a change
// to `edge(a, b)` concerns the tables that called `edge(a, _)`, `edge(_, b)` or `edge(_, _)`, and
// not those that called `edge(c, _)`.
#pragma once

#include "builtins/tabling/store/table.hpp"

namespace orrery::tabling {

class Dependents {
 public:
  /// It also finds the tables that a snapshot's has, which never changes.
  explicit Dependents(const Dependents* base = nullptr) : base_(base) {}

  /// Of a call, whose arguments are dereferenced.
  static Dependency ofCall(const Store& store, const Predicate& predicate,
                           std::span<const Cell> arguments);

  /// Takes the table's list of dependencies.
  void add(Table& table);
  // These two forget the tables that they add to the list, some of which may be dead.
  void takeThoseOn(const Dependency& changed, std::vector<Table*>& stale);
  void takeThoseOn(const Predicate& predicate, std::span<const Cell> clause,
                   std::vector<Table*>& stale);
  void forgetDead();
  void add(const Dependency& dependency, Table& table) {
    byArgument_[placeOf(dependency)][dependency.key].push_back(&table);
  }
  /// Those of its base too, with some that are dead.
  void forEach(const std::function<void(const Dependency&, const Table&)>& visit) const;
  void forEachRecord(const RecordVisitor& visit) const;

 private:
  using ByKey = FlatMap<std::uint64_t, std::vector<Table*>>;

  static std::pair<std::uint64_t, std::uint64_t> placeOf(const Dependency& dependency) {
    return {std::bit_cast<std::uint64_t>(dependency.predicate), dependency.argument};
  }

  void takeInherited(const Dependency& changed, bool anyKey, std::vector<Table*>& stale);

  FlatMap<std::pair<std::uint64_t, std::uint64_t>, ByKey> byArgument_;
  const Dependents* base_;
  /// The addresses of the base's lists and maps that have been taken.
  FlatMap<std::uint64_t, bool> taken_;
};

}  // namespace orrery::tabling
