#include "engine/terms/revisits.hpp"

#include <algorithm>
#include <utility>

namespace orrery {

Revisits::Visit& Revisits::slotOf(Visit visit) {
  for (std::size_t probe = scatter(scatter(visit.node.bits) + visit.partner.bits) >> 32;; ++probe) {
    Visit& slot = slots_[probe & (slots_.size() - 1)];
    if (!slot.node || (slot.node == visit.node && slot.partner == visit.partner)) return slot;
  }
}

void Revisits::remember(Visit visit) {
  slotOf(visit) = visit;
  filter_[filterIndex(visit.node)] = true;
}

bool Revisits::seenOrRemember(Visit visit) {
  if (2 * remembered_ >= slots_.size()) {
    const std::size_t size = std::max<std::size_t>(64, 4 * slots_.size());
    filter_.assign(size * kStride, false);
    for (const Visit old : std::exchange(slots_, std::vector<Visit>(size))) {
      if (old.node) remember(old);
    }
  }
  if (filter_[filterIndex(visit.node)] && slotOf(visit).node) {
    --visits_;  // only new visits count towards the stride
    return true;
  }
  if (visits_ % kStride == 0) {
    remember(visit);
    ++remembered_;
  }
  return false;
}

}  // namespace orrery
