// All that the tasks of an engine share of tabling: the declarations, and the published tables.
//
// Any task finds a table here with no lock. Only a due task adds, completes or kills one. A dead
// table stays where it is, since a task may be going through its answers, until `reclaim` has
// dropped all speculation and has seen that no query is.
//
// An engine that starts from a snapshot has the snapshot's declarations and tables behind its own.
#pragma once

#include "builtins/tabling/store/dependents.hpp"
#include "builtins/tabling/store/table_set.hpp"
#include "engine/task/context.hpp"

namespace orrery::tabling {

class TableSpace final : public AnswerTables {
 public:
  /// Of the terms by which the builtins tell table_calls.pl what to do.
  struct Names {
    Atom fill, resume, wait, list, chunks, shared, general, join, each, lattice, partialOrder;
    /// The modules whose choice points go through the answers.
    Atom tableCalls, sharedAnswers;
  };

  /// Made if need be, which takes Effect::Exclusive.
  static TableSpace& make(Context& context);
  /// Null if nothing has been tabled.
  static TableSpace* of(const Context& context) {
    return static_cast<TableSpace*>(context.shared().tables.get());
  }

  explicit TableSpace(SharedState& shared, const TableSpace* base = nullptr);

  const Names names;

  // Declarations. They are never removed, since tables refer to them.

  const Declaration& declare(Context& context, Declaration declaration);
  /// Null if there is none.
  const Declaration* declarationAt(std::size_t number) const {
    if (number < inheritedDeclarations_) return base_->declarations_[number].get();
    number -= inheritedDeclarations_;
    return number < declarations_.size() ? declarations_[number].get() : nullptr;
  }
  const Declaration* declarationOf(const Predicate& predicate) const;

  /// Its own.
  const TableSet& tables() const { return tables_; }
  /// The snapshot's table for a call, unless that has been hidden; or null.
  Table* findInherited(const Call& call) const {
    Table* table = frozen_ != nullptr ? frozen_->find(call) : nullptr;
    return table != nullptr && !isGone(*table) ? table : nullptr;
  }
  /// Dead, or hidden.
  bool isGone(const Table& table) const;
  /// The snapshot's too, and none that is gone. Only for a due task.
  std::vector<Table*> list() const;

  // The rest is for a due task.

  /// A table that is about to be filled.
  Table& add(Table::Owner table, bool isAlone);
  /// Its answers are final, and it grew by so many bytes when it got them.
  void complete(Table& table, std::size_t growth);
  /// For one that is being filled. No complete table can rest on it.
  void abandon(Table& table);
  /// Whether so many bytes and these tables may be published, which then cannot fail.
  bool mayTake(const TableSet& ahead, std::size_t bytes);
  void take(TableSet& ahead);

  /// Those of the candidates that are chosen. One that is being filled dies when it is complete.
  void abolish(Context& context, std::span<Table* const> candidates,
               const std::function<bool(const Table&)>& isChosen);
  /// Among others, all the tables whose calls unify with this one.
  std::vector<Table*> candidatesFor(const Call& pattern);
  /// Makes a table that is being filled die when it is complete.
  void doom(const Table& table) { doomed_.try_emplace(std::bit_cast<std::uint64_t>(&table)); }
  /// Whether it was abolished while it was being filled.
  bool isDoomed(const Table& table) const {
    return !doomed_.empty() && doomed_.contains(std::bit_cast<std::uint64_t>(&table));
  }
  void reclaimIfWorthwhile(Context& context) {
    if (deadBytes_ > reclaimAt_) reclaim(context);
  }
  /// Brings the budget up to date.
  void account();
  Budget& budget() const { return shared_.storage; }

  std::unique_ptr<AnswerTables> freeze(SharedState& snapshot, Database& frozen) const override;
  std::unique_ptr<AnswerTables> extend(SharedState& engine) const override;
  void beforeChange(Context& context, const Predicate& predicate,
                    std::span<const Cell> clause) override;
  void abolishAll(Context& context) override;
  void reclaim(Context& context) override;
  void forEachRecord(const RecordVisitor& visit) const override;

 private:
  const Declaration* latestDeclarationOf(const Predicate& predicate) const;
  std::span<Table* const> frozenTables() const;
  void hide(const Table& table);
  void noteNew(Table& table);
  void noteComplete(Table& table);
  /// Also kills the incremental tables that rest on them.
  void killAll(std::vector<Table*>& stale);

  SharedState& shared_;
  std::vector<std::unique_ptr<Declaration>> declarations_;
  FlatMap<std::uint64_t, const Declaration*> latestDeclarations_;
  TableSet tables_;
  const TableSpace* base_;
  std::size_t inheritedDeclarations_;
  /// The tables of the base, until all are abolished.
  const TableSet* frozen_;
  /// One for each of those, once any is hidden.
  std::atomic<std::atomic<bool>*> hidden_{nullptr};
  std::unique_ptr<std::atomic<bool>[]> hiddenFlags_;

  // Apart from what all tasks read.
  alignas(kCacheLine) Dependents dependents_;
  FlatMap<std::uint64_t, bool> doomed_;
  /// The first so many tables, the frozen ones first, by their declarations and first arguments.
  /// Only `candidatesFor` adds to it.
  FlatMap<std::uint64_t, std::vector<Table*>> byFirstArgument_;
  std::size_t indexed_ = 0;
  std::size_t incrementalFilling_ = 0;
  /// Of all tables, and of the dead ones among them.
  std::size_t tableBytes_ = 0;
  std::size_t deadBytes_ = 0;
  std::size_t reclaimAt_;
  /// Not yet in the engine's statistics.
  std::uint64_t newTables_ = 0;
  std::uint64_t newAnswers_ = 0;
  Charge charge_;
};

}  // namespace orrery::tabling
