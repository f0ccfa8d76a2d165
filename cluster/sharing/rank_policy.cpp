#include "cluster/sharing/rank_policy.hpp"

#include <algorithm>
#include <cmath>

#include "engine/machine/sharing/frontier.hpp"

namespace orrery::cluster {
namespace {

// In journeys.

constexpr Nanoseconds kLeastAge = 4;
constexpr Nanoseconds kLeastJourneys = 2;
/// For each rank. The ranks take their chunks one after another, from whichever has the far end.
constexpr Nanoseconds kLeastChunk = 2;
constexpr Nanoseconds kLongestRest = 100;
constexpr Nanoseconds kLeastRecall = 20;

/// A chunk lasts one part in so many of the search so far.
constexpr Nanoseconds kChunkParts = 8;

/// Of all busy workers, one part in so many may be expected to run gifts of the least size.
constexpr double kGivingParts = 2;

// In nanoseconds.

/// A journey may be free in the simulator, but a share still needs a length.
constexpr double kShortestJourney = 10'000;
constexpr Nanoseconds kSoon = 30'000'000;
constexpr Nanoseconds kSecond = 1'000'000'000;
/// For each byte, on a network that is slow but not stalled.
constexpr Nanoseconds kSlowestByte = 100;

}  // namespace

double RankPolicy::packing(std::size_t bytes) const {
  return costs_.message + costs_.packedTask + costs_.packedByte * static_cast<double>(bytes);
}

Nanoseconds RankPolicy::journey(std::size_t bytes) const {
  const double oneWay =
      costs_.latency + costs_.sentByte * static_cast<double>(bytes) + 2 * packing(bytes);
  return static_cast<Nanoseconds>(std::max(2 * oneWay, kShortestJourney));
}

// A gift cuts a range in three, so the home unpacks two tasks more. It must keep up with them all.
Nanoseconds RankPolicy::leastShare(std::size_t bytes, unsigned busyRanks) const {
  const double atHome = 2 * packing(bytes) * busyRanks * workers_ / kGivingParts;
  return std::max(kLeastJourneys * journey(bytes), static_cast<Nanoseconds>(atHome));
}

RankPolicy::Verdict RankPolicy::judge(const SharingPolicy::Offer& offer, double step,
                                      Nanoseconds searchAge, unsigned busyRanks,
                                      std::size_t bytes) const {
  using enum SharingPolicy::Decision::Kind;
  if (offer.room == 1) return {PassOver};
  if (offer.room == 0 || (busyRanks <= 1 && searchAge < kLeastAge * journey(bytes))) return {Wait};

  std::uint64_t kept = offer.room - offer.room / 2;
  if (SharingPolicy::isStuck(offer)) {
    kept = 1;
  } else if (!offer.collecting || offer.room > kEndless / 2) {
    const Nanoseconds chunk =
        std::max(kLeastChunk * ranks_ * journey(bytes), searchAge / kChunkParts);
    const double steps = static_cast<double>(chunk) * workers_ / std::max(step, 1.0);
    kept = std::clamp<std::uint64_t>(static_cast<std::uint64_t>(steps), 1, kept);
  }
  const double given = step * static_cast<double>(offer.room - kept);
  if (given < static_cast<double>(leastShare(bytes, busyRanks))) {
    // A step that has not ended yet may turn out to be a long one.
    return {offer.stepsSeen == 0 ? Wait : PassOver};
  }
  return {Split, kept, step * static_cast<double>(kept), given};
}

Nanoseconds RankPolicy::patience(unsigned busyRanks) const {
  return leastShare(0, busyRanks) + kGathering;
}

Nanoseconds RankPolicy::hunger() const { return journey() / 4; }

bool RankPolicy::wasFutile(Nanoseconds life, std::size_t bytes) const {
  return life < journey(bytes) + 2 * leastShare(bytes, 1);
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

Nanoseconds RankPolicy::longSupply(std::size_t bytes) const {
  const Nanoseconds oneWay = journey(bytes) / 2;
  return oneWay > kLeastAge * journey() ? oneWay : 0;
}

Nanoseconds RankPolicy::stalledAfter(std::size_t bytes) const {
  return kSecond + patience(ranks_) + 4 * journey(bytes) +
         kSlowestByte * static_cast<Nanoseconds>(bytes);
}

}  // namespace orrery::cluster
