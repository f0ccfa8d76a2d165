// Part of `scripts/bench sweep`: its runs at their full size, but fewer grains and one seed.
#include <doctest/doctest.h>

#include "tests/cli/support/gains.hpp"
#include "tests/cli/support/lab_support.hpp"
#include "tests/support/paths.hpp"

namespace orrery::test {
namespace {

struct LeastGains {
  double on8;
  double on64;
};

void checkShape(const std::string& shape, int grain, LeastGains least,
                int inferences = 10'000'000) {
  INFO(shape, " with ", grain, " inferences a leaf");
  const GainsByWorkers gains = simulatedGains(
      {sourcePath("programs/benchmarks/sweep/shapes.pl"), "-g", "main", "--simulate", "2,4,8,16,64",
       "--seeds", "1", "--", shape, std::to_string(grain), std::to_string(inferences / grain)});
  CHECK(gains.at(8).speedup >= least.on8);
  CHECK(gains.at(64).speedup >= least.on64);
  checkThatMoreWorkersLoseATenthAtMost(gains);
}

}  // namespace

TEST_CASE("between/3 gains at any grain, alone or nested") {
  for (const char* shape : {"between", "nested"}) {
    checkShape(shape, 20, {6, 20});
    checkShape(shape, 300, {7, 30});
    checkShape(shape, 10'000, {7, 30});
  }
}

TEST_CASE("a long list gains") { checkShape("member", 300, {6, 15}); }

TEST_CASE("a table of facts gains") { checkShape("facts", 300, {6, 15}); }

TEST_CASE("leaves that make atoms gain") { checkShape("atoms", 300, {6, 15}); }

TEST_CASE("concurrent_maplist/3 gains") { checkShape("maplist", 300, {6, 15}); }

TEST_CASE("a search for a first solution gains") { checkShape("first", 1000, {6, 20}); }

TEST_CASE("a recursive generator gains, over integers or structures") {
  for (const char* shape : {"integers", "odometer"}) {
    checkShape(shape, 30, {4, 5});
    checkShape(shape, 100, {5.5, 12});
    checkShape(shape, 1000, {6.5, 25});
  }
}

TEST_CASE("a generator that recurs in its first clause gains") { checkShape("pile", 1000, {5, 8}); }

TEST_CASE("a fixed grain spaces the hand-overs of a search, and not only those of one task") {
  const auto onEight = [](const char* grain) {
    return simulatedGains({sourcePath("programs/benchmarks/sweep/shapes.pl"), "-g", "main",
                           "--simulate", "8", "--seeds", "1", "--grain", grain, "--", "integers",
                           "100", "100000"})
        .at(8);
  };
  const SimulatedGain coarse = onEight("20000");
  CHECK(coarse.handOvers < 1000);  // of 100,000 steps
  CHECK(coarse.speedup > 1.5);
  CHECK(onEight("18446744073709551615").handOvers == 0);
}

TEST_CASE("forty short searches in a row gain") {
  checkShape("searches", 300, {5, 7}, 40 * 300'000);
}

TEST_CASE("a search gains whether it reads tables or fills them" * doctest::skip(!hasTabling())) {
  for (const std::string name : {"reading_tables", "filling_tables"}) {
    INFO(name);
    const GainsByWorkers gains =
        simulatedGains({sourcePath("programs/benchmarks/tabling/searches/" + name + ".pl"), "-g",
                        "main", "--simulate", "8,64", "--seeds", "1"});
    CHECK(gains.at(8).speedup >= 6);
    CHECK(gains.at(64).speedup >= 30);
  }
}

TEST_CASE("labeling gains with no declaration" * doctest::skip(!hasConstraints())) {
  const auto gainsOf = [](const std::string& name, const std::string& goal) {
    return simulatedGains({sourcePath("programs/benchmarks/constraints/" + name + ".pl"), "-g",
                           goal, "--simulate", "8", "--seeds", "1"});
  };
  CHECK(gainsOf("queens", "answer(11, Count)").at(8).speedup >= 6.5);
  CHECK(gainsOf("golomb", "answer(9, Marks)").at(8).speedup >= 5);
}

TEST_CASE("garbage between searches is not copied, though all was alive before an earlier one") {
  const LabFolder folder(R"(
:- parallel between/3.
burn(N) :- ( N > 0 -> M is N - 1, burn(M) ; true ).
search :- forall(between(1, 40, _), burn(5000)).
rounds(0) :- !.
rounds(N) :- search, numlist(1, 2000, _), M is N - 1, rounds(M).
main :- search, numlist(1, 100, Alive), rounds(30), length(Alive, _).
)");
  const SimulatedGain gain = simulatedGains({folder.path() + "/program.pl", "-g", "main",
                                             "--simulate", "2", "--seeds", "1"})
                                 .at(2);
  CHECK(gain.handOvers >= 30);
  CHECK(gain.bytesCopied < 300'000);  // The garbage is over 900,000.
}

}  // namespace orrery::test
