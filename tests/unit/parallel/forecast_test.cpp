// The guess at how much of a search is done, read by a host predicate in the middle of it.
#include <doctest/doctest.h>

#include <optional>
#include <string_view>

#include "api/orrery.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kSearches = R"(
    :- parallel member/2.
    digit(D) :- member(D, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]).
    spend(0) :- !.
    spend(N) :- M is N - 1, spend(M).
    leaf(N, Probed) :- spend(20000), ( N =:= Probed -> probe ; true ).

    flat(Probed) :- forall(between(0, 999, N), leaf(N, Probed)).
    nested(Probed) :- forall(( digit(A), digit(B), digit(C) ), leaf(100 * A + 10 * B + C, Probed)).
    endless(Probed) :- between(0, inf, N), leaf(N, Probed), N =:= Probed.
    loop(N, Probed) :- once(( digit(D), leaf(N, Probed), D >= N mod 7 )),
                       ( N < Probed -> M is N + 1, loop(M, Probed) ; true ).
)";

std::optional<double> shareAtProbe(std::string_view goal, unsigned simulatedWorkers = 0) {
  Engine engine({.workers = 1, .simulatedWorkers = simulatedWorkers});
  std::optional<double> share;
  engine.define("probe", [&] { share = engine.statistics().shareDone; });
  engine.consultText(kSearches);
  REQUIRE(engine.once(goal));
  CHECK(!engine.statistics().shareDone);
  return share;
}

}  // namespace

TEST_CASE("an even search is as far as its leaves say") {
  CHECK(shareAtProbe("flat(250)").value_or(0) == doctest::Approx(0.25).epsilon(0.02));
  CHECK(shareAtProbe("flat(900)").value_or(0) == doctest::Approx(0.9).epsilon(0.02));
  CHECK(shareAtProbe("nested(355)").value_or(0) == doctest::Approx(0.355).epsilon(0.03));
  CHECK(shareAtProbe("nested(955)").value_or(0) == doctest::Approx(0.955).epsilon(0.03));
}

TEST_CASE("work that other workers have done ahead counts as done") {
  const double alone = shareAtProbe("nested(155)").value_or(1);
  for (const unsigned workers : {8U, 64U}) {
    CHECK(shareAtProbe("nested(155)", workers).value_or(0) > alone);
    CHECK(shareAtProbe("nested(555)", workers).value_or(0) > 0.5);
  }
}

TEST_CASE("there is no guess for an endless search, or for a loop") {
  CHECK(!shareAtProbe("endless(500)"));
  CHECK(!shareAtProbe("loop(0, 500)"));
}

}  // namespace orrery::test
