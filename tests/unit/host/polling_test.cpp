// What a host needs to keep its own events and caches up to date: onPoll and syntaxVersion.
#include <doctest/doctest.h>

#include <thread>

#include "tests/unit/support/hosts.hpp"

namespace orrery::test {

TEST_CASE("the thread that asked polls while a query searches or waits, on any worker") {
  for (const EngineOptions& options :
       {EngineOptions{.workers = 1}, sharingEverything(), EngineOptions{.simulatedWorkers = 4}}) {
    Engine engine(options);
    int polls = 0;
    engine.onPoll([&, host = std::this_thread::get_id()] {
      CHECK(std::this_thread::get_id() == host);
      if (++polls >= 2) engine.cancel();
    });
    for (const char* goal :
         {"repeat, fail", "sleep(100000)", "between(1, inf, N), N > 99, sleep(100000)"}) {
      polls = 0;
      CHECK(resultOf(engine, goal) == "the query was cancelled");
    }
    engine.onPoll(nullptr);
    CHECK(resultOf(engine, "sleep(0.06), X = 1") == "1");
  }
}

TEST_CASE("a host predicate that asks whether to stop is not polled from inside") {
  Engine engine;
  bool isInside = false;
  engine.onPoll([&] { CHECK_FALSE(isInside); });
  engine.define("ask", [&] {
    isInside = true;
    std::this_thread::sleep_for(std::chrono::milliseconds(60));
    engine.isStopping();
    isInside = false;
  });
  CHECK(engine.once("ask"));
}

TEST_CASE("the syntax version changes with what changes the reading of a text") {
  Engine engine;
  for (const char* goal : {"op(700, xfx, likes)", "set_prolog_flag(double_quotes, atom)",
                           "char_conversion(a, b)", "set_prolog_flag(char_conversion, on)"}) {
    const std::uint64_t before = engine.syntaxVersion();
    engine.once("X = 1");
    CHECK(engine.syntaxVersion() == before);
    engine.once(goal);
    CHECK(engine.syntaxVersion() != before);
  }
}

}  // namespace orrery::test
