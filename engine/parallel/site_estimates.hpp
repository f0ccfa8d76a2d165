// The SiteEstimate of each call site that has been shared lately.
//
// Any thread may read and write with no lock. Of two updates at once one may be lost, and in a
// crowded table two sites may displace each other, which costs only time.
#pragma once

#include <array>
#include <atomic>
#include <bit>

#include "engine/parallel/sharing_policy.hpp"
#include "engine/process/cache_line.hpp"

namespace orrery {

class SiteEstimates {
 public:
  /// Keys must be well scattered, and not 0.
  SiteEstimate operator[](std::uint64_t site) const {
    const Slot& slot = slots_[placeOf(site)];
    if (slot.site.load(std::memory_order_relaxed) != site) return {};
    Words words;
    for (std::size_t index = 0; index < words.size(); ++index) {
      words[index] = slot.words[index].load(std::memory_order_relaxed);
    }
    return std::bit_cast<SiteEstimate>(words);
  }

  template <class Change>
  void update(std::uint64_t site, Change change) {
    SiteEstimate estimate = (*this)[site];
    change(estimate);
    Slot& slot = slots_[placeOf(site)];
    const auto words = std::bit_cast<Words>(estimate);
    for (std::size_t index = 0; index < words.size(); ++index) {
      slot.words[index].store(words[index], std::memory_order_relaxed);
    }
    slot.site.store(site, std::memory_order_relaxed);
  }

 private:
  static constexpr std::size_t kSlots = 251;
  static constexpr std::size_t kProbes = 4;
  using Words = std::array<std::uint64_t, sizeof(SiteEstimate) / sizeof(std::uint64_t)>;

  struct alignas(kCacheLine) Slot {
    std::atomic<std::uint64_t> site;
    std::array<std::atomic<std::uint64_t>, std::tuple_size_v<Words>> words;
  };

  /// One of a few slots in a row, so that a program's gain does not hang on how its names hash.
  std::size_t placeOf(std::uint64_t site) const {
    for (std::size_t probe = 0; probe < kProbes; ++probe) {
      const std::size_t place = (site + probe) % kSlots;
      const std::uint64_t holder = slots_[place].site.load(std::memory_order_relaxed);
      if (holder == site || holder == 0) return place;
    }
    return site % kSlots;
  }

  std::array<Slot, kSlots> slots_ = {};
};

}  // namespace orrery
