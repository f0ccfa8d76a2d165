// When work goes to another rank, and how much. As SharingPolicy, it takes measurements and returns
// decisions, and none of it affects what a program does.
//
// All its times are multiples of a *journey*: what it takes for a task to get to another rank, and
// for its result to get back.
//
// Age. Nothing leaves the home until a search has lasted several journeys, so a short one pays
// nothing for the other ranks.
//
// Halves. A giver that collects solutions gives half of its oldest open choice point, so N ranks
// start in log N rounds and seldom ask again.
//
// Chunks. Any other search may be cut at any solution, or prints in order. Its giver keeps a chunk
// that grows with the age of the search, and gives all the rest. So the ranks stay near the left.
//
// Crews. A rank's work is spread over its workers, so up to half of them each give a share to the
// thief. More would cut the row into more pieces than the home can put together again.
#pragma once

#include "engine/parallel/sharing_policy.hpp"
#include "engine/task/simulated_costs.hpp"

namespace orrery::cluster {

class RankPolicy {
 public:
  struct Verdict {
    SharingPolicy::Decision::Kind kind;
    /// The giver's steps, the present one included.
    std::uint64_t kept = 0;
    double keptTime = 0;
    double givenTime = 0;
  };

  RankPolicy(const Costs& costs, unsigned ranks, unsigned workers)
      : costs_(costs), ranks_(ranks), workers_(workers) {}

  Nanoseconds journey(std::size_t bytes = 0) const;

  /// `step` is in nanoseconds. `busyRanks` have work of the search, the home included.
  Verdict judge(const SharingPolicy::Offer& offer, double step, Nanoseconds searchAge,
                unsigned busyRanks, std::size_t bytes) const;
  /// The least work that is worth sending.
  Nanoseconds leastShare(std::size_t bytes, unsigned busyRanks) const;
  unsigned mostGifts() const { return (workers_ + 1) / 2; }
  /// How long a rank looks for work to give, and for more once it has found some.
  Nanoseconds patience(unsigned busyRanks) const;
  static constexpr Nanoseconds kGathering = 100'000;
  /// How long a quarter of a rank's workers are idle before it asks for more.
  Nanoseconds hunger() const;

  /// Whether a range that did not get to its end was not worth sending.
  bool wasFutile(Nanoseconds life, std::size_t bytes) const;
  /// How long the home sends nothing after a futile range, given the rest after the one before.
  Nanoseconds nextRest(Nanoseconds last, std::size_t bytes) const;
  /// How long the left end of a search may stand still before ranks are called from the right.
  Nanoseconds recallAfter(Nanoseconds searchAge) const;

  /// How long the due task waits for a range before its first task comes home. It is soon if that
  /// has text to write, or has not begun.
  Nanoseconds awaitedFor(bool isPressing) const;
  /// How long a guest takes to get so much of the program, if no search should wait for that; or 0.
  Nanoseconds longSupply(std::size_t bytes) const;
  /// A range that nothing is heard of for so long is dropped.
  Nanoseconds stalledAfter(std::size_t bytes) const;
  static constexpr Nanoseconds kHeartbeat = 200'000'000;

 private:
  double packing(std::size_t bytes) const;

  Costs costs_;
  unsigned ranks_;
  unsigned workers_;
};

}  // namespace orrery::cluster
