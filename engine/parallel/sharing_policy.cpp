#include "engine/parallel/sharing_policy.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace orrery {
namespace {
double T0(const char* n, double d) { const char* v = std::getenv(n); return v ? std::atof(v) : d; }
#define T(n,d) ([]{ static const double v = T0(n,d); return v; }())

using Kind = SharingPolicy::Decision::Kind;

// Times are in nanoseconds.

/// What a hand-over takes from its giver, with nothing to copy and for each byte.
constexpr double kHandOver = 2500;
constexpr double kCopiedByte = 0.1;
constexpr std::size_t kLargestSmallCopy = std::size_t{128} << 10;

// In hand-overs.
const double kLeastChunk = T("CHUNK",10);
/// With workers to spare, even a share this small shortens the search.
const double kLeastShare = T("SHARE",2);
const double kProbe = T("PROBE",1);
/// What a site may lose before it is put on probation.
const double kAllowance = T("ALLOW",40);
constexpr double kLongestProbation = 200;
constexpr double kLargestBalance = 1000;

/// A chunk lasts this part of the search so far.
const double kGrowth = 1.0 / T("GROWTH",6);
constexpr double kLongestChunk = 4e6;
const double kPatience = T("PATIENCE",4000);
constexpr Nanoseconds kLongestRacingStep = 400'000;
/// Large copies that gain nothing may take one part in so many of the time.
constexpr Nanoseconds kPartsForCopies = 100;
const double kRecall = T("RECALL",2);

double handOverCost(const SiteEstimate& site, std::size_t stackBytes) {
  return kHandOver + kCopiedByte * std::max<double>(site.copiedBytes, static_cast<double>(stackBytes));
}

double chunkAt(Nanoseconds age, double cost) {
  return std::max(kLeastChunk * cost, std::min(kGrowth * static_cast<double>(age), kLongestChunk));
}

double probation(const SiteEstimate& site, double cost) {
  return std::clamp(-2.0 * (static_cast<double>(site.balance) + kAllowance * cost), 0.0, kLongestProbation * cost);
}

/// The steps in one worker's chunk.
double chunkSteps(const SharingPolicy::Offer& offer, unsigned workers, double step, double cost) {
  if (offer.stepsSeen == 0 && !offer.site.hasSeenStep) return 1;
  // A search that is like the last one gives each worker about two chunks.
  const double expected = step * static_cast<double>(offer.expectedSteps) / (2.0 * workers);
  const double chunk = std::max(chunkAt(offer.age, cost), std::min(expected, kLongestChunk));
  return std::max(1.0, std::round((offer.site.waits ? kLeastChunk * cost : chunk) / step));
}

double patience(const SharingPolicy::Crew& crew, bool small, bool nextInLine) {
  if (crew.helpers > 0 || crew.busy <= 1 || crew.idle >= crew.busy) return 0;
  const double rank = nextInLine ? 0 : static_cast<double>(crew.rank) / crew.busy;
  return std::min(kPatience, static_cast<double>(crew.searchAge) / T("PA",200)) * ((small ? 2 : 0) + T("RK",2) * rank);
}

}  // namespace

double SharingPolicy::stepTime(const Offer& offer) {
  const auto watched = static_cast<double>(std::max<Nanoseconds>(offer.watched, 1));
  const auto seen = static_cast<double>(offer.stepsSeen);
  const double known = offer.site.step;
  if (offer.stepsSeen == 0) return std::max(watched, known);
  if (known == 0) return watched / (seen + 0.5);
  // What the site knows counts as one step, or as a chunk of small ones.
  const double weight = std::min(std::max(known, kLeastChunk * kHandOver), known * T("W",4));
  return (watched + weight) / (seen + 0.5 + weight / known);
}

bool SharingPolicy::isStuck(const Offer& offer) {
  return offer.racing && offer.watched / static_cast<Nanoseconds>(offer.stepsSeen + 1) > kLongestRacingStep;
}

bool SharingPolicy::isOnProbation(const SiteEstimate& site) {
  return probation(site, handOverCost(site, 0)) > 0;
}

bool SharingPolicy::isRipe(const Offer& offer) {
  const double cost = handOverCost(offer.site, offer.stackBytes);
  const double probe = offer.site.step == 0 ? kProbe * cost : 0;
  return static_cast<double>(std::max(offer.watched, offer.inStep)) >= probe &&
         static_cast<double>(offer.watched) >= probation(offer.site, cost);
}

SharingPolicy::Decision SharingPolicy::decide(const Offer& offer, const Crew& crew) {
  if (isStuck(offer) && offer.room > 1) return {Kind::Split, 1, 1};
  if (!isRipe(offer)) return {isOnProbation(offer.site) ? Kind::PassOver : Kind::Wait};

  const double cost = handOverCost(offer.site, offer.stackBytes) + T("CROWD",100) * std::max(0.0, crew.busy - 8.0) + T("QUEUE",4) * offer.site.queueing;
  const double step = std::max(stepTime(offer), static_cast<double>(offer.inStep) * T("IN",1));
  const auto room = static_cast<double>(offer.room);
  const double chunk = chunkSteps(offer, crew.size, step, cost);
  double team = crew.helpers > 0 ? crew.helpers : crew.idle;
  if (offer.site.skip > 0 && crew.helpers == 0) {
    team = std::min(team, std::ceil(step / offer.site.skip));
  }
  const double whole = step * static_cast<double>(std::max(offer.extent, offer.expectedSteps));
  const double share = std::max(cost * (crew.idle + crew.helpers >= crew.busy ? T("SHARE1",1.5) : kLeastShare), std::min(std::sqrt(whole * T("SER",1000)), crew.size * T("SER",1000) / 2));
  const double work = room * step;
  const double parts = std::min({team + 1, room, std::floor(work / share)});
  if (parts < 2) {
    if (offer.room > 1 && offer.stepsSeen == 0 && offer.site.step == 0) return {Kind::Wait};
    return {Kind::PassOver};
  }

  const bool hasFarEnd = room > T("FAR",2) * (team + 1) * chunk;
  const double searchChunk = chunkAt(crew.searchAge, cost);
  const bool small = room * step < 2 * searchChunk;
  const bool nextInLine = hasFarEnd && step <= searchChunk;
  if (static_cast<double>(crew.waited) < patience(crew, small, nextInLine)) return {Kind::Wait};

  if (room <= T("FEW",12) && crew.helpers == 0 && !(T("FF",1) && hasFarEnd && chunk > 1)) {
    return {Kind::Split, static_cast<std::uint64_t>(std::clamp(T("FK",0) ? std::floor(room / parts) : std::round(T("FS",1.5) * share / step), 1.0, room - 1)), 1};
  }
  if (hasFarEnd && crew.helpers == 0) {
    return {Kind::Split, static_cast<std::uint64_t>(team * chunk), static_cast<unsigned>(team)};
  }
  const double near = T("NEAR",1) ? std::ceil(parts / 2) : std::floor(parts / 2);
  const double kept = std::clamp(std::min(std::floor(work / step * near / parts * T("KEEP",1)), near * chunk * T("CAP",2)), near, room - (parts - near));
  return {Kind::Split, static_cast<std::uint64_t>(kept), static_cast<unsigned>(parts - 1),
          static_cast<unsigned>(parts - near - 1)};
}

bool SharingPolicy::isSmallCopy(std::size_t bytes, Nanoseconds age) {
  return bytes <= kLargestSmallCopy || kCopiedByte * static_cast<double>(bytes) <= T("SMALL",0.5) * chunkAt(age, 0);
}

bool SharingPolicy::hasEarnedCopy(std::size_t bytes, Nanoseconds age) {
  return static_cast<double>(age) >= kCopiedByte * static_cast<double>(bytes);
}

std::uint64_t SharingPolicy::stepsToRepayCopy(std::size_t bytes, const SiteEstimate& site) {
  // The giver and then the others copy, and it must be at least as long again before they are done.
  const double work = 4 * kCopiedByte * static_cast<double>(bytes);
  return static_cast<std::uint64_t>(work / std::max(site.step, 1.0F)) + 2;
}

Nanoseconds SharingPolicy::afterInvesting(Nanoseconds debtUntil, Nanoseconds now, Nanoseconds cost) {
  return std::max(debtUntil, now) + kPartsForCopies * cost;
}

Nanoseconds SharingPolicy::afterGaining(Nanoseconds debtUntil, Nanoseconds gain) {
  return std::max<Nanoseconds>(0, debtUntil - kPartsForCopies * gain / 2);
}

Nanoseconds SharingPolicy::costToSearch(Nanoseconds taken, bool giverIsDue, unsigned workers) {
  return giverIsDue ? taken : taken / std::max(workers / 2, 1U);
}

Nanoseconds SharingPolicy::settle(const SiteEstimate& site, Nanoseconds gain, Nanoseconds cost) {
  const double usual = handOverCost(site, 0);
  // Only a part of the work done ahead is time saved. One slow hand-over says little of the next.
  const auto balance = static_cast<double>(site.balance + gain / 2 - cost);
  return static_cast<Nanoseconds>(
      std::clamp(balance, -(kAllowance + kLongestProbation / 2) * usual, kLargestBalance * usual));
}

bool SharingPolicy::sharesBeforeWaiting(const SiteEstimate& site, Nanoseconds worked) {
  const double cost = handOverCost(site, 0);
  return static_cast<double>(worked) >= std::max(kLeastShare * cost, probation(site, cost));
}

bool SharingPolicy::recallsWorkers(Nanoseconds alone, Nanoseconds searchAge) {
  return static_cast<double>(alone) > kRecall * chunkAt(searchAge, kHandOver);
}

bool SharingPolicy::isWorthRecalling(const Offer& offer, Nanoseconds searchAge) {
  // A site that nothing is known of gets the benefit of the doubt.
  if (offer.site.step == 0) return !isOnProbation(offer.site);
  return isRipe(offer) &&
         static_cast<double>(offer.room) * stepTime(offer) >= 2 * chunkAt(searchAge, kHandOver);
}

bool SharingPolicy::resumesDeferred(Nanoseconds idle) {
  return static_cast<double>(idle) >= 2 * kPatience;
}

}  // namespace orrery
