#include "engine/parallel/sharing_policy.hpp"

#include <algorithm>
#include <cmath>

namespace orrery {
namespace {

using Crew = SharingPolicy::Crew;
using Decision = SharingPolicy::Decision;
using Offer = SharingPolicy::Offer;

// In nanoseconds.

/// Hand-overs may be free in the simulator, but a chunk still needs a length.
constexpr double kCheapestHandOver = 50;
constexpr double kLongestChunk = 4e6;
constexpr double kPatience = 8000;
constexpr Nanoseconds kLongestRacingStep = 400'000;

// In hand-overs.

constexpr double kLeastChunk = 10;
/// At the end of a search, or in a short one, a worker would otherwise have nothing. Then even a
/// share this small makes the search shorter; and a smaller one if most workers are idle.
constexpr double kLeastShare = 2;
constexpr double kLeastSpareShare = 1.5;
/// How long a choice point is watched if nothing is known of its site.
constexpr double kProbe = 1.3;
/// What a site may lose before it is put on probation, and what it may save up.
constexpr double kAllowance = 40;
constexpr double kLargestBalance = 1000;
constexpr double kLongestProbation = 200;
/// How long a task goes on alone before it recalls workers. Each recall splits its chunk again, and
/// in a shorter search that costs more than the work that it might save from a cut.
constexpr double kLeastAlone = 120;

/// One part in so many of a hand-over is work that no two workers can do at once.
constexpr double kSerialParts = 2.5;
/// A chunk lasts this part of the search so far.
constexpr double kGrowth = 1.0 / 6;
/// So few alternatives are handed on from left to right, and not halved. They are usually clauses
/// of very unequal size, and the first solution among them makes all to its right needless.
constexpr double kFewSteps = 12;
/// How many times a task takes the scheduler's lock in its life.
constexpr double kLockings = 4;
/// A byte of a pile is in no cache, and needs a page. It costs as much to copy as so many others.
constexpr std::size_t kUncachedBytes = 12;
constexpr std::size_t kLargestSmallCopy = std::size_t{128} << 10;
/// Large copies that gain nothing may take one part in so many of the time.
constexpr Nanoseconds kPartsForCopies = 100;

double real(auto number) { return static_cast<double>(number); }

double chunkAt(Nanoseconds age, double cost) {
  return std::max(kLeastChunk * cost, std::min(kGrowth * real(age), kLongestChunk));
}

double probation(const SiteEstimate& site, double cost) {
  return std::clamp(-2 * (real(site.balance) + kAllowance * cost), 0.0, kLongestProbation * cost);
}

/// The steps in one worker's chunk.
double chunkSteps(const Offer& offer, const Crew& crew, double step, double cost) {
  if (offer.stepsSeen == 0 && !offer.site.hasSeenStep) return 1;
  // A search that is like the last one gives each worker about two chunks.
  const double expected = step * real(offer.expectedSteps) / (2.0 * crew.size);
  const double chunk = std::max(chunkAt(offer.age, cost), std::min(expected, kLongestChunk));
  return std::max(1.0, std::round((offer.site.waits ? kLeastChunk * cost : chunk) / step));
}

/// The workers that the giver could keep busy. One scout feeds as many as it outpaces.
double teamFor(const Offer& offer, const Crew& crew, double step) {
  if (crew.helpers > 0) return crew.helpers;
  if (offer.site.skip == 0) return crew.idle;
  return std::min<double>(crew.idle, std::ceil(step / offer.site.skip));
}

double patience(const Crew& crew, bool small, bool mayBeCut) {
  if (crew.helpers > 0 || crew.busy <= 1 || crew.idle >= crew.busy) return 0;
  // A young search may soon be over, and cannot afford to keep a worker waiting.
  return std::min(kPatience, real(crew.searchAge) / 500) *
         ((small ? 1 : 0) + (mayBeCut ? real(crew.rank) / crew.busy : 0));
}

Decision splitAt(double kept, double team, double passedOn = 0) {
  return {Decision::Kind::Split, static_cast<std::uint64_t>(kept), static_cast<unsigned>(team),
          static_cast<unsigned>(passedOn)};
}

}  // namespace

SharingPolicy::SharingPolicy(double handOver, double copiedByte)
    : handOver_(std::max(handOver, kCheapestHandOver)), copiedByte_(copiedByte) {}

double SharingPolicy::handOverCost(const SiteEstimate& site, std::size_t stackBytes) const {
  return handOver_ + copiedByte_ * std::max<double>(site.copiedBytes, real(stackBytes));
}

/// The least work that is worth giving to a worker.
double SharingPolicy::leastShare(const Offer& offer, const Crew& crew, double step,
                                 double cost) const {
  const bool spare = crew.idle + crew.helpers >= crew.busy;
  const double serial = handOver_ / kSerialParts;
  // With n shares the serial parts take n * s, and the work W / n: least for shares of sqrt(W * s).
  const double whole = step * real(std::max(offer.extent, offer.expectedSteps));
  return std::max(cost * (spare ? kLeastSpareShare : kLeastShare),
                  std::min(std::sqrt(whole * serial), crew.size * serial / 2));
}

Decision SharingPolicy::decide(const Offer& offer, const Crew& crew) const {
  using enum Decision::Kind;
  if (isStuck(offer) && offer.room > 1) return splitAt(1, 1);
  if (!isRipe(offer)) return {isOnProbation(offer.site) ? PassOver : Wait};

  const double cost = handOverCost(offer.site, offer.stackBytes) + kLockings * offer.site.queueing;
  const double step = std::max(stepTime(offer), real(offer.inStep));
  const double room = real(offer.room);
  const double share = leastShare(offer, crew, step, cost);
  const double team = teamFor(offer, crew, step);
  const double parts = std::min({team + 1, room, std::floor(room * step / share)});
  if (parts < 2) {
    const bool mayGrow = offer.room > 1 && offer.stepsSeen == 0 && offer.site.step == 0;
    return {mayGrow ? Wait : PassOver};
  }

  const double chunk = chunkSteps(offer, crew, step, cost);
  const bool hasFarEnd = room > 2 * (team + 1) * chunk;
  const double searchChunk = chunkAt(crew.searchAge, cost);
  // The far end of a row of small steps is what the search needs next, however far right it is.
  const bool mayBeCut = !offer.collecting && !(hasFarEnd && step <= searchChunk);
  if (real(crew.waited) < patience(crew, room * step < 2 * searchChunk, mayBeCut)) return {Wait};

  if (crew.helpers == 0 && room <= kFewSteps) {
    return splitAt(std::clamp(std::round(1.5 * share / step), 1.0, room - 1), 1);
  }
  if (crew.helpers == 0 && hasFarEnd) return splitAt(team * chunk, team);
  const double near = std::ceil(parts / 2);
  const double kept = std::min(std::floor(room * near / parts), 2 * near * chunk);
  return splitAt(kept, parts - 1, parts - near - 1);
}

std::uint64_t SharingPolicy::pileShares(const SiteEstimate& site, std::size_t stackBytes,
                                        std::size_t steps) const {
  const double share = kLeastShare * handOverCost(site, kUncachedBytes * stackBytes);
  return static_cast<std::uint64_t>(real(steps) * site.step / share);
}

bool SharingPolicy::isPileRipe(const SiteEstimate& site, Nanoseconds alone) const {
  return real(alone) >= probation(site, handOverCost(site));
}

bool SharingPolicy::isOnProbation(const SiteEstimate& site) const {
  return probation(site, handOverCost(site)) > 0;
}

bool SharingPolicy::isRipe(const Offer& offer) const {
  const double cost = handOverCost(offer.site, offer.stackBytes);
  const double probe = offer.site.step == 0 ? kProbe * cost : 0;
  return real(std::max(offer.watched, offer.inStep)) >= probe &&
         real(offer.watched) >= probation(offer.site, cost) &&
         real(offer.rested) >= 10 * probation(offer.site, cost);
}

double SharingPolicy::stepTime(const Offer& offer) const {
  const double watched = real(std::max<Nanoseconds>(offer.watched, 1));
  const double known = offer.site.step;
  if (offer.stepsSeen == 0) return std::max(watched, known);
  // The step under way counts as half done, and what the site knows as one to four steps.
  const double weight = known == 0 ? 0 : std::clamp(kLeastChunk * handOver_ / known, 1.0, 4.0);
  return (watched + weight * known) / (real(offer.stepsSeen) + 0.5 + weight);
}

bool SharingPolicy::isStuck(const Offer& offer) {
  return offer.racing && offer.inStep > kLongestRacingStep;
}

bool SharingPolicy::hasOvershot(const SiteEstimate& site, Nanoseconds inStep) {
  return real(inStep) > std::max<double>(kLongestRacingStep, site.step);
}

bool SharingPolicy::isSmallCopy(std::size_t bytes, Nanoseconds age) const {
  return bytes <= kLargestSmallCopy || copiedByte_ * real(bytes) <= chunkAt(age, 0) / 2;
}

bool SharingPolicy::hasEarnedCopy(std::size_t bytes, Nanoseconds age) const {
  return real(age) >= copiedByte_ * real(bytes);
}

std::uint64_t SharingPolicy::stepsToRepayCopy(std::size_t bytes, const SiteEstimate& site) const {
  // The giver copies, then the others do, and as much again must be left when they are done.
  return static_cast<std::uint64_t>(4 * copiedByte_ * real(bytes) / std::max(site.step, 1.0F)) + 2;
}

Nanoseconds SharingPolicy::afterInvesting(Nanoseconds debtUntil, Nanoseconds now,
                                          Nanoseconds cost) {
  return std::max(debtUntil, now) + kPartsForCopies * cost;
}

Nanoseconds SharingPolicy::afterGaining(Nanoseconds debtUntil, Nanoseconds gain) {
  return std::max<Nanoseconds>(0, debtUntil - kPartsForCopies * gain / 2);
}

Nanoseconds SharingPolicy::costToSearch(Nanoseconds taken, bool giverIsDue,
                                        unsigned workers) const {
  taken = std::max(taken, static_cast<Nanoseconds>(handOver_));
  return giverIsDue ? taken : taken / std::max(workers / 2, 1U);
}

Nanoseconds SharingPolicy::costOfWaiting(unsigned workers) const {
  return costToSearch(static_cast<Nanoseconds>(3 * handOver_), false, workers);
}

Nanoseconds SharingPolicy::workedAhead(Nanoseconds time, std::int64_t inferences, double pace) {
  return std::min(time, static_cast<Nanoseconds>(2 * pace * real(inferences)));
}

Nanoseconds SharingPolicy::settle(const SiteEstimate& site, Nanoseconds gain,
                                  Nanoseconds cost) const {
  const double usual = handOverCost(site);
  // Only a part of the work done ahead is time saved.
  return static_cast<Nanoseconds>(std::clamp(real(site.balance + gain / 2 - cost),
                                             -(kAllowance + kLongestProbation / 2) * usual,
                                             kLargestBalance * usual));
}

bool SharingPolicy::sharesBeforeWaiting(const SiteEstimate& site, Nanoseconds worked) const {
  const double cost = handOverCost(site);
  return real(worked) >= std::max(kLeastShare * cost, probation(site, cost));
}

bool SharingPolicy::recallsWorkers(Nanoseconds alone, Nanoseconds searchAge) const {
  return real(alone) > std::max(kLeastAlone * handOver_, kGrowth * real(searchAge));
}

bool SharingPolicy::isWorthRecalling(const Offer& offer, Nanoseconds searchAge) const {
  if (offer.site.step == 0) return !isOnProbation(offer.site);
  return isRipe(offer) && real(offer.room) * stepTime(offer) >= chunkAt(searchAge, 2 * handOver_);
}

bool SharingPolicy::resumesDeferred(Nanoseconds idle) { return real(idle) >= kPatience; }

}  // namespace orrery
