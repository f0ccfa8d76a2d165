// What the top level, the tracer, the profiler and the lab say of tables.
#include <doctest/doctest.h>

#include "tests/cli/support/lab_support.hpp"
#include "tests/cli/support/terminal.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kTabled = R"(
:- table path/2, liar/0, stuck/1.
:- dynamic is_stuck/0.
edge(a, b).  edge(b, a).
path(From, To) :- path(From, Via), edge(Via, To).
path(From, To) :- edge(From, To).
liar :- tnot(liar).
is_stuck.
stuck(1).
stuck(2) :- ( is_stuck -> writeln(going), repeat, fail ; true ).
)";

}  // namespace

TEST_SUITE("tables" * doctest::skip(!hasTabling())) {
  TEST_CASE("the top level tells an undefined answer from a true one") {
    const RunResult result = runProgram(kTabled, {}, {.input = "liar.\npath(a, a).\n"});
    CHECK(result.out == "undefined.\ntrue.\n");
  }

  TEST_CASE("Ctrl-C leaves no half-filled table") {
    const ScratchFolder folder;
    Terminal terminal{folder, {"-w", "2", folder.write("tabled.pl", kTabled)}};
    terminal.enter("stuck(X).");
    terminal.expect("going\n");
    terminal.type("\x03");
    terminal.expect("Stopped.");
    terminal.enter("retractall(is_stuck), findall(X, stuck(X), All).");
    CHECK(contains(terminal.expect("]."), "All = [1, 2"));
  }

  TEST_CASE("the tracer says which calls fill, wait for and read a table") {
    const RunResult result =
        runProgram(kTabled, {"-g", "leash(-all), trace, path(a, a), path(a, a), notrace"});
    for (const char* line :
         {"Call: (1) path(a, a)   % fills a table", "Call: (3) path(a, _2)   % waits for its table",
          "Fail: (3) path(a, _2)   % for now", "Exit: (3) edge(a, b)",
          "Call: (1) path(a, a)   % reads its table"}) {
      INFO(line);
      CHECK(contains(result.out + result.err, line));
    }
  }

  TEST_CASE("the profiler counts the calls that filled a table") {
    const RunResult result = runProgram(kTabled, {"-g", "profile((path(a, _), path(a, _)))"});
    CHECK(contains(result.out + result.err, "path/2 is tabled: 1 of its 3 calls filled a table."));
  }

  TEST_CASE("the lab fills the tables afresh in each call that it times") {
    const RunResult result =
        LabFolder(kTabled).run({"-g", "forall(path(_, _), true)", "-w", "1", "--runs", "2"});
    CHECK(result.status == 0);
    CHECK(contains(result.out, "Tables: 1 filled by each call, with 4 answers."));
  }
}

}  // namespace orrery::test
