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

void Matchmaker::recall(unsigned rank, const std::vector<unsigned>& leftmost) {
  peers_[rank].isRecalled = true;
  leftmost_ = leftmost;
}

bool Matchmaker::mayGive(unsigned rank, Nanoseconds now) const {
  const Peer& peer = peers_[rank];
  return peer.hasWork && !peer.isHungry && !peer.isRecalled && peer.orderedAt == kNever &&
         peer.barrenUntil <= now;
}

std::optional<unsigned> Matchmaker::victimFor(unsigned thief, Nanoseconds now) const {
  if (!peers_[thief].isHungry) {
    const auto first = std::ranges::find_if(leftmost_, [&](unsigned rank) { return mayGive(rank, now); });
    return first != leftmost_.end() ? std::optional(*first) : std::nullopt;
  }
  std::optional<unsigned> best;
  for (unsigned rank = 0; rank < peers_.size(); ++rank) {
    if (mayGive(rank, now) && (!best || peers_[rank].busyUntil > peers_[*best].busyUntil)) best = rank;
  }
  return best;
}

std::optional<Matchmaker::Match> Matchmaker::match(Nanoseconds now) {
  for (unsigned thief = 0; thief < peers_.size(); ++thief) {
    Peer& peer = peers_[thief];
    if (!peer.wantsWork()) continue;
    const std::optional<unsigned> victim = victimFor(thief, now);
    if (!victim && peer.isHungry) return {};
    if (!victim) continue;
    peer.isPromised = true;
    peers_[*victim].orderedAt = now;
    peers_[*victim].thief = thief;
    return Match{*victim, {thief, !peer.isHungry}};
  }
  return {};
}

/// Returns its thief, or null if it has no order.
Matchmaker::Peer* Matchmaker::endOrder(unsigned victim) {
  if (std::exchange(peers_[victim].orderedAt, kNever) == kNever) return nullptr;
  Peer& thief = peers_[peers_[victim].thief];
  thief.isPromised = thief.isRecalled = false;
  return &thief;
}

void Matchmaker::noteGift(unsigned victim, Shares shares, Nanoseconds now) {
  const auto endOf = [&](double work) { return static_cast<double>(now) + work / workers_; };
  peers_[victim].busyUntil = endOf(shares.kept);
  if (Peer* thief = endOrder(victim)) {
    thief->isHungry = false;
    thief->busyUntil = endOf(shares.given);
    thief->barrenUntil = 0;
  }
}

void Matchmaker::noteRefusal(unsigned victim, Nanoseconds until) {
  endOrder(victim);
  peers_[victim].barrenUntil = until;
  peers_[victim].busyUntil = 0;
}

Nanoseconds Matchmaker::nextChance(Nanoseconds now) const {
  Nanoseconds next = kNever;
  if (std::ranges::none_of(peers_, &Peer::wantsWork)) return next;
  for (const Peer& peer : peers_) {
    if (peer.hasWork && peer.barrenUntil > now) next = std::min(next, peer.barrenUntil);
  }
  return next;
}

}  // namespace orrery::cluster
