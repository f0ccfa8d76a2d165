// One index of a ClauseTable: an open-addressed table of chains, by key.
#pragma once

#include <algorithm>
#include <vector>

#include "engine/process/cache_line.hpp"
#include "engine/program/clause.hpp"
#include "engine/program/term_keys.hpp"

namespace orrery {

class ClauseIndex {
 public:
  ClauseIndex(KeyShape keyShape, Budget& budget);
  ~ClauseIndex();
  ClauseIndex(const ClauseIndex&) = delete;
  ClauseIndex& operator=(const ClauseIndex&) = delete;

  /// Of a list of indexes, the one on just this argument, or null.
  static const ClauseIndex* onArgument(std::size_t argument, const ClauseIndex* list) {
    while (list != nullptr && list->argument_ != argument) list = list->next;
    return list;
  }

  /// Of a call; none if the index does not serve it.
  Cell keyOf(Arguments call) const {
    std::size_t allowance = longestKey_ + 1;
    return shape.keyOf(call, allowance);
  }

  [[gnu::always_inline]] const ClauseChain& find(Cell key) const {
    const ClauseChain& chain = slots_[placeOf(key)].chain;
    // A call looks one clause ahead, and those of one key were mostly added together.
    const auto cells = reinterpret_cast<std::uintptr_t>(chain.firstClause) + sizeof(Clause);
    __builtin_prefetch(reinterpret_cast<const void*>(cells));
    if (chain.live > 1) __builtin_prefetch(reinterpret_cast<const void*>(cells + kCacheLine));
    return chain;
  }

  /// Moves the cursor here if that leaves it fewer than `fewest` candidates.
  [[gnu::always_inline]] void offer(Cell key, Cursor& cursor, std::size_t& fewest) const {
    const ClauseChain& keyed = find(key);
    if (keyed.live + unkeyed.live >= fewest) return;
    fewest = keyed.live + unkeyed.live;
    cursor.keyed = keyed.run();
    cursor.unkeyed = unkeyed.run();
  }

  /// It takes no memory for a clause that is in the index.
  [[gnu::always_inline]] ClauseChain& chainFor(Arguments head, bool isTree) {
    std::size_t allowance = SIZE_MAX;
    const Cell key = keyOfHead(head, isTree, allowance);
    if (!key) return unkeyed;
    longestKey_ = std::max(longestKey_, SIZE_MAX - allowance);
    Slot& slot = slots_[placeOf(key)];
    return slot.key ? slot.chain : addKey(key);
  }

  /// Of a clause that is in the index.
  const ClauseChain& chainOf(Arguments head, bool isTree) const {
    std::size_t allowance = SIZE_MAX;
    const Cell key = keyOfHead(head, isTree, allowance);
    return key ? find(key) : unkeyed;
  }

  /// Gives back memory, now that the table has no more than so many clauses.
  void shrinkFor(std::size_t clauses);

  const KeyShape shape;
  Pool pool;
  ClauseChain unkeyed;
  ClauseIndex* next = nullptr;

 private:
  struct Slot {
    Cell key;
    ClauseChain chain;
  };

  [[gnu::always_inline]] Cell keyOfHead(Arguments head, bool isTree, std::size_t& allowance) const {
    return isTree || shape.isSimple() ? shape.keyOf(head, allowance) : Cell{};
  }
  /// Keys are often consecutive integers or atoms, and are often visited in order. Those get
  /// consecutive slots, so a collision must leap by a stride of its own to get clear of them.
  [[gnu::always_inline]] std::size_t placeOf(Cell key) const {
    const std::uint64_t number = key.bits >> 3;
    std::size_t place = (number + (scatter(number >> placeBits_) >> 32)) & mask_;
    while (slots_[place].key != key && slots_[place].key) {
      place = (place + (scatter(key.bits) >> 32 | 1)) & mask_;
    }
    return place;
  }
  ClauseChain& addKey(Cell key);
  void rehash();

  /// SIZE_MAX unless the shape is simple.
  std::size_t argument_;
  std::vector<Slot> slots_;
  std::size_t mask_ = 0;
  int placeBits_ = 0;
  std::size_t used_ = 0;
  /// In subterms. Reading no more of a call's arguments keeps a look-up cheap however large they
  /// are.
  std::size_t longestKey_ = 0;
  Charge charge_;
};

}  // namespace orrery
