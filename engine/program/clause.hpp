// A stored clause, and the chains on which a table keeps its clauses; see clause_table.hpp.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <span>
#include <utility>

#include "engine/program/mutables.hpp"
#include "engine/program/pool.hpp"
#include "engine/terms/dialects.hpp"

namespace orrery {

struct Code;

/// Counts the changes to one table.
using Generation = std::uint64_t;

/// Where a clause was written.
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
  bool frozen : 1;    // it is a snapshot's, and is never erased there
  DialectId dialect;  // of its body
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

/// The candidates that a call has yet to try: a few runs of nodes, merged in clause order. Plain
/// data, since it is kept in a choice point.
struct Cursor {
  struct Run {
    /// The run must not be empty.
    Clause* take() { return std::exchange(next, next == last ? nullptr : next->next)->clause; }

    const ClauseNode* next;
    const ClauseNode* last;
  };
  Run keyed;
  Run unkeyed;  // clauses with a variable where the index looks
  Generation generation;
  /// The compounds that must not be looked into, or null.
  const FunctorSet* opaque;
  /// The same two runs in a snapshot's table, under one that has changed it.
  std::array<Run, 2> inherited = {};
};

struct ClauseChain {
  Cursor::Run run() const { return {first, last}; }
  void freeNodes(Pool& pool) const {
    for (ClauseNode* node = first; node != nullptr;) {
      pool.free(std::exchange(node, node->next), sizeof(ClauseNode));
    }
  }

  ClauseNode* first = nullptr;
  ClauseNode* last = nullptr;
  /// Lets a look-up fetch the clause and its node from memory at the same time.
  const Clause* firstClause = nullptr;
  std::uint32_t live = 0;
  std::uint32_t dead = 0;
};

}  // namespace orrery
