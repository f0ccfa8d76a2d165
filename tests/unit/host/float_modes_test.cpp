// A host's floating-point modes change no result, and are in force in all of its own code.
#include <doctest/doctest.h>

#include <cfenv>
#include <thread>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include "tests/support/child.hpp"
#include "tests/unit/support/hosts.hpp"

namespace orrery::test {
namespace {

const std::vector<void (*)()> kOddModes {
  [] { std::fesetround(FE_UPWARD); }, [] { std::fesetround(FE_DOWNWARD); },
      [] { std::fesetround(FE_TOWARDZERO); },
      [] { ::feenableexcept(FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW); },
      [] { ::feenableexcept(FE_ALL_EXCEPT); },
#if defined(__x86_64__)
      // Flush-to-zero and denormals-are-zero, as -ffast-math sets them.
      [] { _mm_setcsr(_mm_getcsr() | 0x8040); },
#endif
};

std::string modesNow() {
  std::string modes = std::to_string(std::fegetround()) + '/' + std::to_string(::fegetexcept());
#if defined(__x86_64__)
  modes += '/' + std::to_string(_mm_getcsr() >> 6);
#endif
  return modes;
}

std::string floatResults() {
  Engine engine(sharingEverything());
  engine.consultText("sum(N, S0, S) :- N > 0 -> M is N - 1, T is S0 + 0.1, sum(M, T, S) ; S = S0.");
  std::string results;
  for (const char* goal : {"X is 1 / 3.0", "X is -1 / 3.0", "X is 1.0e-300 * 1.0e-10",
                           "X is 5.0e-324 * 2", "X is 1.0e308 * 10", "X is 1 / 0.0",
                           "X is sqrt(-1.0)", "X is exp(1)", "X is float(2^80 + 1)",
                           "atom_to_term('0.1', X, _)", "format(atom(X), '~2f ~3e', [0.125, 0.1])",
                           "findall(S, (between(1, 20, _), sum(5000, 0.0, S)), L), sort(L, X)"}) {
    results += resultOf(engine, goal, {}, {.seconds = 1e6}) + '\n';
  }
  static_cast<void>(engine.statistics());
  for (const char* digits : {"9007199254740993", "-1208925819614629174706177"}) {
    results += Term(Term::integer(digits).as<double>()).toString() + '\n';
  }
  return results + Term(5e-324).toString();
}

}  // namespace

TEST_CASE("results are the same under any floating-point modes") {
  const std::string expected = floatResults();
  CHECK(expected.starts_with("0.3333333333333333\n-0.3333333333333333\n1.0e-310\n1.0e-323\n"));
  for (const auto setModes : kOddModes) {
    CHECK(inChild([&] {
            setModes();
            return floatResults();
          }) == expected);
  }
}

TEST_CASE("all host code has the host's modes, on any worker") {
  for (const auto setModes : kOddModes) {
    CHECK(inChild([&] {
            std::string wanted = modesNow();
            std::string faults;
            const auto check = [&](const char* where) {
              if (modesNow() != wanted) faults += where;
            };
            EngineOptions options = sharingEverything();
            options.output = [&](std::string_view) { check("output "); };
            Engine engine(options);
            engine.define("impure", [&] { check("impure "); });
            const auto modesOnWorker = [host = std::this_thread::get_id()] {
              return std::this_thread::get_id() == host ? std::nullopt : std::optional(modesNow());
            };
            engine.define("on_worker", modesOnWorker, {.purity = Purity::Pure});
            // The second time, the workers' threads are older than the modes.
            for (int round = 0; round < 2; ++round) {
              const auto answer = engine.once("impure, nl, between(1, inf, _), on_worker(X)");
              if ((*answer)["X"].name() != wanted) faults += "pure ";
              resultOf(engine, "X is foo + 1");
              check("after ");
              setModes();
              wanted = modesNow();
            }
            return faults;
          }) == "");
  }
}

TEST_CASE("a host predicate that changes the modes changes only the host's") {
  CHECK(inChild([] {
          Engine engine;
          engine.define("round_up", [] { std::fesetround(FE_UPWARD); });
          const std::string third = resultOf(engine, "round_up, Three = 3.0, X is 1 / Three");
          return third + (std::fegetround() == FE_UPWARD ? " up" : " nearest");
        }) == "0.3333333333333333 up");
}

TEST_CASE("the host keeps its modes when an engine runs cleanup handlers as it goes") {
  const std::string result = inChild([] {
    std::string printed;
    std::optional<Engine> engine(EngineOptions{.output = [&](std::string_view text) {
      printed += std::string(text) + (std::fegetround() == FE_UPWARD ? " upward" : "");
    }});
    engine->once(
        "engine_create(x, setup_call_cleanup(true, repeat, (_N is 1 / 3.0, write(_N))), _E), "
        "engine_next(_E, _)");
    std::fesetround(FE_UPWARD);
    engine.reset();
    return printed + (std::fegetround() == FE_UPWARD ? ", and still" : "");
  });
  CHECK(result == "0.3333333333333333 upward, and still");
}

}  // namespace orrery::test
