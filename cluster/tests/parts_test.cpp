// The parts that need no engine: packing, the policy and the matchmaker.
#include <doctest/doctest.h>

#include "cluster/sharing/matchmaker.hpp"
#include "cluster/sharing/rank_policy.hpp"
#include "engine/terms/strings.hpp"

namespace orrery::cluster {
namespace {

using Kind = SharingPolicy::Decision::Kind;

constexpr std::size_t kStoreBytes = std::size_t{8} << 20;
constexpr Nanoseconds kSecond = 1'000'000'000;
constexpr double kMillisecond = 1e6;

Cell sampleTerm(Store& store) {
  const Cell shared = store.variable();
  // The bits of this float are those of an atom.
  const Cell disguised = store.floating(std::bit_cast<double>(Cell::atom(Atom{5000}).bits));
  return store.compound(
      "näme",
      {store.list(std::array{store.atom("first"), kSpelledNil, kNil, shared, shared}),
       Cell::integer(Cell::kMinInteger), Cell::integer(Cell::kMaxInteger), Cell::integer(-1),
       store.integer(INT64_MIN), disguised, makeString(store, "a text of some length")});
}

RankPolicy::Verdict judge(SharingPolicy::Offer offer, double step, Nanoseconds age = kSecond) {
  return RankPolicy(Costs(), 4, 2).judge(offer, step, age, 1, 0);
}

}  // namespace

TEST_CASE("a term means the same where its atoms have other numbers") {
  AtomTable ours;
  AtomTable theirs;
  for (const char* text : {"some", "other", "first"}) theirs.intern(text);
  Store here(ours, kStoreBytes);
  Store there(theirs, kStoreBytes);
  const std::string bytes = packed(Record(here, sampleTerm(here)), &ours);
  const auto arrived = unpacked<Record>(bytes, &theirs);
  CHECK(std::ranges::equal(arrived.cells(), Record(there, sampleTerm(there)).cells()));
}

TEST_CASE("a list of small integers takes under three bytes an element") {
  AtomTable atoms;
  Store store(atoms, kStoreBytes);
  const std::vector elements(1000, Cell::integer(7));
  CHECK(packed(Record(store, store.list(elements)), &atoms).size() < 3 * elements.size());
}

TEST_CASE("an address of code is not packed") {
  const std::vector cells{Cell::boxHeader(BoxKind::ReturnPoint, 1), Cell{64}};
  CHECK_THROWS_AS(packed(cells), Unportable);
}

TEST_CASE("a young search stays at home, and an old one gives half of what it collects") {
  const SharingPolicy::Offer offer{.stepsSeen = 1, .room = 101, .collecting = true};
  CHECK(judge(offer, kMillisecond, 500'000).kind == Kind::Wait);
  CHECK(judge(offer, kMillisecond).kind == Kind::Split);
  CHECK(judge(offer, kMillisecond).kept == 51);
}

TEST_CASE("a search that may be cut keeps a chunk that grows with its age") {
  const SharingPolicy::Offer offer{.stepsSeen = 1, .room = 1'000'000};
  CHECK(judge(offer, kMillisecond, kSecond).kept == 250);
  CHECK(judge(offer, kMillisecond, 4 * kSecond).kept == 1000);
}

TEST_CASE("steps that would not repay a journey are passed over, once one has been seen") {
  CHECK(judge({.stepsSeen = 1, .room = 10, .collecting = true}, 1000).kind == Kind::PassOver);
  CHECK(judge({.stepsSeen = 0, .room = 10, .collecting = true}, 1000).kind == Kind::Wait);
}

TEST_CASE(
    "the least share grows with the task's size, and with the ranks that report to the home") {
  const RankPolicy policy(Costs(), 1000, 32);
  CHECK(policy.leastShare(1 << 20, 1) > 10 * policy.leastShare(0, 1));
  CHECK(policy.leastShare(0, 1000) > 100 * policy.leastShare(0, 1));
}

TEST_CASE("each victim has one order at a time, and a thief that is fed becomes a victim") {
  Matchmaker matchmaker(4, 1);
  const auto first = matchmaker.match(0);
  REQUIRE(first);
  CHECK(std::pair(first->victim, first->order.thief) == std::pair(kHome, 1U));
  CHECK(!matchmaker.match(0));

  matchmaker.noteHasWork(1, true);
  matchmaker.noteServed(kHome, {1, kMillisecond, 9 * kMillisecond}, 10, 100);
  CHECK(matchmaker.match(10).value().victim == 1);
  CHECK(matchmaker.match(10).value().victim == kHome);
}

TEST_CASE("a victim that refuses is left alone for a time, and its thief stays hungry") {
  Matchmaker matchmaker(2, 1);
  REQUIRE(matchmaker.match(0));
  matchmaker.noteServed(kHome, {}, 10, 100);
  CHECK(!matchmaker.match(50));
  CHECK(matchmaker.nextChance(50) == 110);
  CHECK(matchmaker.match(110).value().order.thief == 1);
}

TEST_CASE("a thief that finds enough work of its own is not left hungry by a refusal") {
  Matchmaker matchmaker(2, 1);
  REQUIRE(matchmaker.match(0));
  matchmaker.setHungry(1, false);
  matchmaker.noteServed(kHome, {}, 10, 100);
  CHECK(!matchmaker.match(110));
}

TEST_CASE("ranks that lack a large part of the program are taken on one by one") {
  Matchmaker matchmaker(4, 1);
  REQUIRE(matchmaker.match(0));
  matchmaker.noteServed(kHome, {1, 0, 0}, 10, 100);
  matchmaker.noteLongSupply(1, 10, 1000);
  CHECK(!matchmaker.match(20));
  CHECK(matchmaker.nextChance(20) == 1010);
  CHECK(matchmaker.match(1010).value().order.thief == 2);
  matchmaker.noteServed(kHome, {1, 0, 0}, 1020, 100);
  CHECK(!matchmaker.match(1020));
  matchmaker.noteFinished(3);
  CHECK(matchmaker.match(1020).value().order.thief == 3);
}

TEST_CASE("a thief that is hungry again before its victim has reported is not forgotten") {
  Matchmaker matchmaker(2, 1);
  REQUIRE(matchmaker.match(0));
  matchmaker.setHungry(1, true);
  matchmaker.noteServed(kHome, {1, 0, 0}, 10, 100);
  CHECK(matchmaker.match(10).value().order.thief == 1);
}

}  // namespace orrery::cluster
