#include "cluster/sharing/rank_policy.hpp"

#include <algorithm>
#include <cmath>

#include "engine/machine/sharing/frontier.hpp"

namespace orrery::cluster {
namespace {

// In journeys.

constexpr Nanoseconds kLeastAge = 8;
constexpr Nanoseconds kLeastJourneys = 2;
/// For each rank. The ranks take their chunks one after another, from whichever has the far end.
constexpr Nanoseconds kLeastChunk = 2;
constexpr Nanoseconds kLongestRest = 100;
constexpr Nanoseconds kLeastRecall = 20;

/// A chunk lasts one part in so many of the search so far.
constexpr Nanoseconds kChunkParts = 8;

// In nanoseconds.

/// A journey may be free in the simulator, but a share still needs a length.
constexpr double kShortestJourney = 10'000;
/// Every running task has looked at its choice points within so long.
constexpr Nanoseconds kBidding = 80'000;
constexpr Nanoseconds kSoon = 30'000'000;
constexpr Nanoseconds kSecond = 1'000'000'000;
/// For each byte, on a network that is slow but not stalled.
constexpr Nanoseconds kSlowestByte = 100;

}  // namespace

Nanoseconds RankPolicy::journey(std::size_t bytes) const {
  const double each = costs_.sentByte + 2 * costs_.packedByte;
  const double oneWay = costs_.latency + 2 * costs_.message + each * static_cast<double>(bytes);
  return static_cast<Nanoseconds>(std::max(2 * oneWay, kShortestJourney));
}

Nanoseconds RankPolicy::leastShare(std::size_t bytes) const {
  return kLeastJourneys * journey(bytes);
}

RankPolicy::Verdict RankPolicy::judge(const SharingPolicy::Offer& offer, double step,
                                      Nanoseconds searchAge, bool spread, std::size_t bytes) const {
  using enum SharingPolicy::Decision::Kind;
  if (offer.room == 1) return {PassOver};
  if (offer.room == 0 || (!spread && searchAge < kLeastAge * journey(bytes))) return {Wait};

  std::uint64_t kept = offer.room - offer.room / 2;
  if (SharingPolicy::isStuck(offer)) {
    kept = 1;
  } else if (!offer.collecting || offer.room > kEndless / 2) {
    const Nanoseconds chunk = std::max(kLeastChunk * ranks_ * journey(bytes), searchAge / kChunkParts);
    const double steps = static_cast<double>(chunk) * workers_ / std::max(step, 1.0);
    kept = std::clamp<std::uint64_t>(static_cast<std::uint64_t>(steps), 1, kept);
  }
  const double given = step * static_cast<double>(offer.room - kept);
  if (given < static_cast<double>(leastShare(bytes))) {
    // A step that has not ended yet may turn out to be a long one.
    return {offer.stepsSeen == 0 ? Wait : PassOver};
  }
  return {Split, kept, step * static_cast<double>(kept), given};
}

// The task that has made the best bid may be gone, so that counts for less and less.
bool RankPolicy::winsBid(double givenTime, double best, Nanoseconds waited) const {
  if (workers_ == 1) return true;
  const auto rounds = static_cast<int>(std::min<Nanoseconds>(waited / kBidding, 64));
  return rounds > 0 && givenTime >= std::ldexp(best, -rounds * rounds);
}

Nanoseconds RankPolicy::patience() const { return 2 * leastShare(0) + 4 * kBidding; }

Nanoseconds RankPolicy::hunger() const { return journey(); }

bool RankPolicy::wasFutile(Nanoseconds life, std::size_t bytes) const {
  return life < journey(bytes) + 2 * leastShare(bytes);
}

Nanoseconds RankPolicy::nextRest(Nanoseconds last, std::size_t bytes) const {
  return std::clamp(2 * last, journey(bytes) / 4, kLongestRest * journey(bytes));
}

Nanoseconds RankPolicy::recallAfter(Nanoseconds searchAge) const {
  return std::max(kLeastRecall * journey(), 2 * searchAge / kChunkParts);
}

Nanoseconds RankPolicy::awaitedFor(bool isPressing) const {
  return (isPressing ? kSoon : kSecond) + 2 * journey();
}

Nanoseconds RankPolicy::stalledAfter(std::size_t bytes) const {
  return kSecond + 4 * journey(bytes) + kSlowestByte * static_cast<Nanoseconds>(bytes);
}

}  // namespace orrery::cluster
