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
// Any number of threads may read while none writes; the scheduler sees to that.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "engine/program/mutables.hpp"
#include "engine/program/pool.hpp"
#include "engine/terms/mutex.hpp"
#include "engine/terms/store.hpp"

namespace orrery {

struct Code;
class RuleCodes;
struct Arguments;
class KeyShape;

/// Counts the changes to one table.
using Generation = std::uint64_t;

struct SourcePlace {
  Atom file = ""_atom;  // empty if asserted
  std::uint32_t line = 0;
};

/// Followed in memory by its record: the head's arguments, the body, and what those point to.
struct Clause {
  static constexpr Generation kAlive = ~Generation{0};

  Generation born;
  Generation unlinked = 0;  // when, erased, it left its last chain
  std::atomic<Code*> code;  // of a rule that was called through its table
  SourcePlace place;
  std::uint32_t size;
  std::uint16_t lingering = 0;  // the chains that it is erased from but still on
  bool flat : 1;                // the record holds no pointer
  bool tree : 1;                // no compound in it is reached by two paths
  bool addedInFront : 1;
  Generation erased;  // last, so that a scan reads it with the arguments

  std::int64_t order() const { return static_cast<std::int64_t>(addedInFront ? -born : born); }
  std::span<const Cell> cells() const { return {reinterpret_cast<const Cell*>(this + 1), size}; }
  bool isFact(std::size_t arity) const { return cells()[arity] == "true"_cell; }
};

struct ClauseNode {
  Clause* clause;
  ClauseNode* next;
  Generation born;
};

/// The candidates that a call has yet to try: two runs of nodes, merged in clause order. Plain
/// data, since it is kept in a choice point.
struct Cursor {
  struct Run {
    const ClauseNode* next;
    const ClauseNode* last;
  };
  Run keyed;
  Run unkeyed;  // clauses with a variable where the index looks
  Generation generation;
  /// The compounds that must not be looked into, or null.
  const FunctorSet* opaque;
};

/// What the tables of one engine have in common.
struct TableCommons {
  Budget& storage;
  Budget& caches;
  RuleCodes& ruleCodes;
  Mutables mutables = {};
};

class ClauseTable {
 public:
  enum class End : bool { Front, Back };

  ClauseTable(std::size_t arity, const TableCommons& commons);
  ~ClauseTable();
  ClauseTable(const ClauseTable&) = delete;
  ClauseTable& operator=(const ClauseTable&) = delete;

  std::size_t size() const { return all_.live; }
  std::size_t ruleCount() const { return rules_; }
  Generation generation() const { return generation_; }
  /// The clauses alive now, in order.
  std::vector<Clause*> list() const;
  /// Begins a call. Here and in `advance` the arguments are dereferenced.
  Cursor select(const Store& store, std::span<const Cell> arguments) const;
  /// The next clause that does not clash with the arguments, or null.
  Clause* advance(Cursor& cursor, const Store& store, std::span<const Cell> arguments) const;

  // Only the Database calls these.

  /// How much more of the storage budget a record of so many cells would take.
  std::size_t growthFor(std::size_t cells) const;
  bool hasIndexes() const { return indexes_.load(std::memory_order_relaxed) != nullptr; }
  /// These two change nothing if they throw.
  Clause& add(std::span<const Cell> record, bool isTree, End end, SourcePlace place);
  void erase(Clause& clause);
  std::size_t garbageCount() const { return deadNodes_.size() + deadClauses_.size(); }
  /// Frees the garbage that no cursor of these sorted generations can reach, and that is not
  /// running.
  void reclaim(std::span<const Generation> open);
  /// Erased, but not yet freed.
  std::span<Clause* const> erasedClauses() const { return deadClauses_; }

 private:
  struct Chain {
    ClauseNode* first = nullptr;
    ClauseNode* last = nullptr;
    /// Lets a look-up fetch the clause and its node from memory at the same time.
    const Clause* firstClause = nullptr;
    std::uint32_t live = 0;
    std::uint32_t dead = 0;
    Cursor::Run run() const { return {first, last}; }
  };
  struct DeadNode {
    ClauseNode* node;
    Generation since;
    Pool* pool;
  };
  class Index;

  const Index* findIndex(std::uint32_t argument) const;
  const Index* buildIndex(KeyShape shape) const;
  std::optional<KeyShape> betterShape(Arguments call, const Clause& sample,
                                      std::size_t fewest) const;
  void refine(Cursor& best, std::size_t fewest, const Store& store,
              std::span<const Cell> arguments) const;
  const Clause* sampleClashing(Cursor cursor, const Store& store,
                               std::span<const Cell> arguments) const;
  void link(Chain& chain, void* memory, Clause& clause, End end) const;
  void unlink(Chain& chain, Pool& pool, Clause& clause) noexcept;
  void destroy(Clause* clause);
  static void destroy(const Chain& chain, Pool& pool);

  const TableCommons& commons_;
  std::size_t arity_;
  std::size_t rules_ = 0;
  Generation generation_ = 0;
  Chain all_;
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
};

}  // namespace orrery
