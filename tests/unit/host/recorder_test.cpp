// The events that a host gets from a Recorder.
#include <doctest/doctest.h>

#include <algorithm>
#include <set>

#include "api/orrery_recorder.hpp"

namespace orrery::test {
namespace {

using Kind = RecordedEvent::Kind;

constexpr const char* kSharedSearch = "forall(member(_, [a, b, c, d, e, f]), numlist(1, 20000, _))";

Engine simulatedEngine() {
  Engine engine({.simulatedWorkers = 4});
  engine.consultText(":- parallel member/2.");
  return engine;
}

}  // namespace

TEST_CASE("a recording accounts for every hand-over, and for the end of every task but the last") {
  Engine engine = simulatedEngine();
  Recorder recorder(engine);
  REQUIRE(engine.once(kSharedSearch));
  const Recording recording = recorder.finish();
  const auto count = [&recording](Kind kind) -> std::uint64_t {
    return std::ranges::count(recording.events, kind, &RecordedEvent::kind);
  };
  CHECK(recording.complete);
  CHECK(count(Kind::HandedOver) > 0);
  CHECK(count(Kind::HandedOver) == engine.statistics().handOvers);
  CHECK(count(Kind::Merged) + count(Kind::Dropped) == count(Kind::HandedOver));
  CHECK(count(Kind::Resumed) == count(Kind::Left));

  std::set<std::string> shared;
  for (const RecordedEvent& event : recording.events) {
    if (event.kind == Kind::HandedOver) shared.insert(recording.sites.at(event.site).predicate);
  }
  CHECK(shared == std::set<std::string>{"member/2"});

  REQUIRE(engine.once(kSharedSearch));
  CHECK(recorder.finish().events.empty());
}

TEST_CASE("a recording that reaches its limit says so, and the query goes on") {
  Engine engine = simulatedEngine();
  Recorder recorder(engine, 3);
  CHECK(engine.once(kSharedSearch));
  const Recording recording = recorder.finish();
  CHECK(!recording.complete);
  CHECK(recording.events.size() == 3);
}

}  // namespace orrery::test
