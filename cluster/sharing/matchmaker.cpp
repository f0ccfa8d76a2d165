#include "cluster/sharing/matchmaker.hpp"

#include <algorithm>
#include <limits>

namespace orrery::cluster {

Matchmaker::Matchmaker(unsigned ranks, unsigned workers) : workers_(workers), peers_(ranks) {
  restart();
}

void Matchmaker::restart() {
  for (Peer& peer : peers_) {
    peer.isRecalled = peer.hasWork = false;
    peer.barrenUntil = 0;
  }
  Peer& home = peers_[kHome];
  home.isHungry = false;
  home.hasWork = true;
  home.busyUntil = std::numeric_limits<double>::infinity();
}

void Matchmaker::setHungry(unsigned rank, bool isHungry) {
  peers_[rank].isHungry = peers_[rank].wasHungry = isHungry;
}

void Matchmaker::recall(unsigned rank, const std::vector<unsigned>& leftmost) {
  peers_[rank].isRecalled = true;
  leftmost_ = leftmost;
}

void Matchmaker::noteLongSupply(unsigned rank, Nanoseconds now, Nanoseconds time) {
  // It is the first to get that part.
  if (!peers_[rank].isNewcomer) {
    for (Peer& peer : peers_) peer.isNewcomer = true;
  }
  peers_[kHome].isNewcomer = peers_[rank].isNewcomer = false;
  supplyTime_ = time;
  nextNewcomerAt_ = now + time;
}

bool Matchmaker::mayGive(unsigned rank, Nanoseconds now) const {
  const Peer& peer = peers_[rank];
  return peer.hasWork && !peer.isHungry && !peer.isPromised && !peer.isRecalled &&
         peer.orderedAt == kNever && peer.barrenUntil <= now;
}

std::optional<unsigned> Matchmaker::victimFor(unsigned thief, Nanoseconds now) const {
  if (!peers_[thief].isHungry) {
    const auto first =
        std::ranges::find_if(leftmost_, [&](unsigned rank) { return mayGive(rank, now); });
    return first != leftmost_.end() ? std::optional(*first) : std::nullopt;
  }
  std::optional<unsigned> best;
  for (unsigned rank = 0; rank < peers_.size(); ++rank) {
    if (mayGive(rank, now) && (!best || peers_[rank].timeLeft(now) > peers_[*best].timeLeft(now)))
      best = rank;
  }
  return best;
}

std::optional<Matchmaker::Match> Matchmaker::match(Nanoseconds now) {
  for (unsigned thief = 0; thief < peers_.size(); ++thief) {
    Peer& peer = peers_[thief];
    if (!peer.wantsWork() || (peer.isNewcomer && now < nextNewcomerAt_)) continue;
    const std::optional<unsigned> victim = victimFor(thief, now);
    if (!victim && peer.isHungry) return {};
    if (!victim) continue;
    if (peer.isNewcomer) nextNewcomerAt_ = now + supplyTime_;
    peer.isPromised = true;
    peers_[*victim].orderedAt = now;
    // It may be hungry again before the home has heard of its gifts.
    peer.wasHungry = std::exchange(peer.isHungry, false);
    peers_[*victim].order = {thief, !peer.wasHungry,
                             static_cast<unsigned>(std::ranges::count_if(peers_, &Peer::hasWork))};
    return Match{*victim, peers_[*victim].order};
  }
  return {};
}

void Matchmaker::noteServed(unsigned rank, Served served, Nanoseconds now, Nanoseconds rest) {
  Peer& victim = peers_[rank];
  if (std::exchange(victim.orderedAt, kNever) == kNever) return;
  Peer& thief = peers_[victim.order.thief];
  thief.isPromised = thief.isRecalled = false;
  const auto endOf = [&](double work) { return static_cast<double>(now) + work / workers_; };
  if (served.gifts == 0) {
    thief.isHungry = thief.wasHungry;
    victim.barrenUntil = now + rest;
    victim.busyUntil = 0;
    victim.fedAt = now;
  } else {
    victim.busyUntil = endOf(served.kept);
    thief.busyUntil = endOf(served.given);
    victim.fedAt += (now - victim.fedAt) / 2;
    thief.fedAt = now;
    thief.barrenUntil = 0;
  }
}

Nanoseconds Matchmaker::nextChance(Nanoseconds now) const {
  Nanoseconds next = kNever;
  if (std::ranges::none_of(peers_, &Peer::wantsWork)) return next;
  if (nextNewcomerAt_ > now) next = nextNewcomerAt_;
  for (const Peer& peer : peers_) {
    if (peer.hasWork && peer.barrenUntil > now) next = std::min(next, peer.barrenUntil);
  }
  return next;
}

}  // namespace orrery::cluster
