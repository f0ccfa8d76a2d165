// All that one task has of tabling, as part of its ledger.
#pragma once

#include <unordered_set>

#include "builtins/tabling/evaluation.hpp"

namespace orrery::tabling {

class alignas(kCacheLine) TaskTables final : public HeldTables {
 public:
  /// Made if need be. Raises an error if nothing has been tabled.
  static TaskTables& of(Context& context) {
    HeldTables* held = context.ownTask().ledger.tables.get();
    return held != nullptr ? static_cast<TaskTables&>(*held) : make(context);
  }

  explicit TaskTables(TableView tables)
      : view(std::move(tables)), evaluation(view), charge_(view.space().budget()) {}

  TableView view;
  Evaluation evaluation;
  TupleWriter writer;
  TupleReader reader;

  // A choice point that goes through a table's answers names the table by the number of a *read*.
  // So no program holds a table's address, and the reads say which dead tables must be kept.

  /// For a choice point that is about to be made.
  std::size_t beginRead(Context& context, const Table& table);
  /// Null if there is no such read.
  const Table* tableBeingRead(std::size_t read) const {
    return read < reads_.size() ? reads_[read].table : nullptr;
  }
  static void forgetFinishedReads(Context& context);
  void addThoseRead(std::unordered_set<const Table*>& tables) const;

  /// Call before a table grows. Raises an error that names the largest, if memory has run out.
  void requireRoom(Context& context) {
    noteGrowth();
    if (isDueForCount() || !charge_.budget().hasRoom(0)) countBytes(context);
  }
  /// For a growth of a few cells, these two will do instead.
  void noteGrowth() { --growthsUntilCount_; }
  bool isDueForCount() const { return growthsUntilCount_ < 0; }
  /// Ends the newest generator; see Evaluation::end.
  void endGenerator(const Context& context);

  Level fillingFrom() const override { return evaluation.oldestLevel(); }
  void abandonFrom(Level level) override;
  void noteCall(const Context& context, const Predicate& predicate,
                std::span<const Cell> arguments) override;
  std::unique_ptr<HeldTables> forTaker(Level choice) const override;
  void prepend(HeldTables&& left) override;
  bool mayPublish() override { return view.mayPublish(workingBytes()); }
  void publish() override;
  std::size_t bytes() const override { return isDue_ ? 0 : view.bytes() + workingBytes(); }
  void forEachRecord(const RecordVisitor& visit) const override { evaluation.forEachRecord(visit); }

 private:
  struct Read {
    /// Its choice point lies on this level.
    Level level;
    const Table* table;
  };

  static TaskTables& make(Context& context);
  std::size_t workingBytes() const { return evaluation.bytes() + evaluation.unchargedImageBytes(); }
  void forgetReadsFrom(Level level);
  void countBytes(Context& context);
  void account();
  [[noreturn]] void raiseOutOfRoom(Context& context);

  /// Oldest first. Those that have finished are forgotten only when the next begins.
  std::vector<Read> reads_;
  /// For the evaluation, while the task is due.
  Charge charge_;
  bool isDue_ = false;
  int growthsUntilCount_ = 0;
};

}  // namespace orrery::tabling
