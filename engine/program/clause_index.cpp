#include "engine/program/clause_index.hpp"

#include <bit>
#include <new>
#include <utility>

namespace orrery {

ClauseIndex::ClauseIndex(KeyShape keyShape, Budget& budget)
    : shape(std::move(keyShape)),
      pool(budget),
      argument_(shape.isSimple() ? shape.argument() : SIZE_MAX),
      charge_(budget) {
  rehash();
}

ClauseIndex::~ClauseIndex() {
  unkeyed.freeNodes(pool);
  for (const Slot& slot : slots_) slot.chain.freeNodes(pool);
}

ClauseChain& ClauseIndex::addKey(Cell key) {
  if (4 * used_ >= 3 * slots_.size()) {
    if (!charge_.budget().hasRoom(charge_.bytes())) throw std::bad_alloc();
    rehash();
  }
  ++used_;
  Slot& slot = slots_[placeOf(key)];
  slot.key = key;
  return slot.chain;
}

void ClauseIndex::shrinkFor(std::size_t clauses) {
  if (used_ > 4 * clauses + 1024) rehash();
  pool.trim();
}

/// Also forgets the keys whose clauses are all gone.
void ClauseIndex::rehash() {
  const auto isLive = [](const Slot& slot) { return slot.chain.first != nullptr; };
  const auto live = static_cast<std::size_t>(std::ranges::count_if(slots_, isLive));
  const auto old = std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * live + 16)));
  mask_ = slots_.size() - 1;
  placeBits_ = std::countr_one(mask_);
  for (const Slot& slot : old) {
    if (isLive(slot)) slots_[placeOf(slot.key)] = slot;
  }
  used_ = live;
  charge_.set(sizeof(ClauseIndex) + slots_.size() * sizeof(Slot));
}

}  // namespace orrery
