// Tables, found by their calls. One task changes a set while any number read it with no lock.
//
// That works because nothing is taken away while there may be readers. A table that is given up or
// replaced is only marked dead, and an array of slots that has been outgrown is kept.
#pragma once

#include "builtins/tabling/store/table.hpp"

namespace orrery::tabling {

class TableSet {
 public:
  TableSet() = default;
  TableSet(const TableSet&) = delete;
  TableSet& operator=(const TableSet&) = delete;
  ~TableSet();

  /// Any task may ask. It may be dead, or not yet complete. Null if there is none.
  Table* find(const Call& call) const {
    const Slots* slots = slots_.load(std::memory_order_acquire);
    return slots == nullptr ? nullptr : slots->search(call).second;
  }

  /// Any table that it has for the same call must be dead.
  Table& put(Table::Owner table);
  /// So that so many more tables can be put with no allocation.
  void reserve(std::size_t more);
  /// Whether the two have a table for one call, and it matters which of them was filled.
  bool clashesWith(const TableSet& other, bool countsDead) const;
  /// Takes all the tables of another set, whose readers still find them. Where both have one for a
  /// call, its own stays, unless that is dead.
  void absorb(TableSet& other);

  // These two need it to have no other reader.
  void freeOutgrownSlots();
  /// Frees the dead tables for which the test holds.
  void freeDead(const std::function<bool(const Table&)>& mayFree);

  /// Oldest first, with the dead ones.
  std::span<Table* const> all() const { return tables_; }
  /// Not counting the tables.
  std::size_t bytes() const { return slotBytes_ + tables_.bytes(); }
  void forEachRecord(const RecordVisitor& visit) const;

 private:
  /// The hash is written before the table, and never changes.
  struct Slot {
    std::uint64_t hash = 0;
    std::atomic<Table*> table{nullptr};
  };

  struct Slots {
    explicit Slots(std::size_t count);

    std::size_t next(std::size_t index) const { return (index + 1) & (all.size() - 1); }
    /// The place of the call's table, or else an empty one.
    std::pair<std::size_t, Table*> search(const Call& call) const {
      for (std::size_t index = call.hash >> shift;; index = next(index)) {
        Table* table = all[index].table.load(std::memory_order_acquire);
        if (table == nullptr || (all[index].hash == call.hash && table->isOf(call)))
          return {index, table};
      }
    }
    void add(std::uint64_t hash, Table* table);

    Buffer<Slot> all;
    int shift;
  };

  /// Unless a table that is not dead has the slot. Returns whether it got it.
  bool enter(Table& table);
  void adopt(std::unique_ptr<Slots> slots);

  std::atomic<Slots*> slots_{nullptr};
  /// The last is in use.
  std::vector<std::unique_ptr<Slots>> arrays_;
  Buffer<Table*> tables_;
  std::size_t slotBytes_ = 0;
  /// False once another set has absorbed it.
  bool ownsTables_ = true;
};

}  // namespace orrery::tabling
