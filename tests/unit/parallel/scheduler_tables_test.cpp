// SiteEstimates and LockQueue.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "engine/parallel/lock_queue.hpp"
#include "engine/parallel/site_estimates.hpp"

namespace orrery {

TEST_CASE("an update to a site's estimate keeps the rest of it, and the other sites") {
  SiteEstimates estimates;
  estimates.update(1, [](SiteEstimate& site) { site = {.step = 5, .keptEarlier = 9}; });
  estimates.update(2, [](SiteEstimate& site) { site.step = 7; });
  estimates.update(1, [](SiteEstimate& site) { site.balance -= 9; });
  CHECK(estimates[1].step == 5);
  CHECK(estimates[1].balance == -9);
  CHECK(estimates[1].keptEarlier == 9);
  CHECK(estimates[2].step == 7);
  CHECK(estimates[3].step == 0);
}

TEST_CASE("a site that is displaced is forgotten, and never gets another's estimate") {
  constexpr std::uint64_t kSites = 10'000;
  SiteEstimates estimates;
  for (std::uint64_t key = 1; key <= kSites; ++key) {
    estimates.update(key, [key](SiteEstimate& site) { site.progress += key; });
    REQUIRE(estimates[key].progress == key);
  }
  for (std::uint64_t key = 1; key <= kSites; ++key) {
    REQUIRE((estimates[key].progress == key || estimates[key].progress == 0));
  }
}

TEST_CASE("a request for a lock gets the first gap that is long enough") {
  constexpr std::ptrdiff_t kSpan = 4000;
  std::mt19937 random(1);
  LockQueue queue;
  std::vector<char> held(3 * kSpan);
  for (std::ptrdiff_t present = 0; present < kSpan; present += 8) {
    queue.forgetBefore(present);
    const auto wanted = present + static_cast<std::ptrdiff_t>(random() % 100);
    const auto length = 1 + static_cast<std::ptrdiff_t>(random() % 12);
    const auto gap = std::search_n(held.begin() + wanted, held.end(), length, 0);
    REQUIRE(queue.book(wanted, length) == gap - held.begin() - wanted);
    std::fill_n(gap, length, 1);
  }
}

TEST_CASE("a lock's queue forgets only the holds that have ended") {
  LockQueue queue;
  queue.book(0, 10);
  queue.book(20, 10);
  queue.forgetBefore(25);
  CHECK(queue.book(0, 10) == 0);
  CHECK(queue.book(25, 1) == 5);
}

}  // namespace orrery
