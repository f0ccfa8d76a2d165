// Loops run in constant memory, and running out of anything is an error that can be handled.
#include <doctest/doctest.h>

#include <csignal>
#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kLoops = R"(
:- dynamic(note/1).

loop(0, _) :- !.
loop(N, Step) :- call(Step, N), M is N - 1, loop(M, Step).

garbage(N) :- length(List, 8), keep(f(N, List)).
guarded(N) :- catch(keep(N), _, true).
thrown(N) :- catch(throw(ball(N)), ball(_), true).
cleaned(N) :- setup_call_cleanup(true, keep(N), true).
stored(N) :- assertz(note(N)), retract(note(N)), !.
named(N) :- number_codes(N, Codes), atom_codes(Atom, [0'a|Codes]), keep(Atom).
collected(N) :- findall(X, member(X, [N, N]), _).
overwritten(N) :- nb_setval(latest, f(N)).

keep(_).
)";

constexpr std::string_view kExcesses = R"(
excess(power) :- X is 9 ^ 9 ^ 9, keep(X).
excess(list) :- length(List, 10000000000), keep(List).
excess(frames) :- deeper(_).
excess(heap) :- longer([]).
excess(choices) :- wider.
excess(answers) :- findall(f(X, X, X, X, X, X, X, X), between(1, inf, X), _).

deeper(N) :- deeper(M), N is M + 1.
longer(List) :- List = [] -> longer([x]) ; List = [X|_], longer([X|List]).
wider :- ( true ; true ), wider.
keep(_).

% The engine must be as good as new afterwards.
survive(Kind) :-
    catch(excess(Kind), error(resource_error(_), _), write(caught)),
    numlist(1, 100000, Numbers),
    sum_list(Numbers, Sum),
    write(-), write(Sum).
)";

void checkExcesses(std::vector<std::string> arguments, const RunOptions& options) {
  arguments.insert(arguments.end(), {"-g", ""});
  for (const std::string kind : {"power", "list", "frames", "heap", "choices", "answers"}) {
    arguments.back() = "survive(" + kind + ")";
    const RunResult result = runProgram(kExcesses, arguments, options);
    INFO(kind, ": ", result.err);
    CHECK(result.status == 0);
    CHECK(result.out == "caught-5000050000");
  }
}

}  // namespace

TEST_CASE("deterministic loops run in constant memory" * doctest::skip(kSanitized)) {
  // Three million rounds that each kept two cells would pass the bound.
  for (const std::string step :
       {"garbage", "guarded", "thrown", "cleaned", "stored", "named", "collected", "overwritten"}) {
    const RunResult result = runProgram(kLoops, {"-g", "loop(3000000, " + step + ")"});
    INFO(step, ": ", result.err);
    CHECK(result.status == 0);
    CHECK(result.peakKilobytes < 50 * 1024);
  }
}

TEST_CASE("asking for too much raises a resource error") {
  checkExcesses({"--memory-limit", "64M"}, {});
}

TEST_CASE("and so it does at the default limit, with little address space" *
          doctest::skip(kSanitized)) {
  checkExcesses({}, {.addressSpaceKilobytes = 4'000'000});
}

TEST_CASE("a full disk under standard output is an error, however little was written") {
  for (const std::string goal :
       {"write(hello)", "write(hello), halt", "forall(between(1, 1000000, N), (write(N), nl))"}) {
    const RunResult result = runOrrery({"-g", goal}, {.output = Output::FullDisk});
    INFO(goal, ": ", result.err);
    CHECK(result.status == 2);
    CHECK(!result.err.empty());
  }
}

TEST_CASE("a full disk under a file is an error that the program can catch") {
  const RunResult result =
      runOrrery({"-g",
                 "open('/dev/full', write, File),"
                 "catch((write(File, hello), close(File)), error(_, _), write(caught))"});
  INFO(result.err);
  CHECK(result.status == 0);
  CHECK(result.out == "caught");
}

TEST_CASE("a closed pipe ends an endless writer") {
  const RunResult result =
      runOrrery({"-g", "repeat, write(again), nl, fail"}, {.output = Output::ClosedPipe});
  INFO("status ", result.status, ": ", result.err);
  CHECK((result.status == 2 || result.status == 128 + SIGPIPE));
}

}  // namespace orrery::test
