// The SiteEstimate of each call site that has been shared lately.
//
// Any thread may read and write with no lock. Of two updates at once one may be lost, and in a
// crowded table two sites may displace each other, which costs only time.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <memory>
#include <new>

#include "engine/parallel/sharing_policy.hpp"
#include "engine/process/cache_line.hpp"

namespace orrery {

class SiteEstimates {
 public:
  SiteEstimates() = default;
  SiteEstimates(const SiteEstimates&) = delete;
  SiteEstimates& operator=(const SiteEstimates&) = delete;
  ~SiteEstimates() { delete slots_.load(); }

  /// Keys must be well scattered, and not 0.
  SiteEstimate operator[](std::uint64_t site) const {
    Slots* const slots = slots_.load(std::memory_order_acquire);
    if (slots == nullptr) return {};
    const Slot& slot = slotFor(site, *slots);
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
    Slots* const slots = madeSlots();
    if (slots == nullptr) return;
    Slot& slot = slotFor(site, *slots);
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

  using Slots = std::array<Slot, kSlots>;

  /// One of a few slots in a row, so that a program's gain does not hang on how its names hash.
  static Slot& slotFor(std::uint64_t site, Slots& slots) {
    for (std::size_t probe = 0; probe < kProbes; ++probe) {
      Slot& slot = slots[(site + probe) % kSlots];
      const std::uint64_t holder = slot.site.load(std::memory_order_relaxed);
      if (holder == site || holder == 0) return slot;
    }
    return slots[site % kSlots];
  }

  /// Null if there is no memory.
  Slots* madeSlots() {
    Slots* known = slots_.load(std::memory_order_acquire);
    if (known != nullptr) return known;
    std::unique_ptr<Slots> fresh(new (std::nothrow) Slots{});
    return slots_.compare_exchange_strong(known, fresh.get()) ? fresh.release() : known;
  }

  /// Null until the first update, since they would be a third of a new engine's memory.
  std::atomic<Slots*> slots_{nullptr};
};

}  // namespace orrery
