// The clauses of one predicate, with hash indexes that are built when calls need them.
//
// An index on one argument's constant or functor is built by the first call that has it bound.
// Where those leave too much, calls pass over clauses that clash with them. Once they have passed
// as many as the table holds, an index is built on all that a call and such a clause both have
// bound: several arguments, a part of a compound, or a whole term. An index for which there is no
// memory is not built.
//
// Clauses hang on singly linked chains: one of them all, and one for each key of each index. A
// link between two nodes never changes. Erasing moves a chain's start, or replaces a part of it
// with a copy. So a Cursor, which is just its first and last node, goes on seeing the clauses as
// they were when its call began: the logical update view. What is cut loose is garbage until no
// cursor of its time remains.
//
// A snapshot's table is *frozen*. An engine's table may lie on one, and then has only what that
// engine has added, and a note of each clause that it has erased; see clause_layers.cpp.
//
// Any number of threads may read while none writes; the scheduler sees to that.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/program/clause_index.hpp"
#include "engine/program/settling.hpp"
#include "engine/terms/mutex.hpp"
#include "engine/terms/store.hpp"
#include "parser/flat_map.hpp"

namespace orrery {

class RuleCodes;

/// What the tables of one engine have in common.
struct TableCommons {
  Budget& storage;
  Budget& caches;
  RuleCodes& ruleCodes;
  Mutables mutables = {};
  bool isFrozen = false;
};

class ClauseTable {
 public:
  enum class End : bool { Front, Back };

  ClauseTable(std::size_t arity, const TableCommons& commons);
  ~ClauseTable();
  ClauseTable(const ClauseTable&) = delete;
  ClauseTable& operator=(const ClauseTable&) = delete;

  std::size_t size() const { return all_.live + inherited_; }
  std::size_t ruleCount() const { return rules_; }
  /// The table that has all the clauses of that generation, if all that it has ever had are *rows*:
  /// facts of atoms and small integers. Otherwise null.
  const ClauseTable* rowsAt(Generation generation) const {
    const ClauseTable* holder = this;
    if (base_ != nullptr && generation < allHiddenAt_) [[unlikely]] {
      if (generation > base_->generation_) return nullptr;
      holder = base_;
    }
    return holder->hasOnlyRows_ ? holder : nullptr;
  }
  Generation generation() const { return generation_; }
  /// The clauses alive now, in order.
  std::vector<Clause*> list() const;
  bool isErased(const Clause& clause) const {
    return clause.frozen ? hiddenAt(clause) != Clause::kAlive : clause.erased != Clause::kAlive;
  }
  /// Begins a call. Here and in `advance` the arguments are dereferenced.
  Cursor select(const Store& store, std::span<const Cell> arguments) const;
  /// The next clause that does not clash with the arguments, or null.
  Clause* advance(Cursor& cursor, const Store& store, std::span<const Cell> arguments) const;
  /// For a call that was begun in another copy of the table, as it is now: a cursor that has just
  /// given the clause of this birth, and that clause.
  std::pair<Cursor, Clause*> resume(const Store& store, std::span<const Cell> arguments,
                                    Generation birth) const;

  Settling settling;

  // Only the Database calls these, and what keeps a copy of its tables on another rank.

  /// How much more of the storage budget a record of so many cells would take.
  std::size_t growthFor(std::size_t cells) const;
  bool hasIndexes() const { return indexes_.load(std::memory_order_relaxed) != nullptr; }
  /// These two change nothing if they throw.
  Clause& add(std::span<const Cell> record, bool isTree, End end, SourcePlace place,
              DialectId dialect);
  void erase(Clause& clause);
  /// For a copy, so that its next change has the generation which follows this one.
  void setGeneration(Generation generation) { generation_ = generation; }
  /// The living clause of that birth, or null. Only a due task may ask.
  Clause* bornAt(Generation birth) const;
  std::size_t garbageCount() const { return deadNodes_.size() + deadClauses_.size(); }
  /// Frees the garbage that no cursor of these sorted generations can reach, and that is not
  /// running.
  void reclaim(std::span<const Generation> open);
  /// Erased, but not yet freed.
  std::span<Clause* const> erasedClauses() const { return deadClauses_; }
  /// As `list`, without those of a snapshot.
  std::vector<Clause*> listOwn() const;

  // These two are for a table that has never changed.

  /// Starts with the clauses of a frozen table, which must outlive it.
  void inherit(const ClauseTable& frozen);
  /// Becomes a frozen copy, with the same births and indexes. Many facts are copied only once, for
  /// all the snapshots that have them as they are.
  void freezeFrom(const ClauseTable& source);

 private:
  template <std::size_t>
  friend class RowSearch;
  using Chain = ClauseChain;
  using Index = ClauseIndex;
  struct DeadNode {
    ClauseNode* node;
    Generation since;
    Pool* pool;
  };

  /// The frozen clauses that it has erased.
  struct Hidden {
    explicit Hidden(Budget& storage) : charge(storage) {}

    /// By address, as are the chains.
    FlatMap<std::uint64_t, Generation> clauses;
    /// For the first node of a frozen chain: the first that is not hidden, or null.
    FlatMap<std::uint64_t, const ClauseNode*> starts;
    Charge charge;
  };
  struct SharedFacts;

  /// A call looks for a better index only while it has more candidates than this.
  static constexpr std::size_t kFewClauses = 4;
  static constexpr std::size_t kIndexedFrom = 9;
  /// A larger table chooses its candidates by the terms as they are at the call, though nb_setarg/3
  /// might change them. Otherwise one assignment in a program could make every look-up a long scan.
  static constexpr std::size_t kMostScannedWhole = 64;

  const Index* indexOn(std::size_t argument) const {
    return Index::onArgument(argument, indexes_.load(std::memory_order_acquire));
  }
  void notePassed(std::size_t clauses) const {
    if (clauses >= kIndexedFrom) passedOver_.fetch_add(clauses, std::memory_order_relaxed);
  }
  Cursor selectOwn(const Store& store, std::span<const Cell> arguments,
                   const FunctorSet* opaque) const;
  const Index* buildIndex(KeyShape shape) const;
  std::optional<KeyShape> betterShape(Arguments call, const Clause& sample,
                                      std::size_t fewest) const;
  void refine(Cursor& best, std::size_t fewest, const Store& store,
              std::span<const Cell> arguments) const;
  const Clause* sampleClashing(Cursor cursor, const Store& store,
                               std::span<const Cell> arguments) const;
  void link(Chain& chain, void* memory, Clause& clause, End end) const;
  void unlink(Chain& chain, Pool& pool, Clause& clause) noexcept;
  void bypass(Chain& chain, Pool& pool, const ClauseNode* stop) noexcept;
  void destroy(Clause* clause);

  // clause_layers.cpp
  bool isAsInherited() const { return base_ != nullptr && generation_ == base_->generation_; }
  Generation hiddenAt(const Clause& clause) const;
  const ClauseNode* firstShown(const ClauseNode* first) const;
  Cursor selectInLayers(const Store& store, std::span<const Cell> arguments,
                        const FunctorSet* opaque) const;
  Clause* advanceInLayers(Cursor& cursor, const Store& store,
                          std::span<const Cell> arguments) const;
  void hide(const Clause& clause);
  void copyFrozen(const ClauseTable& source);

  const TableCommons& commons_;
  std::size_t arity_;
  std::size_t rules_ = 0;
  bool hasOnlyRows_ = true;
  Generation generation_ = 0;
  Chain all_;
  /// The frozen table that it lies on, which lies on none; and how many of its clauses still show.
  const ClauseTable* base_ = nullptr;
  std::size_t inherited_ = 0;
  mutable std::atomic<Index*> indexes_{nullptr};
  /// The clauses that calls have passed over in long runs, since the last try for a better index.
  mutable std::atomic<std::size_t> passedOver_{0};
  /// Each try in a row that has found none doubles the wait for the next.
  mutable std::atomic<std::uint8_t> fruitlessTries_{0};
  /// Readers take it to build an index.
  mutable Mutex building_;
  Pool pool_;
  std::vector<DeadNode> deadNodes_;
  std::vector<Clause*> deadClauses_;
  /// Null until `bornAt` needs it.
  mutable std::unique_ptr<FlatMap<Generation, Clause*>> byBirth_;

  std::unique_ptr<Hidden> hidden_;
  Generation allHiddenAt_ = Clause::kAlive;
  /// Of a frozen table: the owner of `base_`.
  std::shared_ptr<const ClauseTable> facts_;
  /// Its latest frozen copy, if that is of the kind that snapshots share.
  mutable std::weak_ptr<const ClauseTable> frozenCopy_;
};

}  // namespace orrery
