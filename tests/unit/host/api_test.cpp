// Engines and queries, through the public header.
#include <doctest/doctest.h>
#include <malloc.h>

#include <atomic>
#include <ranges>
#include <thread>

#include "api/orrery.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

static_assert(std::ranges::input_range<Answers>);

EngineOptions eagerlyParallel() {
  return {.workers = 3, .parallelism = Parallelism::All, .grain = 0};
}

Interrupted::Reason reasonFor(Engine& engine, std::string_view goal, const Limits& limits) {
  try {
    engine.once(goal, {}, limits);
  } catch (const Interrupted& stop) {
    return stop.reason();
  }
  throw std::logic_error("the query was not interrupted");
}

struct Footprint {
  long threads;
  long mappedKilobytes;
  long allocatedKilobytes;

  static Footprint now() {
    const std::string status = readFile("/proc/self/status");
    const auto field = [&](const std::string& name) {
      return std::stol(status.substr(status.find(name) + name.size()));
    };
    return {field("Threads:"), field("VmSize:"), static_cast<long>(mallinfo2().uordblks / 1024)};
  }
};

// The first rounds fill caches and start threads. Under a sanitizer, its own leak check judges.
void checkNoLeak(int rounds, const std::function<void()>& round) {
  for (int count = 0; count < 50; ++count) round();
  const Footprint before = Footprint::now();
  for (int count = 0; count < (kSanitized ? rounds / 20 : rounds); ++count) round();
  const Footprint after = Footprint::now();
  // A thread that has been joined may be listed a moment longer.
  CHECK(after.threads <= before.threads + 2);
  if (kSanitized) return;
  CHECK(after.allocatedKilobytes - before.allocatedKilobytes < 256);
  // The allocator may open arenas for threads, of 64 MB each.
  CHECK(after.mappedKilobytes - before.mappedKilobytes < 512 * 1024);
}

}  // namespace

TEST_CASE("answers come lazily and in order, on any number of workers") {
  for (const EngineOptions& options : {EngineOptions{.workers = 1}, eagerlyParallel()}) {
    Engine engine(options);
    std::vector<int> seen;
    for (const Answer& answer : engine.query("between(1, inf, N), N mod 3 =:= 0")) {
      seen.push_back(answer["N"].as<int>());
      if (seen.size() == 4) break;
    }
    CHECK(seen == std::vector{3, 6, 9, 12});
  }
}

TEST_CASE("an answer has the named variables that are no parameters") {
  Engine engine;
  const Answer answer = engine.once("B = 1, _C = 2, A = P", {{"P", Term::variable("B")}}).value();
  REQUIRE(answer.bindings().size() == 2);
  CHECK(answer.bindings()[0].name == "B");
  CHECK(answer["A"].isVariable());
  CHECK_THROWS_AS(answer["_C"], std::out_of_range);
  CHECK_THROWS_AS(engine.once("true", {{"X", 1}}), std::invalid_argument);
  CHECK_THROWS_AS(engine.once("X = 1", {{"X", 1}, {"X", 2}}), std::invalid_argument);
  CHECK_FALSE(engine.once("X = 1", {{"X", 2}}));
}

TEST_CASE("several queries can be open at once, and outlive their engine") {
  std::optional<Engine> engine(eagerlyParallel());
  Answers letters = engine->query("member(X, [a, b])");
  Answers numbers = engine->query("between(1, 3, X)");
  const PreparedQuery prepared = engine->prepare("true");
  CHECK((*letters.next())["X"].is("a"));
  CHECK((*numbers.next())["X"].as<int>() == 1);
  CHECK(letters.mayHaveMore());
  CHECK((*letters.next())["X"].is("b"));
  CHECK_FALSE(letters.mayHaveMore());
  CHECK(letters.next() == nullptr);
  engine.reset();
  CHECK((*numbers.next())["X"].as<int>() == 2);
  letters = std::move(numbers);
  letters = Engine().query("fail");
  CHECK_THROWS_AS(prepared.once(), std::logic_error);
}

TEST_CASE("leaving a query runs its cleanup handlers") {
  Engine engine;
  CHECK(engine.once("setup_call_cleanup(true, member(_, [1, 2]), assertz(cleaned))"));
  CHECK(engine.once("cleaned"));
}

TEST_CASE("kept terms and open queries survive collection") {
  Engine engine({.alwaysCollect = true});
  Answers open = engine.query("atom_concat(rare, bird, _A), member(N, [1, 2]), X = f(_A, N)");
  const Term kept = (*open.next())["X"];
  CHECK(engine.once("forall(between(1, 300, N), atom_number(_, N))"));
  CHECK(kept.toString() == "f(rarebird,1)");
  CHECK((*open.next())["X"].toString() == "f(rarebird,2)");
}

TEST_CASE("errors reach the host, and the engine carries on") {
  std::string errors;
  Engine engine({.errors = [&](std::string_view text) { errors += text; }});
  CHECK_THROWS_WITH_AS(engine.once("X is 1 / 0"), doctest::Contains("division by zero"),
                       PrologException);
  CHECK_THROWS_WITH_AS(engine.query("foo("), doctest::Contains("syntax error"), PrologException);
  CHECK_THROWS_AS(engine.consultFile("no such file"), PrologException);
  CHECK_THROWS_WITH_AS(engine.consultText("a. b(. c. d(.", "rules"), "2 errors while loading rules",
                       LoadFailure);
  CHECK(contains(errors, "rules:1:"));
  CHECK_THROWS_WITH_AS(engine.once("halt(3)"), doctest::Contains("status 3"), Halted);
  CHECK(engine.once("a, c"));
}

TEST_CASE("a text replaces only the text of the same name") {
  Engine engine;
  engine.consultText("p(1).", "rules");
  engine.consultText("q.");
  engine.consultText("r.");
  engine.consultText("p(2).", "rules");
  CHECK(engine.once("q, r, findall(X, p(X), [2])"));
}

TEST_CASE("the standard streams can be replaced") {
  std::string output;
  std::string_view input = "hello(world). ";
  EngineOptions options = eagerlyParallel();
  options.output = [&](std::string_view text) { output += text; };
  options.input = [&](std::span<char> buffer) {
    const std::size_t count = input.copy(buffer.data(), 1);
    input.remove_prefix(count);
    return count;
  };
  CHECK(Engine(options).once("read(hello(X)), write(X), forall(between(1, 9, N), write(N))"));
  CHECK(output == "world123456789");
}

TEST_CASE("limits stop a query whatever it catches") {
  Engine engine(eagerlyParallel());
  const std::string_view endless = "repeat, catch((repeat, fail), _, fail)";
  CHECK(reasonFor(engine, endless, {.inferences = 10'000}) == Interrupted::Reason::InferenceLimit);
  CHECK(reasonFor(engine, endless, {.seconds = 0.02}) == Interrupted::Reason::TimeLimit);
  CHECK(reasonFor(engine, "setup_call_cleanup(true, (repeat, fail), (repeat, fail))",
                  {.seconds = 0.02}) == Interrupted::Reason::TimeLimit);
  CHECK(engine.once("true", {}, {.seconds = 1000, .inferences = 1000}));

  Engine small({.memoryLimit = 16 << 20});
  small.consultText("grow(X) :- grow(f(X)), grow(X).");
  CHECK(small.once("catch(grow(a), error(resource_error(_), _), true)"));
}

TEST_CASE("another thread can cancel") {
  Engine engine(eagerlyParallel());
  engine.cancel();
  std::atomic<bool> started = false;
  engine.define("started", [&] { started = true; });
  const std::jthread canceller([&] {
    while (!started) std::this_thread::yield();
    engine.cancel();
  });
  CHECK(reasonFor(engine, "started, repeat, fail", {}) == Interrupted::Reason::Cancelled);
  CHECK(engine.once("between(1, 1000, 1000)"));
}

TEST_CASE("an option denies files, the shell and the environment") {
  const ScratchFolder folder;
  const std::string file = folder.write("secret.pl", "secret.");
  Engine engine({.systemAccess = false});
  for (const char* goal : {"open(F, read, _)", "open(F, write, _)", "consult(F)", "see(F)",
                           "delete_file(F)", "shell(true)", "getenv('HOME', _)"}) {
    INFO(goal);
    CHECK(
        engine.once("F = File, term_to_atom(Goal, Text), ignore(arg(1, Goal, F)), "
                    "catch((Goal, fail), error(permission_error(_, _, _), _), true)",
                    {{"File", file}, {"Text", goal}}));
  }
  engine.consultText("p(X) :- append(X, _, [a]).");
  CHECK(engine.once("p([a])"));
}

TEST_CASE("engines on different threads share nothing") {
  std::vector<int> results(4);
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (int index = 0; index < 4; ++index) {
      threads.emplace_back([&results, index] {
        Engine engine({.workers = 2});
        engine.once("forall(between(1, N, I), assertz(fact(I)))", {{"N", 100 * (index + 1)}});
        results[index] = engine.once("aggregate_all(count, fact(_), N)").value()["N"].as<int>();
      });
    }
  }
  CHECK(results == std::vector{100, 200, 300, 400});
}

TEST_CASE("the library installs no signal handler") {
  const auto handlers = [] {
    const std::string status = readFile("/proc/self/status");
    // The C library keeps the signals from 32 up for its threads.
    return std::stoul(status.substr(status.find("SigCgt:") + 7), nullptr, 16) & 0x7FFFFFFFU;
  };
  const auto before = handlers();
  Engine engine(eagerlyParallel());
  engine.once("catch(call_with_time_limit(0.01, (repeat, fail)), _, true)");
  CHECK(handlers() == before);
}

TEST_CASE("a thousand engines leak nothing") {
  checkNoLeak(1000, [] {
    Engine engine({.workers = 2, .parallelism = Parallelism::All, .grain = 0});
    engine.define("square", [](int number) { return number * number; });
    REQUIRE(engine.once("assertz(p(3)), p(X), between(1, 50, Y), Y > 40, square(X, 9)"));
  });
}

TEST_CASE("ten thousand abandoned queries leak nothing") {
  Engine engine(eagerlyParallel());
  const PreparedQuery endless = engine.prepare("between(1, inf, N), N > 20, length(L, 5)");
  checkNoLeak(10'000, [&] {
    Answers answers = endless.query();
    REQUIRE(answers.next() != nullptr);
  });
}

}  // namespace orrery::test
