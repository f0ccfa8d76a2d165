// Predicates written in C++ and in C.
#include <doctest/doctest.h>

#include <atomic>
#include <numeric>
#include <thread>

#include "api/orrery.h"
#include "api/orrery.hpp"

namespace orrery::test {
namespace {

constexpr HostOptions kPure{.purity = Purity::Pure};

struct Jammed : std::runtime_error {
  Jammed() : std::runtime_error("jammed") {}
};

struct OnThreeWorkers {
  Engine engine{{.workers = 3, .parallelism = Parallelism::All, .grain = 0}};

  std::string valueOfX(std::string_view goal) { return engine.once(goal).value()["X"].toString(); }

  // upto(+Last, -Number) counts from 1, and throws at 40 if Last is `jam`.
  void defineUpto(const HostOptions& options, const std::shared_ptr<int>& token = {}) {
    const auto start = [weak = std::weak_ptr(token)](const Call& first) -> Enumerator {
      const bool jams = first[0].is("jam");
      const int last = jams ? 99 : first[0].as<int>();
      return [jams, last, held = weak.lock(), number = 0](Call& call) mutable {
        if (++number > last) return Yield::NoMore;
        if (jams && number == 40) throw Jammed();
        call.bind(1, number);
        return number == last ? Yield::LastSolution : Yield::Solution;
      };
    };
    engine.defineEnumerator("upto", 2, start, options);
  }
};

}  // namespace

TEST_CASE_FIXTURE(OnThreeWorkers, "a function's result says what the predicate does") {
  engine.define("even", [](int number) { return number % 2 == 0; });
  engine.define("total",
                [](const std::vector<int>& all) { return std::reduce(all.begin(), all.end()); });
  engine.define("half", [](int number) {
    return number % 2 == 0 ? std::optional(number / 2) : std::nullopt;
  });
  CHECK(valueOfX("findall(N, (between(1, 5, N), even(N)), X)") == "[2,4]");
  CHECK(valueOfX("total([1, 2, 3], X), \\+ total([], 1)") == "6");
  CHECK(valueOfX("half(8, X), \\+ half(7, _)") == "4");
  CHECK(valueOfX("catch(half(a, _), X, true)") == "error(type_error(integer,a),'/'(half,2))");
}

TEST_CASE_FIXTURE(OnThreeWorkers, "a result may hold the arguments' variables") {
  engine.define("twice", [](const Term& term) { return Term::compound("two", {term, term}); });
  CHECK(valueOfX("freeze(_V, X = woken), twice(f(_V), two(f(1), f(_W))), _W == 1") == "woken");
}

TEST_CASE_FIXTURE(OnThreeWorkers, "definitions can be replaced, but not ISO's") {
  engine.consultText("ask(X) :- upto(2, X).");
  engine.define("upto", [](int) { return "first"; });
  CHECK(valueOfX("ask(X)") == "first");
  defineUpto({});
  CHECK(valueOfX("findall(N, ask(N), X)") == "[1,2]");
  engine.define("upto", [](int) { return "third"; });
  CHECK(valueOfX("findall(N, ask(N), X)") == "[third]");
  engine.define("upto", [](int) { return "apart"; }, {.module = "other"});
  CHECK(valueOfX("other:upto(2, X), ask(third)") == "apart");
  CHECK_THROWS_AS(engine.define("atom", [](int) {}), PrologException);
}

TEST_CASE_FIXTURE(OnThreeWorkers, "impure predicates run in order, on the caller's thread") {
  std::vector<int> seen;
  bool strayed = false;
  engine.define("note", [&, caller = std::this_thread::get_id()](int number) {
    strayed = strayed || std::this_thread::get_id() != caller;
    seen.push_back(number);
  });
  CHECK(engine.once("between(1, 999, N), \\+ (between(1, 500, _), fail), note(N), N = 200"));
  std::vector<int> expected(200);
  std::iota(expected.begin(), expected.end(), 1);
  CHECK(seen == expected);
  CHECK_FALSE(strayed);
}

TEST_CASE_FIXTURE(OnThreeWorkers, "pure predicates run on other workers too") {
  std::atomic<bool> strayed = false;
  const auto check = [&, caller = std::this_thread::get_id()] {
    if (std::this_thread::get_id() != caller) strayed = true;
    return strayed.load();
  };
  engine.define("strayed", check, kPure);
  CHECK(engine.once("between(1, inf, _), strayed"));
}

TEST_CASE("what follows a search goes back to the caller's thread") {
  Engine engine({.workers = 3, .grain = 0});
  const auto atHome = [caller = std::this_thread::get_id()] {
    return std::this_thread::get_id() == caller;
  };
  engine.define("at_home", atHome, kPure);
  engine.consultText(R"(
:- parallel between/3.
stray :- between(1, inf, _), \+ at_home, !.
come_home :- at_home -> true ; come_home.
)");
  for (int round = 0; round < 20; ++round) {
    CHECK(engine.once("stray, come_home"));
  }
}

TEST_CASE_FIXTURE(OnThreeWorkers, "host predicates can call back into Prolog") {
  engine.consultText("sum(0, 0) :- !.  sum(N, S) :- M is N - 1, host_sum(M, T), S is T + N.");
  const PreparedQuery sum = engine.prepare("sum(N, S)");
  const auto hostSum = [sum](int last) {
    // Careless code swallows everything, and must still get its turn.
    try {
      return sum.once({{"N", last}}).value()["S"].as<int>();
    } catch (...) {
      return -1000;
    }
  };
  for (const HostOptions& options : {HostOptions{}, kPure}) {
    engine.define("host_sum", hostSum, options);
    CHECK(valueOfX("aggregate_all(sum(S), (between(1, 30, N), sum(N, S)), X)") == "4960");
  }
}

TEST_CASE_FIXTURE(OnThreeWorkers, "endless recursion through the host is an error") {
  engine.define("again", [&] { return engine.once("again").has_value(); });
  CHECK(valueOfX("catch(again, error(resource_error(X), _), true)") == "nested_queries");
}

TEST_CASE_FIXTURE(OnThreeWorkers, "exceptions cross in both directions") {
  engine.define("jam", []() -> bool { throw Jammed(); });
  engine.define("raise", [](const Term& ball) -> bool { throw PrologException(ball); });
  engine.define("via_host", [&](const Term& goal) { engine.prepareTerm(goal).once(); });
  CHECK(valueOfX("catch(jam, error(X, _), true)") == "host_error(jammed)");
  CHECK(valueOfX("catch(raise(up(1)), up(X), true)") == "1");
  CHECK(valueOfX("catch(via_host(throw(deep)), X, true)") == "deep");
  CHECK_THROWS_AS(engine.once("via_host(via_host(jam))"), Jammed);
  CHECK_THROWS_AS(engine.once("catch(via_host(halt), _, true)"), Halted);

  engine.define("cancel", [&] { engine.cancel(); });
  CHECK_THROWS_AS(engine.once("catch(via_host((cancel, repeat, fail)), _, true), repeat, fail"),
                  Interrupted);
}

TEST_CASE_FIXTURE(OnThreeWorkers, "a query cannot step itself") {
  std::optional<Answers> answers;
  engine.define("meddle", [&] { answers->next(); });
  answers = engine.query("meddle");
  CHECK_THROWS_AS(answers->next(), std::logic_error);
}

TEST_CASE_FIXTURE(OnThreeWorkers, "enumerators backtrack, are cut, and are freed") {
  const auto token = std::make_shared<int>();
  for (const HostOptions& options : {HostOptions{}, kPure}) {
    defineUpto(options, token);
    CHECK(valueOfX("findall(A-B, (upto(2, A), upto(A, B)), _L), _L = [1-1, 2-1, X]") == "'-'(2,2)");
    CHECK(engine.once("findall(N, upto(1000, N), _L), numlist(1, 1000, _L)"));
    CHECK(valueOfX("upto(1000000000, X), X > 70, !") == "71");
    CHECK(engine.once("upto(5, 3), \\+ upto(5, 6), \\+ upto(0, _)"));
    CHECK(valueOfX("upto(jam, X), X = 39") == "39");
    CHECK_THROWS_AS(engine.once("upto(jam, 41)"), Jammed);
    CHECK(valueOfX("catch(upto(_, _), X, true)") == "error(instantiation_error,'/'(upto,2))");
    CHECK(token.use_count() == 1);

    Answers last = engine.query("upto(1, _)");
    CHECK(last.next() != nullptr);
    CHECK_FALSE(last.mayHaveMore());
  }
}

TEST_CASE("an enumerator keeps its arguments' variables across collections") {
  Engine engine({.alwaysCollect = true});
  engine.defineEnumerator("part", 2, [](const Call& first) {
    return [whole = first[0], index = 0U](Call& call) mutable {
      call.bind(1, whole[index]);
      return ++index == whole.arguments().size() ? Yield::LastSolution : Yield::Solution;
    };
  });
  CHECK(engine.once("part(f(A, B, C), P), numlist(1, 50, _), P == C, P \\== A, P \\== B"));
}

TEST_CASE("the C interface reports each way that a query can end") {
  std::string output;
  orrery_options options{};
  options.output = [](const char* bytes, size_t size, void* data) {
    static_cast<std::string*>(data)->append(bytes, size);
  };
  options.data = &output;
  orrery_engine* engine = orrery_engine_new(&options);
  const auto statusOf = [&](const char* goal) {
    orrery_query* query = nullptr;
    orrery_status status = orrery_query_new(engine, goal, &query);
    if (status != ORRERY_OK) return status;
    orrery_query_limit(query, 0, 100'000);
    status = orrery_query_next(query);
    orrery_query_free(query);
    return status;
  };
  CHECK(orrery_consult_text(engine, "greet :- write(hello).") == ORRERY_OK);
  CHECK(statusOf("greet") == ORRERY_OK);
  CHECK(output == "hello");
  CHECK(statusOf("fail") == ORRERY_NO_MORE);
  CHECK(statusOf("oops(") == ORRERY_EXCEPTION);
  CHECK(statusOf("throw(f([1, 2|t]))") == ORRERY_EXCEPTION);
  const orrery_term* list = orrery_term_part(orrery_error_ball(engine), 0);
  CHECK(orrery_term_size(list) == 2);
  CHECK(std::string(orrery_term_name(orrery_term_part(list, 2), nullptr)) == "t");
  CHECK(orrery_term_part(list, 3) == nullptr);
  CHECK(statusOf("repeat, fail") == ORRERY_INFERENCE_LIMIT);
  CHECK(statusOf("halt(4)") == ORRERY_HALTED);
  CHECK(orrery_halt_status(engine) == 4);
  CHECK(orrery_big_integer("x") == nullptr);
  orrery_engine_free(engine);
}

TEST_CASE("a C enumerator's state is released when it is cut, and a query can run again") {
  orrery_engine* engine = orrery_engine_new(nullptr);
  int released = 0;
  const auto forever = [](orrery_call* call, void* data) {
    orrery_call_set_state(call, data, [](void* state) { ++*static_cast<int*>(state); });
    orrery_term* step = orrery_integer(static_cast<int64_t>(orrery_call_step(call)));
    orrery_call_bind(call, 0, step);
    orrery_term_free(step);
    return ORRERY_SUCCEED_AND_RETRY;
  };
  orrery_define(engine, "forever", 1, ORRERY_NONDETERMINISTIC, forever, &released);
  orrery_query* query = nullptr;
  REQUIRE(orrery_query_new(engine, "forever(N), N > Least", &query) == ORRERY_OK);
  for (const int least : {1, 2}) {
    orrery_term* bound = orrery_integer(least);
    orrery_query_bind(query, "Least", bound);
    CHECK(orrery_query_next(query) == ORRERY_OK);
    CHECK(orrery_query_bind(query, "Least", bound) == ORRERY_MISUSE);
    orrery_term_free(bound);
    int64_t number = 0;
    CHECK(orrery_term_integer(orrery_answer_value(query, "N"), &number) == 1);
    CHECK(number == least + 1);
    orrery_query_reset(query);
    CHECK(released == least);
  }
  orrery_query_free(query);
  orrery_engine_free(engine);
}

TEST_CASE_FIXTURE(OnThreeWorkers,
                  "the exception that comes out is that of the first call to throw") {
  struct Rejected : std::runtime_error {
    explicit Rejected(int number) : std::runtime_error("rejected"), number(number) {}
    int number;
  };
  Engine simulated({.parallelism = Parallelism::All, .grain = 0, .simulatedWorkers = 8});
  for (Engine* each : {&engine, &simulated}) {
    each->define(
        "check",
        [](int number) {
          if (number >= 20) throw Rejected(number);
        },
        kPure);
    int rejected = 0;
    try {
      each->once("between(1, 99, N), catch(check(N), E, (numlist(1, 9999, _), throw(E))), fail");
    } catch (const Rejected& error) {
      rejected = error.number;
    }
    CHECK(rejected == 20);
  }
}

TEST_CASE("the checks of a program pass over its calls of host predicates") {
  std::string complaints;
  Engine engine({.errors = [&](std::string_view text) { complaints += text; }});
  engine.define("twice", [](int number) { return 2 * number; });
  engine.consultText(":- parallel digit/1. digit(1). digit(2). even(N) :- digit(D), twice(D, N).");
  CHECK(engine.once("check"));
  CHECK(complaints.empty());
}

}  // namespace orrery::test
