// Branches that use streams of their own, and the calls of library(thread), run side by side and
// discard nothing. The simulator makes the figures repeatable.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kIndependentWork = R"(
:- parallel job/1, part/1.

job(1). job(2). job(3). job(4). job(5). job(6). job(7). job(8).
part(1). part(2). part(3). part(4). part(5). part(6). part(7). part(8).

row(1). row(2). row(3). row(4). row(5). row(6). row(7). row(8).
upto(N, N).
upto(N, M) :- N < 8, Next is N + 1, upto(Next, M).

burn(N) :- N > 0 -> M is N - 1, burn(M) ; true.
work :- burn(100000).
work(X, Y) :- work, Y = f(X, _).
portray(secret) :- work, write(hidden).

% The program's own text serves as the file.
file(File) :- source_file(job(_), File).

branches(Goal) :- file(File), forall(job(_), call(Goal, File)).

terms(File) :- open(File, read, In), work, read(In, _), line_count(In, _), work, close(In).
characters(File) :-
    setup_call_cleanup(open(File, read, In),
                       ( peek_char(In, _), get_char(In, _), work, read_line_to_codes(In, _),
                         \+ at_end_of_stream(In), stream_property(In, position(Here)),
                         set_stream_position(In, Here) ),
                       close(In)).
whole(File) :- exists_file(File), read_file_to_terms(File, _, []), work.
grammar(File) :- phrase_from_file(anything, File), work.
anything --> [_], !, anything.
anything --> [].
edinburgh(File) :- seeing(Old), see(File), work, read(_), seen, see(Old), work.
text(_) :- open_string('a. b.', In), read(In, a), work, read(In, b), close(In).
capture(_) :- with_output_to(atom(ab), ( write(a), work, write(b) )).
directives(_) :- format(atom(hiddenx), '~p~@', [secret, ( work, write(x) )]).

inside_capture :- with_output_to(atom('12345678'), forall(part(Part), ( work, write(Part) ))).
inside_file :-
    file(File),
    setup_call_cleanup(open(File, read, In), ( forall(part(_), work), read(In, _) ), close(In)).
)";

double figureOf(const RunResult& result, const std::string& name) {
  const std::size_t place = result.err.find(name + ": ");
  REQUIRE(place != std::string::npos);
  return std::stod(result.err.substr(place + name.size() + 2));
}

RunResult runIndependent(const std::string& workers, const std::string& goal) {
  return runProgram(std::string(kIndependentWork), {"--simulate", workers, "--stats", "-g", goal});
}

void checkIndependent(const std::string& goal) {
  const RunResult alone = runIndependent("1", goal);
  const RunResult shared = runIndependent("8", goal);
  INFO(goal, ": ", shared.err);
  REQUIRE(shared.status == 0);
  CHECK(figureOf(shared, "hand-overs") >= 7);
  // A task that finds no alternative left has wasted the few calls that it took to look.
  CHECK(figureOf(shared, "wasted inferences") < 100);
  CHECK(figureOf(alone, "simulated seconds") > 4 * figureOf(shared, "simulated seconds"));
}

}  // namespace

TEST_CASE("branches read files and capture output side by side") {
  for (const std::string kind :
       {"terms", "characters", "whole", "grammar", "edinburgh", "text", "capture", "directives"}) {
    checkIndependent("branches(" + kind + ")");
  }
}

TEST_CASE("a search is shared while a stream is open") {
  checkIndependent("inside_capture");
  checkIndependent("inside_file");
}

TEST_CASE("the calls of library(thread) are shared with no declaration") {
  for (const std::string goal : {
           "numlist(1, 8, Xs), concurrent_maplist(work, Xs, _)",
           "numlist(1, 8, Xs), length(Ys, 8), concurrent_maplist([X, Y]>>work(X, Y), Xs, Ys)",
           "file(F), findall(F, row(_), Fs), concurrent_maplist(terms, Fs)",
           "findall(work(X, _), row(X), Goals), concurrent(8, Goals, [])",
           "concurrent_forall(between(1, 8, _), work)",
           "concurrent_forall(row(_), work)",
           "concurrent_forall(upto(1, _), work)",
           "findall(X, concurrent_and(member(X, [a, b, c, d, e, f, g, h]), work), _)",
       }) {
    checkIndependent(goal);
  }
}

TEST_CASE("first_solution/3 is not held up by a goal that never ends") {
  const RunResult result =
      runIndependent("8", "first_solution(X, [(repeat, fail), (work, X = b)], []), write(X)");
  CHECK(result.out == "b");
}

TEST_CASE("streams have the same numbers on any number of workers") {
  const std::string goal =
      "forall(job(_), (work, open_string(a, S), print(S), close(S),"
      " with_output_to(atom(A), (current_output(C), print(C))), write(A)))";
  const RunResult alone = runIndependent("1", goal);
  CHECK(contains(alone.out, "$stream"));
  CHECK(runIndependent("8", goal).out == alone.out);
}

}  // namespace orrery::test
