// When a task gives work away, and how much. The policy takes measurements and returns decisions:
// it has no machine, no clock and no lock, and none of it affects what a program does.
//
// Chunks. A worker is given a *chunk* of steps that lasts at least ten hand-overs. Chunks grow with
// the age of the search, so that a long search is seldom interrupted, while one that is cut early
// has wasted only a fraction of its time.
//
// Teams. A giver claims the idle workers as its *team*. It keeps a chunk for each of them, and
// hands all that lies beyond to one. Then it cuts what it kept in the middle, and passes half of
// the team on with the far half. So N workers start in log N steps, side by side and close to the
// left.
//
// Scouts. The task that holds the far end does the same as soon as it has skipped there. Along a
// chain, which has to be walked, it is a scout that runs ahead and deals out chunks. Its team is no
// larger than the pace of the skipping can feed.
//
// Patience. Where workers are scarce, a task waits a little before it takes one: the longer, the
// further right it is and the less it has to offer. So the best offer tends to win, with no
// auction.
//
// Probation. At a site whose hand-overs have cost more than they gained, a choice point must last
// for a while before it is shared, and the site rests for ten times as long between two tries.
#pragma once

#include <cstddef>
#include <cstdint>

#include "engine/parallel/nanoseconds.hpp"

namespace orrery {

/// What is remembered of one call site, across hand-overs, tasks and searches.
struct SiteEstimate {
  /// Nanoseconds to take a step and to skip one; 0 if unknown.
  float step = 0;
  float skip = 0;
  /// Of a typical hand-over: what it copies, and how long the giver then waits for the lock.
  float copiedBytes = 0;
  float queueing = 0;
  /// The bytes left by the last collection before a copy that saved little: of what its generator
  /// had built, and of what was built before the generator.
  float keptOwn = 0;
  float keptEarlier = 0;
  /// What its hand-overs have gained, less what they have cost, within bounds.
  Nanoseconds balance = 0;
  /// When it was last shared.
  Nanoseconds gaveAt = 0;
  /// How far the latest search has got, in steps.
  std::uint64_t progress = 0;
  /// A whole step has been seen. Until then `step` is only how long one has lasted so far.
  bool hasSeenStep = false;
  /// Its branches have to wait for their turn, which a long chunk would do in every step.
  bool waits = false;
};

class SharingPolicy {
 public:
  /// One choice point of the giver's.
  struct Offer {
    SiteEstimate site = {};
    /// How long this task has watched it, and the steps that it took meanwhile.
    Nanoseconds watched = 0;
    std::uint64_t stepsSeen = 0;
    /// How long the present step has lasted at least, in this task and those that it came from.
    Nanoseconds inStep = 0;
    /// Since any task began to watch it.
    Nanoseconds age = 0;
    /// Since any task shared this site.
    Nanoseconds rested = INT64_MAX;
    /// The steps that are still this task's, the present one included.
    std::uint64_t room = 0;
    /// All the steps of the generator, as far as they are known.
    std::uint64_t extent = 0;
    /// How many steps the last search at the site took.
    std::uint64_t expectedSteps = 0;
    std::size_t stackBytes = 0;
    /// It lies inside findall/3 or its kin, whose solutions are seldom cut.
    bool collecting = false;
    /// It lies inside an any_solution/1.
    bool racing = false;
  };

  /// The workers, as the giver sees them.
  struct Crew {
    unsigned size = 0;
    unsigned busy = 0;
    unsigned idle = 0;
    /// Claimed for the giver already.
    unsigned helpers = 0;
    /// The busy workers to its left.
    unsigned rank = 0;
    /// Since it first had this to offer.
    Nanoseconds waited = 0;
    /// Since the oldest choice point of the search was first watched.
    Nanoseconds searchAge = 0;
  };

  struct Decision {
    enum class Kind : std::uint8_t {
      Split,
      Wait,      // and ask again soon
      PassOver,  // a newer choice point may do
    };
    Kind kind;
    /// The giver's steps, the present one included.
    std::uint64_t kept = 0;
    /// The workers that the split has work for, and how many of them the new task finds work for.
    unsigned team = 0;
    unsigned passedOn = 0;
  };

  /// What a hand-over takes from its giver, in nanoseconds: with nothing to copy, and for each
  /// byte.
  SharingPolicy(double handOver, double copiedByte);

  Decision decide(const Offer& offer, const Crew& crew) const;

  /// A generator that recurs in its first clause leaves a *pile* of choice points with one step
  /// each, which is cut in the middle. How many workers so many steps would repay a copy of the
  /// stack for.
  std::uint64_t pileShares(const SiteEstimate& site, std::size_t stackBytes,
                           std::size_t steps) const;
  /// Whether a task that has not given for so long should do it now.
  bool isPileRipe(const SiteEstimate& site, Nanoseconds alone) const;

  bool isOnProbation(const SiteEstimate& site) const;
  /// Whether the choice point has been watched for long enough to be worth a closer look.
  bool isRipe(const Offer& offer) const;
  /// In nanoseconds.
  double stepTime(const Offer& offer) const;
  /// One branch of a race has gone on for long. It must not keep the others from running, whatever
  /// that costs.
  static bool isStuck(const Offer& offer);

  /// A task that skips has found no step for so long that it must be running the last alternative.
  static bool hasOvershot(const SiteEstimate& site, Nanoseconds inStep);

  /// Whether the giver should make this copy as part of a hand-over. A larger one is an investment.
  bool isSmallCopy(std::size_t bytes, Nanoseconds age = 0) const;
  /// A search will probably repay a large copy if it has lasted as long as that takes, or if it is
  /// known to have so many steps left.
  bool hasEarnedCopy(std::size_t bytes, Nanoseconds age) const;
  std::uint64_t stepsToRepayCopy(std::size_t bytes, const SiteEstimate& site) const;
  /// No large copy is made before `debtUntil`, which starts at 0 and is moved by these two.
  static Nanoseconds afterInvesting(Nanoseconds debtUntil, Nanoseconds now, Nanoseconds cost);
  static Nanoseconds afterGaining(Nanoseconds debtUntil, Nanoseconds gain);

  /// How much a hand-over that took so long holds up the whole search.
  Nanoseconds costToSearch(Nanoseconds taken, bool giverIsDue, unsigned workers) const;
  /// How much of the time that a speculative task ran for was work, and not starting and stopping.
  /// `pace` is the nanoseconds that an inference took in a warm task.
  static Nanoseconds workedAhead(Nanoseconds time, std::int64_t inferences, double pace);
  /// What it costs besides if the new task has to wait for its turn, and be taken up again.
  Nanoseconds costOfWaiting(unsigned workers) const;
  /// A site's balance, once tasks have worked ahead for `gain` and been handed over for `cost`.
  Nanoseconds settle(const SiteEstimate& site, Nanoseconds gain, Nanoseconds cost) const;

  /// Whether a task that has worked so long, and now must wait, should first hand over the rest.
  bool sharesBeforeWaiting(const SiteEstimate& site, Nanoseconds worked) const;
  /// Whether a task that has gone on alone for so long should take workers back from the right,
  /// where it may yet cut away all that they do.
  bool recallsWorkers(Nanoseconds alone, Nanoseconds searchAge) const;
  /// Whether it would have enough for them to do.
  bool isWorthRecalling(const Offer& offer, Nanoseconds searchAge) const;
  /// Whether a worker that has been idle for so long should go back to a task that gave way.
  static bool resumesDeferred(Nanoseconds idle);

 private:
  double handOverCost(const SiteEstimate& site, std::size_t stackBytes = 0) const;
  double leastShare(const Offer& offer, const Crew& crew, double step, double cost) const;

  double handOver_;
  double copiedByte_;
};

}  // namespace orrery
