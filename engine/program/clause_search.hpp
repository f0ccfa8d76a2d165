// Finding the clauses of a table that do not clash with a call. It is all inline, and a template on
// the number of arguments, so that the cursor stays in registers and the loops unroll.
#pragma once

#include "engine/program/clause_index.hpp"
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

/// The next clause that was alive when the call began, or null.
[[gnu::always_inline]] inline Clause* takeCandidate(Cursor& cursor) {
  const auto take = [](Cursor::Run& run) {
    const ClauseNode* node = run.next;
    run.next = node == run.last ? nullptr : node->next;
    return node->clause;
  };
  auto& [keyed, unkeyed, generation, opaque] = cursor;
  while (true) {
    Clause* clause = nullptr;
    if (keyed.next != nullptr &&
        (unkeyed.next == nullptr || keyed.next->clause->order() < unkeyed.next->clause->order())) {
      clause = take(keyed);
    } else if (unkeyed.next != nullptr) {
      clause = take(unkeyed);
    } else {
      return nullptr;
    }
    if (clause->erased > generation) return clause;
  }
}

/// For a call and a head that both have a compound or a box in some argument.
bool clashesInside(Arguments call, const Clause& clause, const FunctorSet* opaque);

template <std::size_t kArity = std::dynamic_extent>
class ClauseSearch {
 public:
  /// The arguments are dereferenced.
  ClauseSearch(const ClauseTable& table, const Store& store,
               std::span<const Cell, kArity> arguments)
      : table_(table), store_(store), arguments_(arguments) {}

  /// Leaves to ClauseTable::select the calls that the present indexes do not serve at once.
  [[gnu::always_inline]] Cursor begin() const {
    Cursor cursor{table_.all_.run(), {}, table_.generation_, nullptr};
    if (table_.size() > ClauseTable::kMostScannedWhole || !table_.commons_.mutables.isInUse()) {
      if (table_.size() < ClauseTable::kIndexedFrom || narrow(cursor)) return cursor;
    }
    return table_.select(store_, arguments_);
  }

  /// The next clause that does not clash with the arguments, or null.
  [[gnu::always_inline]] Clause* next(Cursor& cursor) const {
    std::size_t passed = 0;
    Clause* clause = nullptr;
    while ((clause = takeCandidate(cursor)) != nullptr && !mayMatch(*clause, cursor.opaque)) {
      ++passed;
    }
    if (passed >= ClauseTable::kIndexedFrom) {
      table_.passedOver_.fetch_add(passed, std::memory_order_relaxed);
    }
    return clause;
  }

  [[gnu::always_inline]] bool mayMatch(const Clause& clause, const FunctorSet* opaque) const {
    const Cell* pattern = clause.cells().data();
    bool hasMore = false;
    const bool agrees = holdsForEach(arguments_, [&](std::size_t index) {
      const Cell argument = arguments_[index];
      const Cell wanted = pattern[index];
      if (argument.isVariable()) return true;
      if (wanted.isImmediate()) return wanted == argument;
      if (wanted.isVariable()) return true;
      hasMore = hasMore || !isOpenList(clause, wanted);
      return wanted.tag() == argument.tag();
    });
    return agrees &&
           (!hasMore || !clashesInside({TermCells(&store_.at(0)), arguments_}, clause, opaque));
  }

 private:
  /// Such as [H|T], which no list cell clashes with.
  static bool isOpenList(const Clause& clause, Cell pattern) {
    const Cell* pair = &clause.cells()[pattern.offset() / sizeof(Cell)];
    return pattern.isList() && pair[0].isVariable() && pair[1].isVariable();
  }

  /// Whether the index on some argument leaves few candidates.
  [[gnu::always_inline]] bool narrow(Cursor& cursor) const {
    const ClauseIndex* indexes = table_.indexes_.load(std::memory_order_acquire);
    for (std::size_t position = 0; position < arguments_.size(); ++position) {
      const Cell key = TermCells(&store_.at(0)).key(arguments_[position]);
      if (!key) continue;
      const ClauseIndex* index = ClauseIndex::onArgument(position, indexes);
      if (index == nullptr) return false;
      std::size_t fewest = ClauseTable::kFewClauses + 1;
      if (index->offer(key, cursor, fewest)) return true;
    }
    return false;
  }

  const ClauseTable& table_;
  const Store& store_;
  std::span<const Cell, kArity> arguments_;
};

}  // namespace orrery
