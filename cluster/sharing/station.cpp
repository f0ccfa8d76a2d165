#include "cluster/sharing/station.hpp"

#include <cstdio>

namespace orrery::cluster {
namespace {

/// A real courier sleeps between two looks at the network, which adds to the latency.
constexpr double kRealLatency = 400'000;

Costs costsFor(const Settings& settings) {
  return settings.isModelled() ? settings.costs : Costs{.latency = kRealLatency};
}

}  // namespace

Station::Station(PrologSystem& prolog, Directory& directory, std::uint64_t engine)
    : prolog_(prolog),
      border_(prolog),
      policy_(costsFor(prolog.settings), prolog.settings.ranks, border_.capacity()),
      bounds_(prolog),
      imager_(prolog, directory, bounds_),
      engine_(engine) {}

Nanoseconds Station::tick() {
  nextTick_ = kNever;
  if (hasGivenUp_) return kNever;
  try {
    attend();
    flush();
  } catch (...) {
    // For want of memory, as a rule. What the ranks know of each other may now be wrong.
    hasGivenUp_ = true;
    std::fprintf(stderr, "warning: rank %u shares no more work, probably for want of memory\n",
                 prolog_.settings.rank);
    request = 0;
    giveUp();
  }
  return nextTick_;
}

void Station::send(unsigned to, Envelope::Body body, std::vector<RangeId> ranges) {
  outbox_.emplace_back(to, Envelope{engine_, {}, std::move(ranges), std::move(body)});
}

void Station::flush() {
  Statistics& totals = prolog_.statistics;
  for (auto& [to, envelope] : std::exchange(outbox_, {})) {
    envelope.tally = {totals.inferences,  totals.wastedInferences, totals.handOvers,
                      totals.bytesCopied, totals.messages,         totals.messageBytes};
    std::string bytes = packed(envelope);
    // The home counts those that it gets.
    if (to != kHome) {
      ++totals.messages;
      totals.messageBytes += bytes.size();
    }
    transmit(to, std::move(bytes));
  }
}

bool Station::hasCome(Nanoseconds time) {
  if (now() >= time) return true;
  wakeAt(time);
  return false;
}

// Giving.

SharingPolicy::Decision Station::decide(const SharingPolicy::Offer& offer, double step,
                                        Nanoseconds searchAge, std::size_t bytes) {
  using enum SharingPolicy::Decision::Kind;
  const RankPolicy::Verdict verdict = policy_.judge(offer, step, searchAge, busyRanks_, bytes);
  if (verdict.kind != Split) return {verdict.kind};
  keptTime_ += verdict.keptTime;
  givenTime_ += verdict.givenTime;
  isCollecting_ = offer.collecting;
  return {Split, verdict.kept};
}

void Station::takeOrder(Order order) {
  order_ = order;
  orderedAt_ = now();
  busyRanks_ = order.busyRanks;
  gifts_ = 0;
  keptTime_ = givenTime_ = 0;
  request = ++requests_;
}

void Station::pressOrder(bool mayExpire) {
  if (!order_) return;
  // A worker may have counted a gift, and then failed to make it.
  giftsWanted = static_cast<int>(policy_.mostGifts() - gifts_);
  if (gifts_ != 0 ? hasCome(firstGiftAt_ + RankPolicy::kGathering)
                  : mayExpire && hasCome(orderedAt_ + policy_.patience(busyRanks_))) {
    endOrder();
  }
}

void Station::noteGift() {
  if (gifts_++ == 0) firstGiftAt_ = now();
  if (gifts_ == policy_.mostGifts()) endOrder();
}

void Station::endOrder() {
  request = 0;
  order_.reset();
  reportServed({gifts_, keptTime_, givenTime_});
}

bool Station::hasBetterBounds() {
  if (!bounds_.areInUse()) return false;
  wakeAt(now() + policy_.journey());
  return bounds_.hasNews();
}

// Taking.

bool Station::isHungry(Row& row) {
  using enum Task::State;
  const auto busy = [&row] {
    return row.inState(Running).size() + row.inState(Ready).size() + row.inState(Fetching).size();
  };
  for (unsigned idle = busy() == 0 ? border_.capacity() : 0; idle > 0; --idle) {
    if (Task* task = row.leftmost(Deferred)) row.setState(*task, Ready);
  }
  if (4 * busy() > 3 * border_.capacity() || !row.inState(Deferred).empty()) {
    underusedSince_ = kNever;
    return false;
  }
  underusedSince_ = std::min(underusedSince_, now());
  return busy() == 0 || hasCome(underusedSince_ + policy_.hunger());
}

}  // namespace orrery::cluster
