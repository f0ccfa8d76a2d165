#include "cluster/sharing/station.hpp"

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
  const RankPolicy::Verdict verdict = policy_.judge(offer, step, searchAge, isEngaged, bytes);
  if (verdict.kind != Split) return {verdict.kind};
  // A bid that is lost to another at the same moment is made again at the next look.
  if (verdict.givenTime > bestBid_) bestBid_ = verdict.givenTime;
  if (!policy_.winsBid(verdict.givenTime, bestBid_, now() - orderedAt_)) return {Wait};
  keptTime_ = verdict.keptTime;
  givenTime_ = verdict.givenTime;
  isCollecting_ = offer.collecting;
  return {Split, verdict.kept};
}

void Station::takeOrder(Order order) {
  order_ = order;
  orderedAt_ = now();
  bestBid_ = 0;
}

void Station::pressOrder(bool mayExpire) {
  if (!order_) return;
  if (mayExpire && hasCome(orderedAt_ + policy_.patience())) {
    fillOrder();
    return refuseOrder();
  }
  // A worker may have claimed the request and then failed to give.
  if (request == 0) request = ++requests_;
}

Order Station::fillOrder() {
  request = 0;
  return *std::exchange(order_, std::nullopt);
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
  if (2 * busy() > border_.capacity() || !row.inState(Deferred).empty()) {
    halfIdleSince_ = kNever;
    return false;
  }
  halfIdleSince_ = std::min(halfIdleSince_, now());
  return busy() == 0 || hasCome(halfIdleSince_ + policy_.hunger());
}

}  // namespace orrery::cluster
