// An uncaught error leads to its fault, in the same words however the program was run.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

/// The lines under the message, which every way of running the goal must agree on.
std::string backtraceOf(std::string_view program, const std::string& goal,
                        std::vector<std::string> options = {}) {
  options.insert(options.end(), {"-g", goal});
  const auto errorsWith = [&](const std::string& native, std::vector<std::string> arguments) {
    arguments.insert(arguments.end(), options.begin(), options.end());
    const RunResult result = runProgram(program, arguments, {.environment = {native}});
    CHECK(result.status == 2);
    return result.err;
  };
  const std::string errors = errorsWith("ORRERY_NATIVE=off", {"-w", "1"});
  CHECK(errorsWith("ORRERY_NATIVE=on", {"-w", "1"}) == errors);
  CHECK(errorsWith("ORRERY_NATIVE=always", {"-w", "1"}) == errors);
  CHECK(errorsWith("ORRERY_NATIVE=on", {"-w", "4", "--grain", "0"}) == errors);
  CHECK(errorsWith("ORRERY_NATIVE=on", {"--simulate", "8", "--grain", "0"}) == errors);
  CHECK(errorsWith("ORRERY_NATIVE=on", {"--simulate", "64"}) == errors);
  return errors.substr(errors.find('\n') + 1);
}

}  // namespace

TEST_CASE("a backtrace names the line of each goal, and calls that left no frame") {
  CHECK(backtraceOf(R"(main :- report([]), nl.
report(Marks) :- write(mean), mean(Marks, _).
mean(Marks, Mean) :-
    sum_list(Marks, Sum),
    length(Marks, Count),
    Mean is Sum // Count.
)",
                    "main") == R"(    program.pl:6: in mean/2, at Mean is Sum//Count
    program.pl:2: in report/1, at mean(Marks, _)
    program.pl:1: in main/0, at report([])
)");
}

TEST_CASE("a backtrace is the same from hot code, on any worker") {
  CHECK(backtraceOf(R"(:- parallel pick/1.
pick(N) :- between(1, 4, A), between(1, 5000, B), N is A * 10000 + B.
pick(0).
main :-
    forall(pick(N), score(N, _)).
score(N, Score) :-
    share(N, Share),
    Score is Share + 1.
share(N, Share) :-
    Gap is 44000 - N,
    Share is 100 // Gap.
)",
                    "main", {"--parallel", "all"}) ==
        R"(    program.pl:11: in share/2, at Share is 100//Gap
    program.pl:7: in score/2, at share(N, Share)
    program.pl:5: in main/0, at score(N, _)
)");
}

TEST_CASE("the frames of a recursion are counted") {
  CHECK(backtraceOf(R"(total([], 0).
total([X|Xs], Sum) :-
    total(Xs, Rest),
    Sum is Rest + X.
)",
                    "numlist(1, 100000, L), append(L, [a], M), total(M, _)") ==
        R"(    program.pl:4: in total/2, at Sum is Rest+X
    program.pl:3: in total/2 (100,000 times), at total(Xs, Rest)
)");
}

TEST_CASE("a backtrace passes through libraries, handlers and other catchers") {
  CHECK(backtraceOf(R"(main :-
    catch(guarded, other, true),
    nl.
guarded :-
    setup_call_cleanup(true, sizes([a, _]), catch(throw(inner), _, true)),
    nl.
sizes(Words) :-
    maplist(size, Words, _),
    nl.
size(Word, Size) :- atom_length(Word, Size).
)",
                    "main") == R"(    program.pl:10: in size/2, at atom_length(Word, Size)
    program.pl:8: in sizes/1, at maplist(size, Words, _)
    program.pl:5: in guarded/0, at setup_call_cleanup(true, sizes([a, _]), catch(throw(inner), _, true))
    program.pl:2: in main/0, at catch(guarded, other, true)
)");
}

TEST_CASE("a ball that is thrown again keeps its first backtrace") {
  CHECK(backtraceOf(R"(main :- catch(risky, Ball, again(Ball)), nl.
risky :- throw(bad(1)), nl.
again(Ball) :- throw(Ball).
)",
                    "main") == R"(    program.pl:2: in risky/0, at throw(bad(1))
    ... and it was caught, and thrown again
    program.pl:3: in again/1, at throw(Ball)
    program.pl:1: in main/0, at catch(risky, Ball, again(Ball))
)");
}

TEST_CASE("a backtrace tells a woken goal from a called one") {
  const std::string lines = backtraceOf(R"(main :- freeze(X, half(X)), give(X), nl.
give(a).
half(X) :- _ is X / 2, nl.
)",
                                        "main");
  CHECK(
      lines.starts_with("    program.pl:3: in half/1, at _ is X/2\n"
                        "    ... which the binding of a variable woke\n"));
  CHECK(lines.ends_with("    program.pl:1: in main/0, at give(X)\n"));
}

TEST_CASE("an unknown predicate is placed at its call, in a grammar rule and a module") {
  CHECK(backtraceOf(R"(:- module(m, [parse/0]).
parse :- phrase(pair, [a, b]), nl.
pair -->
    [a],
    secnd,
    [].
)",
                    "parse")
            .starts_with("    program.pl:5: in m:pair/2, at secnd("));
}

TEST_CASE("a directive and a script's main goal have backtraces too") {
  const std::string fault = "fault :-\n    atom_length(_, _),\n    nl.\n";
  const std::string line = "\n    program.pl:2: in fault/0, at atom_length(_, _)\n";
  for (const std::string start :
       {":- fault.\n", ":- initialization(fault).\n", ":- initialization(fault, main).\n"}) {
    CHECK(runProgram(fault + start, {"-g", "true"}).err.ends_with(line));
  }
}

TEST_CASE("a query under the tracer has a backtrace too") {
  CHECK(backtraceOf(R"(main :- catch(size(_), _, true), sizes([a, _]).
sizes(Words) :-
    maplist(size, Words).
size(Word) :- atom_length(Word, _).
)",
                    "main", {"-g", "debug"}) ==
        R"(    program.pl:4: in size/1, at atom_length(Word, _)
    program.pl:3: in sizes/1, at maplist(size, Words)
    program.pl:1: in main/0, at sizes([a, _])
)");
}

TEST_CASE("a call that no => rule matches is placed at the predicate") {
  CHECK(backtraceOf("main :- sign(a), nl.\nsign(0) => true.\n", "main", {"--dialect", "swi"}) ==
        "    program.pl:2: in sign/1\n    program.pl:1: in main/0, at sign(a)\n");
}

TEST_CASE("a unit test that raises an error has a backtrace") {
  const RunResult result = runProgram(R"(size(Word) :- atom_length(Word, _), nl.
sizes :- size(_).
:- begin_tests(sizes).
test(unbound) :- sizes.
:- end_tests(sizes).
)",
                                      {"-g", "run_tests"});
  CHECK(contains(result.err, R"(
    program.pl:1: in size/1, at atom_length(Word, _)
    program.pl:2: in sizes/0, at size(_)
)"));
}

TEST_CASE("running out of memory blames recursion only if the calls are deep") {
  const auto errorsOf = [](const std::string& goal) {
    return runProgram(
               "depth(N) :- depth(M), N is M + 1.\nwide :- numlist(1, 90000000, L), L = [].\n",
               {"--memory-limit", "100M", "-g", goal})
        .err;
  };
  CHECK(contains(errorsOf("depth(_)"), "Does the recursion ever end?"));
  const std::string wide = errorsOf("wide");
  CHECK(contains(wide, "program.pl:2: in wide/0, at numlist("));
  CHECK(!contains(wide, "recursion"));
}

}  // namespace orrery::test
