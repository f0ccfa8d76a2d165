// A pre-forking server: engines go on working in the parent and in every child.
#include <doctest/doctest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <optional>
#include <semaphore>
#include <thread>

#include "tests/support/child.hpp"
#include "tests/support/paths.hpp"
#include "tests/unit/support/hosts.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kServed = R"(
  :- parallel between/3.
  add_two(N, S0, S) :- N > 0 -> M is N - 1, S1 is S0 + 2, add_two(M, S1, S) ; S = S0.
  add_nine(N, S0, S) :- N > 0 -> M is N - 1, S1 is S0 + 9, add_nine(M, S1, S) ; S = S0.
  burn(N) :- N > 0 -> M is N - 1, burn(M) ; true.
  slowly(Last, N) :- between(1, Last, N), burn(2000).
  total(X) :- findall(N, slowly(100, N), Ns), sum_list(Ns, X).
  % Ends only if a second thread takes part.
  with_workers(X) :- between(1, inf, _), off_main_thread, !, total(X).
)";

Engine warmEngine() {
  Engine engine({.workers = 4, .grain = 0});
  engine.consultText(kServed);
  const auto offMainThread = [] { return ::gettid() != ::getpid(); };
  engine.define("off_main_thread", offMainThread, {.purity = Purity::Pure});
  REQUIRE(resultOf(engine, "with_workers(X)") == "5050");
  return engine;
}

std::string nextValues(Answers& answers, int count) {
  std::string values;
  while (count-- > 0) values += (*answers.next())["N"].toString() + ' ';
  return values;
}

}  // namespace

TEST_CASE("parent and child each run their own native code") {
  Engine engine({.workers = 1});
  engine.consultText(kServed);
  engine.once("burn(100000)");
  std::array<int, 2> turn{};
  REQUIRE(::pipe(turn.data()) == 0);
  const Child child([&] {
    char byte = 0;
    return ::read(turn[0], &byte, 1) == 1 ? resultOf(engine, "add_nine(1000000, 0, X)") : "";
  });
  CHECK(resultOf(engine, "add_two(1000000, 0, X)") == "2000000");
  REQUIRE(::write(turn[1], "!", 1) == 1);
  CHECK(child.result() == "9000000");
  CHECK(resultOf(engine, "add_two(1000000, 0, X)") == "2000000");
}

TEST_CASE("code that a child has freed is not written over") {
  Engine engine({.workers = 1, .nativeCode = NativeCode::Always, .alwaysCollect = true});
  const auto valueAfterLoading = [&](int step) {
    engine.consultText("step(A, B) :- B is A + " + std::to_string(step) + ".", "step");
    return resultOf(engine, "step(0, X)");
  };
  REQUIRE(valueAfterLoading(1) == "1");
  CHECK(inChild([&] {
          for (int step = 2; step < 9; ++step) valueAfterLoading(step);
          return valueAfterLoading(9);
        }) == "9");
  CHECK(resultOf(engine, "step(0, X)") == "1");
}

TEST_CASE("children and grandchildren get workers of their own, in every engine") {
  std::array engines{warmEngine(), warmEngine()};
  const auto serve = [&] {
    return resultOf(engines[0], "with_workers(X)") + ' ' + resultOf(engines[1], "with_workers(X)");
  };
  // Each fork comes straight after a search, while the workers are still clearing up.
  for (int round = 0; round < 10; ++round) {
    const Child child([&] {
      const std::string own = serve();
      return own + ", " + inChild(serve);
    });
    CHECK(serve() == "5050 5050");
    CHECK(child.result() == "5050 5050, 5050 5050");
  }
}

TEST_CASE("a child can destroy an engine that it has not used") {
  std::optional<Engine> engine = warmEngine();
  CHECK(inChild([&] {
          engine.reset();
          return "gone";
        }) == "gone");
}

TEST_CASE("an open query goes on in both processes") {
  Engine engine = warmEngine();
  for (int round = 0; round < 10; ++round) {
    Answers answers = engine.query("slowly(inf, N)");
    REQUIRE(nextValues(answers, 3) == "1 2 3 ");
    const auto goOn = [&] {
      std::string values = nextValues(answers, 4);
      return values + resultOf(engine, "with_workers(X)");
    };
    const Child child(goOn);
    CHECK(goOn() == "4 5 6 7 5050");
    CHECK(child.result() == "4 5 6 7 5050");
  }
}

TEST_CASE("a host predicate can fork while other workers run ahead") {
  Engine engine = warmEngine();
  engine.define("serve",
                [&] { return inChild([&] { return resultOf(engine, "with_workers(X)"); }); });
  CHECK(resultOf(engine, "findall(T, (slowly(30, N), N mod 10 =:= 0, serve(T)), X)") ==
        "['5050','5050','5050']");
}

TEST_CASE("and its query goes on in both processes") {
  CHECK(inChild([] {
          Engine engine = warmEngine();
          pid_t child = -1;
          engine.define("fork", [&] { child = ::fork(); });
          const bool right = resultOf(engine,
                                      "findall(N, (slowly(40, N), (N =:= 20 -> fork ; true)), Ns), "
                                      "numlist(1, 40, Ns), with_workers(X)") == "5050";
          if (child == 0) ::_exit(right ? 0 : 1);
          int status = -1;
          ::waitpid(child, &status, 0);
          return right && status == 0 ? "both" : "";
        }) == "both");
}

TEST_CASE("text in a buffer is written once") {
  const ScratchFolder folder;
  const std::string path = folder.path() + "/log";
  Engine engine;
  engine.once("open(Path, append, _, [alias(log)]), write(log, before)", {{"Path", path}});
  CHECK(inChild([&] { return resultOf(engine, "X = -child, write(log, X), close(log)"); }) ==
        "-child");
  engine.once("write(log, -parent), close(log)");
  CHECK(readFile(path) == "before-child-parent");
}

TEST_CASE("each process has its own place in a file that it reads") {
  const ScratchFolder folder;
  Engine engine;
  engine.once("open(Path, read, _, [alias(in)])", {{"Path", folder.write("data", "first.\n")}});
  CHECK(inChild([&] { return resultOf(engine, "read(in, X)"); }) == "first");
  CHECK(resultOf(engine, "read(in, X)") == "first");
}

TEST_CASE(
    "an engine that another thread is using is refused in the child, and goes on in the parent") {
  std::optional<Engine> engine = warmEngine();
  std::binary_semaphore entered(0);
  std::binary_semaphore forked(0);
  engine->define("pause", [&] {
    entered.release();
    forked.acquire();
  });
  std::optional<Answers> open = engine->query("slowly(inf, _)");
  std::string total;
  std::thread user(
      [&] { total = resultOf(*engine, "slowly(inf, N), N = 20, !, pause, total(X)"); });
  entered.acquire();
  CHECK(inChild([&]() -> std::string {
          try {
            return resultOf(*engine, "X = used");
          } catch (const std::logic_error&) {
            open.reset();
            engine.reset();
            return "refused";
          }
        }) == "refused");
  forked.release();
  user.join();
  CHECK(total == "5050");
}

}  // namespace orrery::test
