// What only the executable shows of loading: scripts, --keep, make/0, and the text of reports.
#include <doctest/doctest.h>

#include <string>

#include "tests/support/process.hpp"

namespace orrery::test {

TEST_CASE("a script's main goal gets the arguments, and its outcome is the exit status") {
  const std::string header = "#!/usr/bin/env orrery\n:- initialization(main, main).\n";
  const RunResult echoed = runProgram(header + "main(Words) :- writeq(Words).", {"--", "a", "b c"});
  CHECK(echoed.out == "[a,'b c']");
  CHECK(echoed.status == 0);
  CHECK(runProgram(header + "main :- fail.", {}).status == 1);
  CHECK(runProgram(header + "main :- throw(ball).", {}).status == 2);
  CHECK(runProgram(header + "main :- halt(7).", {}).status == 7);
  CHECK(runProgram(header + "main.\nfaulty(.", {}).status == 2);
}

TEST_CASE("--keep prefers the library's definition to the file's") {
  const std::string program = "last(_, mine).\nmain :- last([a, b], X), write(X).";
  CHECK(runProgram(program, {"-g", "main"}).out == "mine");
  CHECK(runProgram(program, {"--keep", "last/2", "-g", "main"}).out == "b");
}

TEST_CASE("make/0 loads what has changed, and nothing else") {
  const RunResult result = runProgram(R"(
save(File, Term) :- open(File, write, Out), portray_clause(Out, Term), close(Out).
% A file's time may be as coarse as a second.
change(File, Term) :- time_file(File, Old), repeat, save(File, Term), \+ time_file(File, Old), !.
main :-
    save('steady.pl', (:- write(steady))), save('part.pl', part(1)),
    save('whole.pl', (:- include(part))), save('plain.pl', plain(1)),
    consult([steady, whole, plain]),
    change('part.pl', part(2)), change('plain.pl', plain(2)),
    make, make,
    forall(( part(X) ; plain(X) ), write(X)).
)",
                                      {"-g", "main"});
  CHECK(result.out == "steady22");
  CHECK(result.err == "% reloaded whole.pl\n% reloaded plain.pl\n");
}

TEST_CASE("reports name the file, the line and the caller, and warnings do not fail the run") {
  const RunResult warned = runProgram("a(X).\nb.\na(1).\n:- fail.\n", {"-g", "true"});
  CHECK(warned.status == 0);
  CHECK(warned.err ==
        "program.pl:1: warning: singleton variable X\n"
        "program.pl:3: warning: the clauses of a/1 are not together; if that is meant, declare it "
        "discontiguous\n"
        "program.pl:4: warning: goal failed: fail\n");

  const RunResult failed =
      runProgram("parent(a).\nrun :- parnet(_), nl.\n:- initialization(run).\n", {"-g", "true"});
  CHECK(failed.status == 2);
  CHECK(failed.err ==
        "program.pl:3: error: unknown predicate parnet/1, called from run/0\n"
        "    Did you mean parent/1?\n"
        "    program.pl:2: in run/0, at parnet(_)\n");
}

TEST_CASE("declaring a library's generator parallel shares its alternatives") {
  const auto handsOver = [](const std::string& declaration, const std::string& generator) {
    const RunResult result = runProgram(
        declaration + "\nmain :- numlist(1, 6, L), forall(" + generator + ", numlist(1, 2000, _)).",
        {"--simulate", "2", "--grain", "0", "--stats", "-g", "main"});
    REQUIRE(result.status == 0);
    REQUIRE(contains(result.err, "hand-overs: "));
    return !contains(result.err, "hand-overs: 0\n");
  };
  CHECK(!handsOver("", "member(_, L)"));
  CHECK(handsOver(":- parallel member/2.", "member(_, L)"));
  CHECK(handsOver(":- parallel lists:member/2.", "member(_, L)"));
  CHECK(handsOver(":- parallel select/3.", "select(_, L, _)"));
  CHECK(handsOver(":- parallel nth1/3.", "nth1(_, L, _)"));
  CHECK(handsOver(":- parallel nth0/3.", "nth0(_, L, _)"));
  CHECK(handsOver(":- parallel nth0/4.", "nth0(_, L, _, _)"));
  CHECK(handsOver(":- parallel permutation/2.", "(L = [A, B, C|_], permutation([A, B, C], _))"));
}

}  // namespace orrery::test
