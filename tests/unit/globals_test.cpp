// What nb_setarg/3 does to a global variable in one query, the other queries see.
#include <doctest/doctest.h>

#include "api/orrery.hpp"

namespace orrery::test {
namespace {

struct WithCounter {
  WithCounter() {
    engine.consultText(
        "bump :- nb_getval(k, C), arg(1, C, N), M is N + 1, nb_setarg(1, C, M)."
        " :- nb_setval(k, c(0, _)).",
        "counter");
  }
  int count() { return engine.once("nb_getval(k, c(N, _))").value()["N"].as<int>(); }

  Engine engine{{.parallelism = Parallelism::All, .grain = 0, .simulatedWorkers = 3}};
};

}  // namespace

TEST_CASE_FIXTURE(WithCounter, "a change outlives its query, however that ends") {
  CHECK(engine.once("bump"));
  CHECK(!engine.once("between(1, 10, _), bump, fail"));
  CHECK_THROWS_AS(engine.once("bump, throw(ball)"), PrologException);
  CHECK(count() == 12);
}

TEST_CASE_FIXTURE(WithCounter, "a binding does not") {
  CHECK(engine.once("bump, nb_getval(k, C), C = c(_, bound), setarg(1, C, 50)"));
  CHECK(engine.once("nb_getval(k, c(1, X)), var(X)"));
}

TEST_CASE_FIXTURE(WithCounter, "queries that take turns count together") {
  Answers first = engine.query("repeat, bump");
  Answers second = engine.query("repeat, bump, bump");
  for (int turn = 1; turn <= 3; ++turn) {
    REQUIRE(first.next() != nullptr);
    REQUIRE(second.next() != nullptr);
    CHECK(count() == 3 * turn);
  }
}

TEST_CASE_FIXTURE(WithCounter, "and so do queries inside one another") {
  engine.define("bump_inside", 0,
                [this](Call& /*call*/) { return engine.once("bump").has_value(); });
  CHECK(engine.once("forall(between(1, 3, _), (bump, bump_inside)), nb_getval(k, c(6, _))"));
}

}  // namespace orrery::test
