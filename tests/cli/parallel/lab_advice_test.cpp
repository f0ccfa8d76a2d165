// `orrery lab --advise`. It uses the modelled clock, so none of this is timed.
#include "tests/cli/support/lab_support.hpp"

namespace orrery::test {
namespace {

Measurement adviceOn(const std::string& program, const std::string& goal) {
  return measure(program, {"--simulate", "1", "--span-workers", "1", "--advise", "-g", goal});
}

}  // namespace

TEST_CASE("the advice names the predicate that helps, or says why none will") {
  const Measurement search = adviceOn(kSearch, "search");
  CHECK(contains(search.result.out, "\n:- parallel job/1.\n"));
  CHECK(search.subject()["advice"]["speedup"].get<double>() > 5);

  const std::string squares = readFile(sourcePath("programs/benchmarks/support/magic_squares.pl"));
  const std::string declaration = ":- parallel select/3.";
  const Measurement magic =
      adviceOn(std::string(squares).erase(squares.find(declaration), declaration.size()),
               "numlist(1, 16, L), findall(S, (S = [[1,2|_]|_], phrase(magic(S), L)), _)");
  CHECK(magic.subject()["advice"]["declare"] == Json::array({"select/3"}));

  const Measurement reverse =
      adviceOn("nrev([], []).\nnrev([X|Xs], R) :- nrev(Xs, F), append(F, [X], R).\n",
               "numlist(1, 600, _L), nrev(_L, _)");
  CHECK(reverse.subject()["advice"]["declare"].empty());
  CHECK(contains(reverse.result.out, "no gain"));
  CHECK(contains(reverse.result.out, "deterministic"));

  CHECK(contains(adviceOn(kSearch, "once((job(_), spin(200000)))").result.out, "never reaches"));
  CHECK(contains(adviceOn(kSearch, "forall(job(N), (assertz(seen(N)), spin(50000)))").result.out,
                 "wait for their turn at assertz/1"));
}

TEST_CASE("the advice says when a declared predicate recurses into an undeclared one") {
  const Measurement lab = adviceOn(std::string(kSearch) + R"(
      :- parallel first/2.
      first(X, [X|_]).
      first(X, [_|Xs]) :- later(X, Xs).
      later(X, [X|_]).
      later(X, [_|Xs]) :- later(X, Xs).
  )",
                                   "numlist(1, 200, _L), forall(first(_, _L), spin(3000))");
  const Json& advice = lab.subject()["advice"];
  CHECK(advice["declare"] == Json::array({"later/2"}));
  const std::string remark = "first/2 is declared, but recurses into the undeclared later/2";
  CHECK(advice["explanation"][0].get<std::string>().starts_with(remark));
  CHECK(contains(lab.result.out, remark));
  CHECK(advice["speedup_interval"][0] > advice["present_speedup_interval"][1]);
}

TEST_CASE("what is declared already is never advised, however the seeds fall") {
  for (const char* seed : {"1", "2", "3", "4"}) {
    const Measurement lab =
        measure(kDeclaredSearch, {"--simulate", "1", "--span-workers", "1", "--advise", "--seed",
                                  seed, "-g", "spin(200000), forall(job(_), spin(10000))"});
    CHECK(lab.subject()["advice"]["tried"].empty());
    CHECK(contains(lab.result.out, "only the choices of job/1 hold work"));
    CHECK(contains(lab.result.out, "they have nothing to do"));
  }
}

TEST_CASE("the sequential path is blamed only where it is the limit") {
  const auto reasonFor = [](const std::string& goal) {
    return adviceOn(kSearch, goal).subject()["advice"]["reason"].get<std::string>();
  };
  CHECK(contains(reasonFor("spin(2000000), forall(job(_), spin(5000))"), "at most"));
  const Measurement dear = measure(kSearch, {"--simulate", "1", "--advise", "--cost",
                                             "hand_over=1e7", "-g", "forall(job(_), spin(20000))"});
  CHECK(dear.subject()["advice"]["declare"].empty());
  CHECK(contains(dear.result.out, "to pay for handing them over"));
  CHECK(contains(dear.result.out, "the speed-up with job/1 would be 6."));
}

TEST_CASE("a declaration that slows the goal down is pointed out") {
  // The search is over soon after its first dear hand-over.
  const Measurement lab =
      measure(kDeclaredSearch, {"--simulate", "1", "--advise", "--cost", "hand_over=1e6", "--grain",
                                "1000", "-g", "forall(job(_), spin(4000))"});
  CHECK(contains(lab.result.out, "One worker is faster"));
}

TEST_CASE("a goal that does not succeed gets no advice, and is told so") {
  CHECK(contains(adviceOn(kSearch, "fail").result.out, "Advice: none"));
}

}  // namespace orrery::test
