// Finding the clauses of a table that do not clash with a call, whose arguments are dereferenced.
// The two searches have one interface and find the same clauses. The one for rows is all inline, so
// that its cursor stays in registers.
#pragma once

#include "engine/program/clause_table.hpp"

namespace orrery {

/// Whether a test holds for each index of the arguments in turn. Of a constant arity, it is no
/// loop.
template <class Argument, std::size_t kArity, class Test>
[[gnu::always_inline]] inline bool holdsForEach(std::span<Argument, kArity> arguments, Test test) {
  if constexpr (kArity == std::dynamic_extent) {
    for (std::size_t index = 0; index < arguments.size(); ++index) {
      if (!test(index)) return false;
    }
    return true;
  } else if constexpr (kArity == 1) {
    return test(0);
  } else {
    return holdsForEach(arguments.template first<kArity - 1>(), test) && test(kArity - 1);
  }
}

/// For any table.
class ClauseSearch {
 public:
  static constexpr bool kFindsRows = false;

  ClauseSearch(const ClauseTable& table, const Store& store, std::span<Cell> arguments)
      : head(arguments), table_(table), store_(store) {}

  Cursor begin() const { return table_.select(store_, head); }
  Clause* next(Cursor& cursor) const { return table_.advance(cursor, store_, head); }

  const std::span<Cell> head;

 private:
  const ClauseTable& table_;
  const Store& store_;
};

/// For a table that `rowsAt` has given. No clause is unkeyed, and comparing cells tells a clash.
template <std::size_t kArity>
class RowSearch {
 public:
  static constexpr bool kFindsRows = true;

  RowSearch(const ClauseTable& table, const Store& store, Cell* arguments)
      : head(arguments, kArity), table_(table), store_(store) {}

  Cursor begin() const { return {candidates(), {}, table_.generation_, nullptr}; }
  Clause* next(Cursor& cursor) const {
    Clause* found = nullptr;
    std::size_t passed = 0;
    while (cursor.keyed.next != nullptr) {
      Clause* row = cursor.keyed.take();
      if (row->erased <= cursor.generation) continue;
      if (matches(row->cells().data())) {
        found = row;
        break;
      }
      ++passed;
    }
    table_.notePassed(passed);
    return found;
  }

  const std::span<Cell, kArity> head;

 private:
  bool matches(const Cell* row) const {
    return holdsForEach(head, [&](std::size_t index) {
      return head[index].isVariable() || head[index] == row[index];
    });
  }

  /// Leaves to the table the calls that the first constant's index does not serve.
  Cursor::Run candidates() const {
    if (table_.all_.live < ClauseTable::kIndexedFrom) return table_.all_.run();
    std::size_t position = 0;
    while (position < kArity - 1 && !head[position].isImmediate()) ++position;
    const ClauseIndex* index = table_.indexOn(position);
    if (index != nullptr && head[position].isImmediate()) {
      const ClauseChain& chain = index->find(head[position]);
      if (chain.live <= ClauseTable::kFewClauses) return chain.run();
    }
    return table_.selectOwn(store_, head, nullptr).keyed;
  }

  const ClauseTable& table_;
  const Store& store_;
};

}  // namespace orrery
