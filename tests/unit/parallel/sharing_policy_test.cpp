// The policy's rules. The figures here are far from its thresholds, so that those can be tuned.
#include "engine/parallel/sharing_policy.hpp"

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "engine/machine/sharing/frontier.hpp"
#include "engine/task/simulated_costs.hpp"

namespace orrery {
namespace {

using Offer = SharingPolicy::Offer;
using Crew = SharingPolicy::Crew;
using Verdict = SharingPolicy::Decision::Kind;

constexpr Nanoseconds kMicrosecond = 1000;
constexpr Nanoseconds kMillisecond = 1'000'000;
constexpr Nanoseconds kSecond = 1'000'000'000;

const SharingPolicy kPolicy(Costs().handOver, Costs().copiedByte);

/// A choice point that has been seen to take a hundred steps of this length.
Offer steady(Nanoseconds step, std::uint64_t room, Nanoseconds age = 0) {
  return {.site = {.step = static_cast<float>(step), .hasSeenStep = true},
          .watched = 100 * step,
          .stepsSeen = 100,
          .age = age,
          .room = room};
}

Crew alone(unsigned idle) { return {.size = idle + 1, .busy = 1, .idle = idle}; }

template <class Value, class Change>
Value changed(Value value, Change change) {
  change(value);
  return value;
}

SiteEstimate afterLosing(SiteEstimate site, Nanoseconds cost) {
  site.balance = kPolicy.settle(site, 0, cost);
  return site;
}

/// The steps for each worker, of a generator with no end.
std::uint64_t chunkOf(const Offer& offer) {
  const auto decision = kPolicy.decide(offer, alone(7));
  REQUIRE(decision.kind == Verdict::Split);
  return decision.kept / decision.team;
}

Nanoseconds patienceOf(const Offer& offer, Crew crew) {
  while (kPolicy.decide(offer, crew).kind == Verdict::Wait && crew.waited < kMillisecond) {
    crew.waited += kMicrosecond / 4;
  }
  REQUIRE(kPolicy.decide(offer, crew).kind == Verdict::Split);
  return crew.waited;
}

std::vector<Offer> gridOfOffers() {
  std::vector<Offer> offers;
  for (const Nanoseconds step : {10, 300, 5000, 100'000, 50'000'000}) {
    for (const std::uint64_t room :
         std::initializer_list<std::uint64_t>{0, 1, 2, 3, 12, 13, 100, 100'000, kEndless}) {
      for (const Nanoseconds age : {Nanoseconds{0}, kMillisecond, kSecond}) {
        const Offer offer = steady(step, room, age);
        offers.insert(offers.end(),
                      {offer,
                       {.watched = step, .inStep = step, .age = age, .room = room},
                       changed(offer, [](Offer& it) { it.site.skip = 40; }),
                       changed(offer, [](Offer& it) { it.site.waits = it.collecting = true; }),
                       changed(offer, [](Offer& it) { it.site.queueing = 20'000; }),
                       changed(offer, [](Offer& it) { it.extent = it.expectedSteps = 50'000; }),
                       changed(offer, [](Offer& it) { it.stackBytes = 1 << 20; })});
      }
    }
  }
  return offers;
}

std::vector<Crew> gridOfCrews() {
  std::vector<Crew> crews;
  for (const unsigned idle : {0U, 1U, 2U, 7U, 63U}) {
    for (const unsigned helpers : {0U, 1U, 2U, 31U}) {
      for (const unsigned busy : {1U, 20U}) {
        crews.push_back({.size = idle + helpers + busy,
                         .busy = busy,
                         .idle = idle,
                         .helpers = helpers,
                         .rank = busy / 2,
                         .waited = kSecond,
                         .searchAge = kMillisecond});
      }
    }
  }
  return crews;
}

}  // namespace

TEST_CASE("what the policy decides in typical cases") {
  struct Case {
    std::string name;
    Offer offer;
    Crew crew;
    Verdict verdict;
  };
  const Offer longLoop = steady(kMicrosecond, 100'000);
  const std::vector<Case> cases{
      {"a choice point that has just been made",
       {.watched = 50, .room = 100},
       alone(1),
       Verdict::Wait},
      {"a first step that goes on and on",
       {.watched = kMillisecond, .room = 2},
       alone(1),
       Verdict::Split},
      {"a new choice point at a site with long steps",
       {.site = longLoop.site, .room = 100'000},
       alone(1),
       Verdict::Split},
      {"a long loop", longLoop, alone(7), Verdict::Split},
      {"a long loop of tiny steps", steady(10, kEndless), alone(7), Verdict::Split},
      {"a few tiny steps", steady(10, 20), alone(7), Verdict::PassOver},
      {"the last step", steady(kMillisecond, 1), alone(7), Verdict::PassOver},
      {"nobody to give to", longLoop, alone(0), Verdict::PassOver},
      {"helpers, and nobody idle", longLoop, {.size = 4, .busy = 1, .helpers = 3}, Verdict::Split},
      {"work that is worth a small copy", steady(kMicrosecond, 100), alone(1), Verdict::Split},
      {"the same on a deep stack",
       changed(steady(kMicrosecond, 100), [](Offer& it) { it.stackBytes = 50 << 20; }), alone(1),
       Verdict::PassOver},
      {"the same behind a busy lock",
       changed(steady(kMicrosecond, 100), [](Offer& it) { it.site.queueing = 1e6; }), alone(1),
       Verdict::PassOver},
  };
  for (const Case& each : cases) {
    CAPTURE(each.name);
    CHECK(kPolicy.decide(each.offer, each.crew).kind == each.verdict);
  }
}

TEST_CASE("a split leaves work on both sides, and uses only the workers that there are") {
  int splits = 0;
  for (const Offer& offer : gridOfOffers()) {
    for (const Crew& crew : gridOfCrews()) {
      const auto decision = kPolicy.decide(offer, crew);
      if (decision.kind != Verdict::Split) continue;
      ++splits;
      INFO("watched ", offer.watched, ", room ", offer.room, ", age ", offer.age, ", idle ",
           crew.idle, ", helpers ", crew.helpers);
      REQUIRE(decision.kept >= 1);
      REQUIRE(decision.kept < offer.room);
      REQUIRE(decision.team >= 1);
      REQUIRE(decision.team <= (crew.helpers > 0 ? crew.helpers : crew.idle));
      REQUIRE(decision.passedOn < decision.team);
    }
  }
  CHECK(splits > 10'000);
}

TEST_CASE("a chunk repays ten hand-overs") {
  // No hand-over is cheaper than this.
  constexpr Nanoseconds kLeastHandOver = kMicrosecond;
  for (const Nanoseconds step : {10, 100, 1000, 5000}) {
    CAPTURE(step);
    const Offer offer = steady(step, kEndless);
    CHECK(chunkOf(offer) * step >= 10 * kLeastHandOver);
    CHECK(chunkOf(changed(offer, [](Offer& it) { it.site.queueing = kMillisecond; })) * step >=
          10 * kMillisecond);
    CHECK(chunkOf(changed(offer, [](Offer& it) { it.site.copiedBytes = 1e6; })) >
          2 * chunkOf(offer));
  }
  CHECK(chunkOf(steady(kSecond, kEndless)) == 1);
}

TEST_CASE("chunks grow with the search, stay a fraction of it, and have a limit") {
  const auto chunkAt = [](Nanoseconds age) { return chunkOf(steady(100, kEndless, age)); };
  for (Nanoseconds age = kMillisecond; age < 100 * kSecond; age *= 2) {
    CHECK(chunkAt(age) >= chunkAt(age / 2));
    CHECK(chunkAt(age) * 100 <= age / 2);
  }
  CHECK(chunkAt(10 * kMillisecond) > 4 * chunkAt(0));
  CHECK(chunkAt(1000 * kSecond) == chunkAt(100 * kSecond));
}

TEST_CASE("chunks start large where the last search was long, and stay small where branches wait") {
  const Offer young = steady(100, kEndless);
  CHECK(chunkOf(changed(young, [](Offer& it) { it.expectedSteps = 1'000'000; })) >
        4 * chunkOf(young));
  CHECK(chunkOf(changed(steady(100, kEndless, kSecond), [](Offer& it) { it.site.waits = true; })) ==
        chunkOf(young));
}

TEST_CASE("a range is cut in the middle, and half of the team goes with the far half") {
  const auto decision =
      kPolicy.decide(steady(kMicrosecond, 800, kSecond), {.size = 8, .busy = 1, .helpers = 7});
  CHECK(decision.kept == 400);
  CHECK(decision.team == 7);
  CHECK(decision.passedOn == 3);
}

TEST_CASE("a few long alternatives are handed on from left to right") {
  const auto decision = kPolicy.decide(steady(kMillisecond, 5), alone(7));
  CHECK(decision.kept == 1);
  CHECK(decision.team == 1);
}

TEST_CASE("a pile is halved only if its steps repay the copy of the stack") {
  constexpr std::size_t kStack = std::size_t{1} << 20;
  const SiteEstimate site{.step = kMicrosecond};
  CHECK(kPolicy.pileShares(site, kStack, 50'000) > 8);
  CHECK(kPolicy.pileShares(site, kStack, 50) == 0);
  CHECK(kPolicy.pileShares(site, 1000, 50) > 0);
  CHECK(kPolicy.pileShares({}, 1000, 5000) == 0);
}

TEST_CASE("a scout takes no more workers than it can feed") {
  const auto teamAt = [](float skip) {
    Offer offer = steady(kMicrosecond, kEndless);
    offer.site.skip = skip;
    return kPolicy.decide(offer, alone(63)).team;
  };
  CHECK(teamAt(0) == 63);
  CHECK(teamAt(1) == 63);
  for (const unsigned pace : {2U, 5U, 20U}) {
    CHECK(teamAt(1000.0F / static_cast<float>(pace)) <= pace + 1);
    CHECK(teamAt(1000.0F / static_cast<float>(pace)) >= pace / 2);
  }
}

TEST_CASE("where workers are scarce, the better offer waits less") {
  const Offer large = steady(100 * kMillisecond, 100);
  const Offer small = steady(kMicrosecond, 100);
  const Crew left{.size = 8, .busy = 7, .idle = 1, .searchAge = kSecond};
  const Crew right = changed(left, [](Crew& it) { it.rank = 6; });
  CHECK(patienceOf(large, left) < patienceOf(large, right));
  CHECK(patienceOf(large, left) < patienceOf(small, left));
  CHECK(patienceOf(changed(large, [](Offer& it) { it.collecting = true; }), right) ==
        patienceOf(large, left));
  CHECK(patienceOf(small, changed(right, [](Crew& it) { it.searchAge = 20 * kMicrosecond; })) <
        patienceOf(small, right));
  CHECK(patienceOf(small, changed(right, [](Crew& it) { it.idle = 50; })) == 0);
  CHECK(patienceOf(small, changed(right, [](Crew& it) { it.helpers = 1; })) == 0);
}

TEST_CASE("a site that keeps losing is on probation until it gains") {
  Offer offer{.site = steady(kMicrosecond, 0).site, .watched = kMicrosecond, .room = 100'000};
  offer.site = afterLosing(offer.site, 3 * kMicrosecond);
  CHECK_FALSE(kPolicy.isOnProbation(offer.site));
  CHECK(kPolicy.decide(offer, alone(1)).kind == Verdict::Split);
  CHECK(kPolicy.sharesBeforeWaiting(offer.site, 50 * kMicrosecond));
  CHECK_FALSE(kPolicy.sharesBeforeWaiting(offer.site, 100));

  offer.site = afterLosing(offer.site, 1000 * kSecond);
  CHECK(kPolicy.isOnProbation(offer.site));
  CHECK(kPolicy.decide(offer, alone(1)).kind == Verdict::PassOver);
  CHECK_FALSE(kPolicy.sharesBeforeWaiting(offer.site, 50 * kMicrosecond));

  // However great the loss, a choice point that lasts is shared, and a modest gain makes up for it.
  offer.watched = 20 * kMillisecond;
  CHECK(kPolicy.decide(offer, alone(1)).kind == Verdict::Split);
  offer.site.balance = kPolicy.settle(offer.site, 20 * kMillisecond, 0);
  CHECK_FALSE(kPolicy.isOnProbation(offer.site));
}

TEST_CASE("old gains do not excuse losses for ever") {
  const SiteEstimate rich{.balance = kPolicy.settle({}, 1000 * kSecond, 0)};
  CHECK_FALSE(kPolicy.isOnProbation(afterLosing(rich, 500 * kMicrosecond)));
  CHECK(kPolicy.isOnProbation(afterLosing(rich, kSecond)));
}

TEST_CASE("a long branch of a race lets the others start, even on probation") {
  Offer offer{.site = afterLosing({}, kSecond), .inStep = kSecond, .room = 3};
  CHECK(kPolicy.decide(offer, alone(2)).kind == Verdict::PassOver);
  offer.racing = true;
  CHECK(kPolicy.decide(offer, alone(2)).kind == Verdict::Split);
  CHECK(kPolicy.decide(offer, alone(2)).kept == 1);
  offer.room = 1;
  CHECK(kPolicy.decide(offer, alone(2)).kind != Verdict::Split);
}

TEST_CASE("the time of a step goes from what the site knows to what is seen") {
  const SiteEstimate site{.step = 1000};
  CHECK(kPolicy.stepTime({.site = site, .watched = 10}) == 1000);
  CHECK(kPolicy.stepTime({.site = site, .watched = 9000}) == 9000);
  CHECK(kPolicy.stepTime({.site = site, .watched = 100, .stepsSeen = 1}) > 200);
  CHECK(kPolicy.stepTime({.site = site, .watched = 1'000'000, .stepsSeen = 10'000}) ==
        doctest::Approx(100).epsilon(0.05));
}

TEST_CASE("a large copy must be earned, and leaves a debt that gains pay off") {
  constexpr std::size_t kLarge = std::size_t{50} << 20;
  CHECK(kPolicy.isSmallCopy(4096));
  CHECK_FALSE(kPolicy.isSmallCopy(std::size_t{2} << 20));
  CHECK(kPolicy.isSmallCopy(std::size_t{2} << 20, kSecond));
  CHECK_FALSE(kPolicy.hasEarnedCopy(kLarge, 10 * kMicrosecond));
  CHECK(kPolicy.hasEarnedCopy(kLarge, kSecond));
  CHECK(kPolicy.stepsToRepayCopy(kLarge, {.step = 100}) >
        kPolicy.stepsToRepayCopy(kLarge, {.step = 1e5}));
  CHECK(kPolicy.stepsToRepayCopy(kLarge, {.step = 1e12}) >= 2);

  const Nanoseconds debt = SharingPolicy::afterInvesting(0, kSecond, kMillisecond);
  CHECK(debt >= kSecond + 30 * kMillisecond);
  CHECK(SharingPolicy::afterInvesting(debt, kSecond, kMillisecond) - debt == debt - kSecond);
  CHECK(SharingPolicy::afterGaining(debt, kMicrosecond) > kSecond);
  CHECK(SharingPolicy::afterGaining(debt, 10 * kMillisecond) <= kSecond);
  CHECK(SharingPolicy::afterGaining(debt, 1000 * kSecond) == 0);
}

TEST_CASE("a hand-over holds up the search most when its giver is due") {
  CHECK(kPolicy.costToSearch(6400, true, 64) == 6400);
  CHECK(kPolicy.costToSearch(6400, false, 64) < kPolicy.costToSearch(6400, false, 4));
  CHECK(kPolicy.costToSearch(6400, false, 1) == 6400);
}

TEST_CASE("workers are recalled after a fair part of the search, and for enough work") {
  CHECK_FALSE(kPolicy.recallsWorkers(kMicrosecond, kMicrosecond));
  CHECK_FALSE(kPolicy.recallsWorkers(kMillisecond, kSecond));
  CHECK_FALSE(kPolicy.recallsWorkers(200 * kMicrosecond, 200 * kMicrosecond));
  CHECK(kPolicy.recallsWorkers(kMillisecond, kMillisecond));
  CHECK(kPolicy.recallsWorkers(kSecond, kSecond));
  CHECK(kPolicy.isWorthRecalling(steady(kMillisecond, 1000), kSecond));
  CHECK_FALSE(kPolicy.isWorthRecalling(steady(kMicrosecond, 10), kSecond));
  CHECK_FALSE(SharingPolicy::resumesDeferred(0));
  CHECK(SharingPolicy::resumesDeferred(kMillisecond));
}

TEST_CASE("chunks follow the price of a hand-over, even when that is nothing") {
  const auto keptAt = [](double handOver) {
    return SharingPolicy(handOver, 0).decide(steady(100, kEndless), alone(1)).kept;
  };
  CHECK(keptAt(50'000) > 10 * keptAt(2500));
  CHECK(keptAt(2500) > 10 * keptAt(0));
  CHECK(keptAt(0) > 0);
}

}  // namespace orrery
