// Host predicates that yield from stacks of their own.
#include <doctest/doctest.h>

#include <atomic>
#include <cfenv>
#include <csignal>
#include <future>

#include "api/orrery.hpp"
#include "tests/support/child.hpp"

namespace orrery::test {
namespace {

constexpr Purity kPurities[] = {Purity::Impure, Purity::Pure};

struct OnLeaving {
  ~OnLeaving() { action(); }
  std::function<void()> action;
};

/// leaf(+Depth, -Leaf) walks a binary tree with a visitor, and counts the frames that are open.
struct Forest {
  explicit Forest(EngineOptions options = {}, Purity purity = Purity::Impure)
      : engine(std::move(options)) {
    const auto leaves = [this](Yielder& yield, int depth) {
      visit(depth, 1, [&](int leaf) { yield(leaf); });
    };
    engine.defineGenerator("leaf", 2, leaves, {.purity = purity});
  }

  void visit(int depth, int node, const std::function<void(int)>& visitor) {
    ++frames;
    const OnLeaving leaving{[this] { --frames; }};
    if (depth == 0) return visitor(node);
    visit(depth - 1, 2 * node, visitor);
    visit(depth - 1, 2 * node + 1, visitor);
  }

  std::string valueOfX(std::string_view goal) { return engine.once(goal).value()["X"].toString(); }

  std::atomic<int> frames = 0;
  Engine engine;
};

EngineOptions onFourThreads() {
  return {.workers = 4, .parallelism = Parallelism::All, .grain = 0};
}

int numberIn(Answers& answers) { return (*answers.next())["X"].as<int>(); }

int recurse(int depth) {
  volatile char frame[1024] = {};
  return depth == 0 ? 0 : recurse(depth - 1) + frame[0] + 1;
}

}  // namespace

TEST_CASE("a generator gives the same solutions on any number of workers") {
  constexpr std::string_view kGoal =
      "findall(A-B, (leaf(5, A), between(1, 3, D), leaf(D, B), (A + B) mod 3 =:= 0), X)";
  const std::string expected = Forest({.workers = 1}).valueOfX(kGoal);
  CHECK(expected.starts_with("['-'(32,4),'-'(32,7),'-'(32,10),'-'(32,13),'-'(33,3),"));
  for (const Purity purity : kPurities) {
    for (const unsigned simulated : {0, 8, 64}) {
      EngineOptions options = onFourThreads();
      options.simulatedWorkers = simulated;
      CHECK(Forest(options, purity).valueOfX(kGoal) == expected);
    }
  }
}

TEST_CASE("cut off at any solution, in any way, a generator is unwound") {
  for (const Purity purity : kPurities) {
    Forest forest({.workers = 1}, purity);
    Engine& engine = forest.engine;
    for (int last = 32; last < 64; ++last) {
      const Parameters at{{"Last", last}};
      CHECK(engine.once("leaf(5, Last)", at));
      CHECK(engine.once("leaf(5, Last), !, leaf(1, 3), !", at));
      CHECK(engine.once("catch((leaf(5, Last), throw(up)), up, true)", at));
      CHECK_THROWS_AS(engine.once("leaf(5, Last), halt", at), Halted);
      CHECK_THROWS_AS(engine.once("leaf(5, Last), repeat, fail", at, {.inferences = 5000}),
                      Interrupted);
      CHECK(forest.frames == 0);
    }
  }
}

TEST_CASE("a generator that was run ahead is unwound too") {
  Forest forest(onFourThreads(), Purity::Pure);
  CHECK(forest.valueOfX("between(1, inf, X), leaf(6, L), X + L > 200, !") == "74");
  forest.engine = Engine();
  CHECK(forest.frames == 0);
}

TEST_CASE("a generator that a Prolog engine holds outlives the query, but not the Engine") {
  Forest forest;
  forest.engine.once("engine_create(L, leaf(3, L), _, [alias(leaves)]), engine_next(leaves, 8)");
  CHECK(forest.valueOfX("engine_next(leaves, X)") == "9");
  forest.engine = Engine();
  CHECK(forest.frames == 0);
}

TEST_CASE_FIXTURE(Forest, "a yield binds the last arguments, and bind any") {
  engine.defineGenerator("both", 3, [](auto& yield) {
    yield(1, "two", std::optional<int>());
    yield.bind(0, yield[2]);
    yield();
    yield("last");
  });
  CHECK(valueOfX("findall(f(A, B, C), both(A, B, C), X)") ==
        "[f(1,two,'@'(none)),f(_0,_1,_0),f(_2,_3,last)]");
  engine.defineGenerator("wide", 1, [](Yielder& yield) { yield(1, 2); });
  CHECK_THROWS_AS(engine.once("wide(_)"), std::out_of_range);
  CHECK_THROWS_AS(engine.defineGenerator("narrow", 0, [](Yielder&, int) {}), std::invalid_argument);
}

TEST_CASE_FIXTURE(Forest, "a generator's exceptions come after its solutions") {
  CHECK(valueOfX("catch(leaf(a, _), X, true)") == "error(type_error(integer,a),'/'(leaf,2))");
  const auto brittle = [](Yielder& yield) {
    yield(1);
    throw std::range_error("broken");
  };
  for (const Purity purity : kPurities) {
    engine.defineGenerator("brittle", 1, brittle, {.purity = purity});
    Answers answers = engine.query("brittle(X)");
    CHECK(numberIn(answers) == 1);
    CHECK_THROWS_AS(answers.next(), std::range_error);
  }
}

TEST_CASE("a generator may hold a query of its own open across a yield") {
  for (const Purity purity : kPurities) {
    Forest forest(onFourThreads());
    const auto doubled = [](Yielder& yield) {
      for (const Answer& answer : yield.engine().query("leaf(5, L)")) {
        yield(2 * answer["L"].as<int>());
      }
    };
    forest.engine.defineGenerator("doubled", 1, doubled, {.purity = purity});
    CHECK(forest.valueOfX("aggregate_all(sum(D), (between(1, 3, _), doubled(D)), X)") == "9120");
    CHECK(forest.valueOfX("doubled(X), X > 100") == "102");
    CHECK_THROWS_AS(forest.engine.once("doubled(_), halt"), Halted);
    CHECK(forest.frames == 0);
  }
}

TEST_CASE_FIXTURE(Forest, "a generator moves between threads with its query") {
  engine.defineGenerator("asked", 1, [](Yielder& yield) {
    for (const Answer& answer : yield.engine().query("leaf(3, L)")) yield(answer["L"]);
  });
  std::optional<Answers> answers = engine.query("asked(X)");
  for (int leaf = 8; leaf < 14; leaf += 2) {
    CHECK(std::async(std::launch::async, [&] { return numberIn(*answers); }).get() == leaf);
    CHECK(numberIn(*answers) == leaf + 1);
  }
  std::async(std::launch::async, [&] { answers.reset(); }).get();
  CHECK(frames == 0);
}

TEST_CASE_FIXTURE(Forest, "generators may yield inside handlers, and end in any order") {
  engine.defineGenerator("handling", 2, [](Yielder& yield, int number) {
    try {
      throw number;
    } catch (int) {
      yield(0);
      try {
        throw;
      } catch (int again) {
        yield(again);
      }
    }
  });
  Answers first = engine.query("handling(1, X)");
  Answers second = engine.query("handling(2, X)");
  first.next();
  second.next();
  CHECK_FALSE(std::current_exception());
  CHECK(numberIn(first) == 1);
  first.close();
  CHECK(numberIn(second) == 2);
}

TEST_CASE_FIXTURE(Forest, "a generator that swallows the unwinding gives no more solutions") {
  int swallowed = 0;
  engine.defineGenerator("careless", 1, [&](Yielder& yield) {
    for (int number = 0; number < 5; ++number) {
      try {
        yield(number);
      } catch (...) {
        ++swallowed;
      }
    }
    throw std::runtime_error("too late");
  });
  CHECK(valueOfX("findall(N, once(careless(N)), X)") == "[0]");
  CHECK(swallowed == 5);

  engine.defineGenerator("parting", 1, [](Yielder& yield) {
    const OnLeaving leaving{[&] { yield(2); }};
    yield(1);
  });
  CHECK(valueOfX("findall(N, once(parting(N)), X)") == "[1]");
}

TEST_CASE("a generator that will never be unwound is given up") {
  const auto stubborn = [](Yielder& yield) {
    while (true) {
      try {
        yield(1);
      } catch (...) {
      }
    }
  };
  CHECK(inChild([&] {
          Forest forest({.workers = 1});
          forest.engine.defineGenerator("stubborn", 1, stubborn);
          return forest.valueOfX("once(stubborn(D)), leaf(D, X)");
        }) == "2");
}

TEST_CASE_FIXTURE(Forest, "only the generator itself can yield") {
  Yielder* lent = nullptr;
  engine.define("meddle", [&] { (*lent)(1); });
  engine.defineGenerator("lending", 1, [&](Yielder& yield) {
    lent = &yield;
    CHECK_THROWS_AS(engine.once("meddle"), std::logic_error);
    CHECK_THROWS_AS(std::async(std::launch::async, [&] { yield(1); }).get(), std::logic_error);
    yield(2);
  });
  CHECK(valueOfX("lending(X)") == "2");
}

TEST_CASE_FIXTURE(Forest, "each step has the modes that the host has then") {
  engine.defineGenerator("rounding", 1, [](Yielder& yield) {
    while (true) yield(std::fegetround());
  });
  Answers answers = engine.query("rounding(X)");
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TONEAREST}) {
    std::fesetround(mode);
    CHECK(numberIn(answers) == mode);
    CHECK(std::fegetround() == mode);
  }
}

TEST_CASE("a generator's stack has the size that is asked for, and a guard") {
  const auto descend = [](std::size_t stackBytes, int depth) {
    Forest forest({.workers = 1});
    forest.engine.defineGenerator("deep", 1, [&](Yielder& yield) { yield(recurse(depth)); },
                                  {.stackBytes = stackBytes});
    return forest.valueOfX("catch(deep(X), error(X, _), true)");
  };
  CHECK(descend(kStackBytes, 4000) == "4000");
  CHECK(descend(64 << 20, 30'000) == "30000");
  CHECK(descend(~std::size_t{0}, 1) == "resource_error(memory)");
  CHECK(inChild([&] {
          std::signal(SIGSEGV, SIG_DFL);
          return descend(128 << 10, 200);
        }) == "signal " + std::to_string(SIGSEGV));
}

TEST_CASE_FIXTURE(Forest, "many generators can be half-way at once") {
  engine.consultText("nest(0) :- !.  nest(N) :- leaf(1, _), M is N - 1, nest(M).");
  Answers answers = engine.query("nest(200)");
  answers.next();
  CHECK(frames == 400);
  answers.close();
  CHECK(frames == 0);
}

// ThreadSanitizer takes a fiber for a thread, and stops tracking a child that had two.
#if !defined(__SANITIZE_THREAD__)
TEST_CASE("after a fork, each process has a generator of its own") {
  Forest forest({.workers = 1});
  Answers answers = forest.engine.query("leaf(2, X)");
  CHECK(numberIn(answers) == 4);
  CHECK(inChild([&] {
          return std::to_string(numberIn(answers)) + forest.valueOfX("leaf(3, X)");
        }) == "58");
  CHECK(numberIn(answers) == 5);
}
#endif

}  // namespace orrery::test
