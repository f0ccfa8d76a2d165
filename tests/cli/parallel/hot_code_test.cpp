// Native code that is made while other workers run, and while the program changes.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

// Each round's add/3 turns hot shortly before it is replaced, and the old code is soon freed.
constexpr std::string_view kReloading = R"(
:- parallel between/3.

define(Step) :-
    open('step.pl', write, Out),
    portray_clause(Out, (add(N, Sum0, Sum) :-
        ( N > 0 -> M is N - 1, step(Sum0, Sum1), add(M, Sum1, Sum) ; Sum = Sum0 ))),
    portray_clause(Out, (step(Old, New) :- New is Old + Step)),
    close(Out),
    consult('step.pl').

rounds(0) :- !.
rounds(Step) :-
    define(Step),
    Count is 500 + 37 * Step,
    add(Count, 0, Sum),
    Sum =:= Count * Step,
    forall(between(1, 200, N), ( assertz(litter(N)), retract(litter(N)) )),
    Next is Step - 1,
    rounds(Next).

main :- rounds(150), statistics(native_predicates, Made), write(Made).
)";

// Two predicates turn hot at once, some time after a search has ended on another worker.
constexpr std::string_view kHotAfterSearch = R"(
:- parallel between/3.
spin(N) :- N > 0 -> M is N - 1, spin(M) ; true.
inner(N) :- N > 0 -> M is N - 1, inner(M) ; true.
outer(N) :- inner(N), write(done).
main(Delay) :- findall(X, ( between(1, 40, X), spin(2000) ), _), spin(Delay), outer(3000).
)";

// The commit cuts down to the level on which the next choice point is a shared one.
constexpr std::string_view kCommitThenChoose = R"(
:- parallel p/2.
p(In, In).
p(In, Out) :- two(_) -> ( In =:= 5, !, Out = In ; Out = 5 ) ; Out = In.
two(1).
two(2).
main :- findall(B, ( two(_), p(1, A), two(_), p(A, B) ), Bs), print(Bs).
)";

}  // namespace

TEST_CASE("steps are counted while a trace is made past a cut across the fence") {
  for (int seed = 1; seed <= 20; ++seed) {
    const RunResult result = runProgram(
        kCommitThenChoose,
        {"-g", "main", "--simulate", "16", "--grain", "0", "--seed", std::to_string(seed)},
        {.environment = {"ORRERY_NATIVE=always"}});
    CHECK(result.out == "[1,5,1,5,5,5,5,5,1,5,1,5,5,5,5,5]");
  }
}

TEST_CASE("code can be replaced and freed just as it turns hot") {
  const RunResult alone = runProgram(kReloading, {"-w", "1", "-g", "main"});
  REQUIRE(alone.status == 0);
  const std::vector<std::vector<std::string>> schedules{
      {"-w", "2"},
      {"-w", "8", "--grain", "1000"},
      {"--simulate", "8"},
      {"--simulate", "64", "--clock", "measured"}};
  for (std::vector<std::string> schedule : schedules) {
    schedule.insert(schedule.end(), {"-g", "main"});
    const RunResult result = runProgram(kReloading, schedule);
    INFO(schedule[0], " ", schedule[1], ": ", result.err);
    REQUIRE(result.status == 0);
    // When a real thread gets round to it is up to the system, and so is the measured clock.
    if (schedule[0] == "--simulate" && schedule[2] != "--clock") {
      CHECK(std::stoi(result.out) >= std::stoi(alone.out) / 2);
    }
  }
}

TEST_CASE("code can turn hot just as the task goes back to the host's thread") {
  // The delays lie around the time for which a task goes on alone before it returns.
  for (int delay = 14'000; delay <= 24'000; delay += 100) {
    const RunResult result = runProgram(kHotAfterSearch, {"--simulate", "8", "--grain", "100", "-g",
                                                          "main(" + std::to_string(delay) + ")"});
    INFO("after ", delay, " inferences: ", result.err);
    REQUIRE(result.out == "done");
  }
}

}  // namespace orrery::test
