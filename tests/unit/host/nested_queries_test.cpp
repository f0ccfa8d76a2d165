// Queries that host predicates run, and the engine that they run them in.
#include <doctest/doctest.h>
#include <pthread.h>

#include "api/engine_body.hpp"
#include "api/open_query.hpp"

namespace orrery::test {
namespace {

void onSmallStack(std::function<void()> action) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
  constexpr std::size_t kBytes = 256 << 10;
#else
  constexpr std::size_t kBytes = 64 << 10;
#endif
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, std::max<std::size_t>(kBytes, PTHREAD_STACK_MIN));
  const auto run = [](void* data) -> void* {
    CHECK_NOTHROW((*static_cast<std::function<void()>*>(data))());
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(::pthread_create(&thread, &attributes, run, &action) == 0);
  ::pthread_join(thread, nullptr);
  ::pthread_attr_destroy(&attributes);
}

/// Calls a function below a frame of a megabyte.
[[gnu::noinline]] bool belowLargeFrame(const std::function<bool()>& function) {
  volatile char frame[1 << 20];
  for (std::size_t index = sizeof frame; index > 0; index -= 4096) frame[index - 1] = 0;
  return function() && frame[sizeof frame - 1] == 0;
}

}  // namespace

TEST_CASE("queries nest to the limit on a thread with a small stack") {
  onSmallStack([] {
    Engine engine({.workers = 2});
    int depth = 0;
    engine.define("again", 0, [&](Call& call) {
      ++depth;
      return call.engine().once("again").has_value();
    });
    engine.defineGenerator("more", 0,
                           [&](Yielder& yield) {
                             ++depth;
                             for ([[maybe_unused]] const Answer& answer : engine.query("more"))
                               yield();
                           },
                           {.stackBytes = 64 << 10});
    for (const char* goal : {"again", "more"}) {
      depth = 0;
      CHECK(engine.once("catch(G, error(resource_error(nested_queries), _), true)", {{"G", goal}}));
      CHECK(depth == 200);
    }
  });
}

TEST_CASE("so do Prolog's own engines") {
  onSmallStack([] {
    Engine engine({.workers = 1});
    engine.consultText("inner :- engine_create(x, inner, E), engine_next(E, _).");
    CHECK(engine.once("catch(inner, error(resource_error(nested_engines), _), true)"));
  });
}

TEST_CASE("the host predicates of a nested query have megabytes of stack at every level") {
  onSmallStack([] {
    Engine engine({.workers = 1});
    const auto descend = [&](int level) {
      return level == 0 || engine.once("greedy(L)", {{"L", level - 1}}).has_value();
    };
    engine.define("modest", descend);
    engine.define("greedy",
                  [&](int level) { return belowLargeFrame([&] { return descend(level); }); });
    CHECK(engine.once("modest(30)"));
  });
}

TEST_CASE("a call knows its engine") {
  const auto ask = [](Call& call) {
    call.bind(0, call.engine().once("name(N)").value()["N"]);
    return true;
  };
  for (const Purity purity : {Purity::Impure, Purity::Pure}) {
    for (const char* name : {"first", "second"}) {
      Engine engine({.workers = 3, .parallelism = Parallelism::All, .grain = 0});
      engine.addFacts("name", {{name}});
      engine.define("ask", 1, ask, {.purity = purity});
      CHECK(engine.once("forall(between(1, 50, _), ask(Name))", {{"Name", name}}));
    }
  }
  CHECK_THROWS_AS(Call({}).engine(), std::logic_error);
}

TEST_CASE("an engine runs the enumerators that it inherits, after their own engine has gone") {
  const auto define = [](api::EngineBody& body, const char* name) {
    const auto start = [name](const Call&) {
      return [name](Call& call) {
        call.bind(0, name);
        return Yield::LastSolution;
      };
    };
    body.withContext([&](Context& context) {
      body.hosts.defineEnumerator(context, {name, 1, {}}, start);
    });
  };
  api::HostPredicates::Definitions definitions;
  std::shared_ptr<api::EngineBody> body;
  for (const char* name : {"first", "second", "third"}) {
    body = std::make_shared<api::EngineBody>(EngineOptions{.workers = 1});
    body->hosts.inherit(definitions);
    define(*body, name);
    definitions = body->hosts.share();
  }
  int index = 0;
  for (const char* name : {"first", "second", "third"}) {
    const Term goal = Term::compound("$host_enumerate", {index++, Term::compound(name, {name})});
    CHECK(api::OpenQuery(body, goal, {}, {}).next() != nullptr);
  }
}

TEST_CASE("a time limit also ends the queries that are nested in it") {
  Engine engine;
  engine.define("nested", [&](const Term& goal) {
    return engine.once("G", {{"G", goal}}).has_value();
  });
  engine.define("swallowed", [&] {
    CHECK_THROWS_AS(engine.once("repeat, fail", {}, {.seconds = 1e6}), Interrupted);
  });
  for (const char* goal : {"nested(nested((repeat, fail)))", "nested(sleep(1.0e6))", "swallowed"}) {
    CHECK_THROWS_AS(engine.once(goal, {}, {.seconds = 0.05}), Interrupted);
    CHECK(engine.once(std::string("catch((call_with_time_limit(0.05, ") + goal +
                      "), fail), time_limit_exceeded, true)"));
  }
  CHECK(engine.once("nested(true)", {}, {.seconds = 1e6}));
}

}  // namespace orrery::test
