// The fuel, the cleanup stack and the copy history, each apart from any machine.
#include <doctest/doctest.h>

#include "engine/machine/cleanup_stack.hpp"
#include "engine/machine/sharing/copy_history.hpp"
#include "engine/task/fuel.hpp"

namespace orrery {
namespace {

Choice choiceWith(Level previous, Offset heapTop, Offset trailTop = 0) {
  return {nullptr, previous, 0, nullptr, heapTop, trailTop};
}

}  // namespace

TEST_CASE("fuel counts every call, through alarms and quanta that are cut short") {
  Fuel fuel;
  fuel.refill(10);
  fuel.gauge -= 3;
  CHECK(fuel.setAlarm(true));
  CHECK_FALSE(fuel.setAlarm(true));
  CHECK(fuel.gauge < 0);
  --fuel.gauge;
  CHECK(fuel.calls() == 4);

  fuel.refill(10);
  CHECK(fuel.gauge < 0);
  CHECK(fuel.setAlarm(false));
  CHECK(fuel.gauge == 10);
  fuel.gauge -= 2;
  fuel.drain();
  CHECK(fuel.gauge == 0);
  CHECK(fuel.calls() == 6);
  CHECK(fuel.isConsistent());
  fuel.gauge = 5;
  CHECK_FALSE(fuel.isConsistent());
}

TEST_CASE("a cut keeps the cleanup handler that lies on its own level") {
  CleanupStack cleanups;
  CHECK_FALSE(cleanups.hasAbove(0));
  for (const Level level : {100, 200, 300}) cleanups.push(level);
  cleanups.dropAbove(200);
  CHECK(cleanups.top() == 200);
  CHECK(cleanups.hasAbove(199));
  cleanups.dropAbove(0);
  CHECK(cleanups.empty());
}

TEST_CASE("two machines share what neither has backtracked over since their last common copy") {
  CopyHistory giver;
  giver.add(1, choiceWith(100, 8'000, 80));
  CopyHistory taker = giver;
  giver.add(2, choiceWith(200, 16'000, 160));
  taker.add(3, choiceWith(200, 24'000, 240));
  CHECK(giver.sharedTop == 16'000);
  CHECK(giver.guard() == 200);
  CHECK(giver.latestInCommon(taker).heapTop == 8'000);

  taker.lowerTo(choiceWith(50, 4'000, 40));
  CHECK(taker.sharedTop == 4'000);
  CHECK(taker.guard() == 50);
  CHECK(giver.latestInCommon(taker).heapTop == 4'000);
  CHECK(giver.latestInCommon(taker).trailTop == 40);

  taker.clear();
  CHECK(taker.sharedTop == 0);
  CHECK(giver.latestInCommon(taker).heapTop == 0);
}

TEST_CASE("what is tenured is old to the collector, but shared with no other machine") {
  CopyHistory history;
  history.add(1, choiceWith(100, 8'000, 80));
  history.tenure(50'000, 500, 300);
  CHECK(history.oldTop == 50'000);
  CHECK(history.old().trailTop == 500);
  CHECK(history.sharedTop == 8'000);
  CHECK(history.guard() == 300);

  history.lowerTo(choiceWith(200, 20'000, 200));
  CHECK(history.oldTop == 20'000);
  CHECK(history.old().trailTop == 200);
  history.add(2, choiceWith(200, 30'000, 300));
  CHECK(history.oldTop == 30'000);
  CHECK(history.old().id == 2);
  history.clear();
  CHECK(history.oldTop == 0);
}

TEST_CASE("a copy history stays short and in order") {
  CopyHistory history;
  history.add(1, choiceWith(100, 8'000));
  history.add(2, choiceWith(100, 8'008));
  history.add(3, choiceWith(100, 4'000));
  CHECK(history.copies().size() == 1);
  for (BoundaryId id = 4; id < 200; ++id) history.add(id, choiceWith(100, id * 8'000));
  CHECK(history.copies().size() < 50);
  CHECK(history.copies().front().id == 1);
  CHECK(history.latest().id == 199);
  CHECK(history.isConsistent());
}

}  // namespace orrery
