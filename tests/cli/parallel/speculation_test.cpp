// Work that a sequential run never reaches leaves no trace, and every worker can be stopped.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kSpeculation = R"(
:- dynamic(trace_left/0).
:- parallel branch/2, between/3.

% The first branch is slow, so that other workers run far into the second before it commits.
branch(_, left) :- dawdle.
branch(Mischief, right) :- mischief(Mischief).

count_down(N) :- N > 0 -> M is N - 1, count_down(M) ; true.

mischief(loops) :- spin.
mischief(backtracks) :- repeat, fail.
mischief(throws) :- throw(unreached).
mischief(errs) :- no_such_predicate.
mischief(prints) :- write(unreached), nl, mischief(prints).
mischief(asserts) :- assertz(trace_left).
mischief(sets) :- nb_setval(mark, touched).
mischief(halts) :- halt(7).
mischief(fills_heap) :- hoard([x]).
mischief(fills_stack) :- descend(_).

spin :- spin.
hoard([X|Xs]) :- hoard([X, X|Xs]).
descend(N) :- descend(M), N is M + 1.

commit(Mischief) :-
    nb_setval(mark, untouched),
    once(branch(Mischief, Side)),
    findall(found, trace_left, Traces),
    nb_getval(mark, Mark),
    numlist(1, 200000, Roomy),
    length(Roomy, _),
    write([Side, Traces, Mark]).

endless :- between(1, 8, _), spin.
)";

const std::vector<std::vector<std::string>> kSchedules{
    {"-w", "2"}, {"-w", "4"}, {"--simulate", "4", "--seed", "1"}};

RunResult runSpeculation(std::vector<std::string> schedule, const std::string& goal,
                         const RunOptions& options = {}) {
  schedule.insert(schedule.end(), {"--grain", "0", "--memory-limit", "32M", "--stats", "-g", goal});
  const std::string dawdle =
      kSanitized ? "dawdle :- count_down(50000)." : "dawdle :- count_down(2000000).";
  return runProgram(dawdle + std::string(kSpeculation), schedule, options);
}

}  // namespace

TEST_CASE("a branch that is cut away changes nothing") {
  for (const std::string mischief : {"loops", "backtracks", "throws", "errs", "prints", "asserts",
                                     "sets", "halts", "fills_heap", "fills_stack"}) {
    for (const auto& schedule : kSchedules) {
      const RunResult result = runSpeculation(schedule, "commit(" + mischief + ")");
      INFO(mischief, " with ", schedule[0], " ", schedule[1], ": ", result.err);
      CHECK(result.status == 0);
      CHECK(result.out == "[left,[],untouched]");
      // Only the simulator is sure to have started the branch.
      if (schedule[0] == "--simulate") {
        CHECK(contains(result.err, "hand-overs: "));
        CHECK(!contains(result.err, "hand-overs: 0\n"));
      }
    }
  }
}

TEST_CASE("a race ends wherever it is, though other branches never do") {
  const std::string program = R"(
    :- parallel member/2.
    count_down(N) :- N > 0 -> M is N - 1, count_down(M) ; true.
    spin :- spin.
    race(N, X) :- first_solution(X, [spin, (count_down(10000), X = N)], []).
    in_a_loop(Xs) :- numlist(1, 12, Ns), concurrent_maplist(race, Ns, Xs).
    in_a_race(X) :- first_solution(X, [spin, race(5, X)], []).
    before_others(X) :-
        numlist(1, 10, Ns), member(N, Ns), count_down(20000), ( N =:= 1 -> race(7, X) ; spin ), !.
  )";
  for (const std::vector<std::string>& schedule : std::vector<std::vector<std::string>>{
           {"-w", "4"}, {"--simulate", "3"}, {"--simulate", "8"}, {"--simulate", "64"}}) {
    std::vector<std::string> words = schedule;
    words.insert(words.end(), {"-g", "in_a_loop(A), in_a_race(B), before_others(C), write(A-B-C)"});
    const RunResult result = runProgram(program, words);
    INFO(schedule[0], " ", schedule[1], ": ", result.err);
    CHECK(result.out == "[1,2,3,4,5,6,7,8,9,10,11,12]-5-7");
  }
}

TEST_CASE("a time limit stops every worker, and the program goes on") {
  for (const auto& schedule : kSchedules) {
    const RunResult result = runSpeculation(
        schedule,
        "catch(call_with_time_limit(0.1, endless), time_limit_exceeded, write(stopped)),"
        "findall(N, between(1, 3, N), Ns), write(Ns)");
    INFO(schedule[0], " ", schedule[1], ": ", result.err);
    CHECK(result.status == 0);
    CHECK(result.out == "stopped[1,2,3]");
  }
}

TEST_CASE("Ctrl-C stops every worker") {
  for (const auto& schedule : kSchedules) {
    const RunResult result =
        runSpeculation(schedule, "between(1, 8, _), dawdle, write(started), flush_output, spin",
                       {.interruptAfter = "started"});
    INFO(schedule[0], " ", schedule[1], ", status ", result.status, ": ", result.err);
    CHECK(result.out == "started");
    CHECK((result.status == 2 || result.status == 130));
  }
}

}  // namespace orrery::test
