// The top level on a pipe, and the tracer with nobody to press keys.
#include <doctest/doctest.h>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

RunResult piped(std::string queries) { return runOrrery({}, {.input = std::move(queries)}); }

// The names of variables differ from run to run.
std::string withPlainVariables(const std::string& text) {
  std::string plain;
  for (const char character : text) {
    const bool isDigit = character >= '0' && character <= '9';
    if (!isDigit || !plain.ends_with('_')) plain += character;
  }
  return plain;
}

std::string traceOf(std::string_view program, const std::string& goal) {
  return withPlainVariables(runProgram(program, {"-g", goal}).err);
}

}  // namespace

TEST_CASE("a pipe gets every answer, and no prompt or colour") {
  const RunResult result = piped("member(X, [a, b]).\n;\nfail. true ; true.\nwrite(x), X\n= 1.");
  CHECK(result.out == "X = a ;\nX = b.\nfalse.\ntrue.\nx\nX = 1.\n");
  CHECK(result.err == "");
  CHECK(result.status == 0);
}

TEST_CASE("endless answers on a pipe end with a notice") {
  const RunResult result = piped("between(1, inf, X).\nY = next.\n");
  CHECK(result.out.ends_with("X = 1000 ;\n... .\nY = next.\n"));
  CHECK(contains(result.err, "1000 answers"));
}

TEST_CASE("queries go on after an error, which decides the status") {
  const RunResult result = piped("foo(.\nX is a + 1.\nthrow(up).\nX = 1.\nunfinished('");
  CHECK(result.out == "X = 1.\n");
  CHECK(result.err.starts_with("syntax error: "));
  CHECK(contains(result.err, "error: a/0 is not an arithmetic function"));
  CHECK(contains(result.err, "uncaught exception: up"));
  CHECK(result.status == 2);
}

TEST_CASE("a clause or `exit.` typed as a query gets advice") {
  CHECK(contains(piped("p :- q.").err, "[user]"));
  CHECK(contains(piped("exit.").err, "halt."));
}

TEST_CASE("the program and the top level share standard input") {
  CHECK(piped("read(X).\nhello.\nget_char(C).\nz\nY = 2.\n").out == "X = hello.\nC = z.\nY = 2.\n");
  CHECK(piped("[user].\np(1).\nend_of_file.\np(X).\n").out == "true.\nX = 1.\n");
}

TEST_CASE("operators and the number of workers change between queries") {
  CHECK(piped("op(700, xfx, likes).\nX = (a likes b).\n").out == "true.\nX = (a likes b).\n");
  CHECK(piped("set_prolog_flag(workers, 3).\ncurrent_prolog_flag(workers, N).\n").out ==
        "true.\nN = 3.\n");
}

TEST_CASE("watching for goals that wait takes bounded memory") {
  const std::string_view program = R"(
    times(0, _) :- !.
    times(N, Goal) :- call(Goal), M is N - 1, times(M, Goal).
    woken :- freeze(X, true), X = 1.
    left :- freeze(_, true).
    stream(N) :- freeze(List, true), produce(N, List).
    produce(0, []) :- !.
    produce(N, [N|List]) :- M is N - 1, produce(M, List).
    crowd :- length(Xs, 17000), maplist([X]>>freeze(X, true), Xs), maplist(=(1), Xs).
  )";
  const RunResult result = runProgram(
      program, {"--memory-limit", "16M"},
      {.input = "times(500000, woken).\nstream(3000000).\ntimes(500000, left).\ncrowd.\n"});
  CHECK(result.out.starts_with("true.\ntrue.\nfreeze(_, true),\n"));
  CHECK(result.out.ends_with("freeze(_, true),\n... (and at least 15,800 more).\ntrue.\n"));
  CHECK(contains(result.err, "too many or too large to watch"));
  CHECK(result.status == 0);
}

TEST_CASE("goals that nothing can wake are let go before memory runs out") {
  const std::string_view program = R"(
    heavy(0) :- !.
    heavy(N) :- numlist(1, 1000, Load), freeze(_, Load = []), M is N - 1, heavy(M).
  )";
  const RunResult result =
      runProgram(program, {"--memory-limit", "16M"},
                 {.input = "set_prolog_flag(answer_size, 3).\nheavy(5000), writeln(done).\n"});
  CHECK(result.out.starts_with("true.\ndone\n"));
  CHECK(contains(result.out, "(and at least "));
  CHECK(result.status == 0);
}

TEST_CASE("the tracer shows the four ports") {
  CHECK(traceOf("p(X) :- q(X), X > 1.  q(1).  q(2).", "trace, p(_)") ==
        "   Call: (1) p(_)\n   Call: (2) q(_)\n   Exit: (2) q(1)\n   Call: (2) 1>1\n"
        "   Fail: (2) 1>1\n   Redo: (2) q(1)\n   Exit: (2) q(2)\n   Call: (2) 2>1\n"
        "   Exit: (2) 2>1\n   Exit: (1) p(2)\n");
}

TEST_CASE("the tracer follows goals into builtins, and exceptions out of them") {
  const std::string trace =
      traceOf("q(1).  r :- throw(up).", "trace, maplist(q, [_]), catch(r, up, true)");
  CHECK(contains(trace, "   Exit: (2) q(1)\n   Exit: (1) maplist(q, [1])\n"));
  CHECK(contains(trace, "   Exception: (2) r raised up\n   Exit: (1) catch(r, up, true)\n"));
}

TEST_CASE("trace/0 and notrace/0 work inside a clause") {
  const std::string_view program = "p :- a, trace, b, notrace, a.  a.  b.";
  CHECK(traceOf(program, "debug, p") == "   Call: (2) b\n   Exit: (2) b\n");
  CHECK(contains(traceOf(program, "p"), "debug"));
}

TEST_CASE("the tracer does not show the inside of a continuation") {
  const std::string ports = traceOf("p :- reset(shift(a), _, Rest), Rest.", "trace, p");
  CHECK(contains(ports, "Exit: (2) reset(shift(a), a, call_continuation(...))\n"));
  CHECK(contains(ports, "Call: (2) call_continuation(...)\n"));
}

TEST_CASE("a spy point can be set by a directive") {
  CHECK(traceOf("p :- a, b.  a.  b.  :- spy(b/0).", "p") == " * Call: (2) b\n * Exit: (2) b\n");
}

TEST_CASE("help shows examples, errors and tables, once for all arities") {
  const std::string call = piped("help(call).").out;
  CHECK(contains(call, "    ?- call(append([a]), [b], List).\n    List = [a, b].\n"));
  CHECK(contains(call, "    - call(_, 1) raises instantiation_error"));
  CHECK(call.find("?- Goal") == call.rfind("?- Goal"));
  CHECK(contains(piped("help(format/2).").out, "\n    ~N|          Ends a column"));
  CHECK_FALSE(contains(piped("help(append/1).").out, "?- "));
}

TEST_CASE("a predicate of another dialect has help, but is not suggested") {
  CHECK(contains(piped("help(prompt1).").out, "[swi_dialect_only]"));
  CHECK(piped("prompt1(a).").err == "error: unknown predicate prompt1/1\n");
}

TEST_CASE("help and apropos find builtins and libraries") {
  CHECK(piped("help(atom_length/2).").out.starts_with("atom_length("));
  CHECK(contains(piped("help(append).").out, "[lists]"));
  CHECK(piped("help(\"append\").").out == piped("help(append).").out);
  CHECK(contains(piped("help(lists).").out, "nth1/3"));
  CHECK(contains(piped("apropos('SPY').").out, "nospy/1"));
  CHECK(contains(piped("assertz(mine(1)). help(mine).").out, "your program"));
  const std::string subjects = piped("help(qqq).").out;
  CHECK(contains(subjects, "The subjects are:\naggregate "));
  CHECK(contains(subjects, " arithmetic "));
}

}  // namespace orrery::test
