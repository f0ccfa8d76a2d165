// Propagations that would take years, and constraints that are very long or deep.
#include <doctest/doctest.h>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kCreeping = R"(
:- use_module(library(clpfd)).
:- parallel between/3.
creep(Most) :- [X, Y] ins 0..Most, X #< Y, Y #< X.
creep :- creep(1000000000000000).
stopped(Goal) :- catch(call_with_time_limit(0.1, Goal), time_limit_exceeded, write(stopped)).
nested(0, X, X) :- !.
nested(N, X, abs(Inner) + 1) :- M is N - 1, nested(M, X, Inner).
)";

}  // namespace

TEST_SUITE("constraints" * doctest::skip(!hasConstraints())) {
  TEST_CASE("a time limit stops a propagation, whose trail stays short") {
    for (const std::string workers : {"1", "2"}) {
      const RunResult result = runProgram(
          kCreeping,
          {"-w", workers, "--memory-limit", "16M", "-g",
           "stopped(creep), stopped((between(1, 4, _), creep)), X in 1..2, X #> 1, write(X)"});
      INFO(result.err);
      CHECK(result.out == "stoppedstopped2");
    }
  }

  TEST_CASE("Ctrl-C stops a propagation") {
    const ScratchFolder folder;
    const RunResult result =
        runOrrery({folder.write("hogs.pl", kCreeping), "-g", "write(begun), flush_output, creep"},
                  {.interruptAfter = "begun"});
    CHECK(result.status == 130);
  }

  TEST_CASE("the memory limit stops a propagation, and leaves the variables as they were") {
    const RunResult result = runProgram(
        kCreeping, {"--memory-limit", "16M", "-g",
                    "Most is 10 ^ 30, [X, Y] ins 0..Most, X #< Y, "
                    "catch(Y #< X, error(resource_error(Cause), _), true), fd_inf(Y, Least), "
                    "write(Cause-Least)"});
    CHECK(result.out == "memory-1");
  }

  TEST_CASE("a propagation that a sequential run never reaches changes nothing") {
    const RunResult result = runProgram(
        kCreeping,
        {"-w", "2", "--grain", "0", "-g",
         "between(1, 2, N), ( N =:= 1 -> numlist(1, 300000, _), \\+ creep(300000) ; creep ),"
         " !, write(N)"});
    CHECK(result.out == "1");
  }

  TEST_CASE("a nonlinear cycle over a huge range is left to labeling") {
    const RunResult result =
        runProgram(kCreeping, {"-g",
                               "X in 0..1000000000000000000, X mod 2 #= 0, X mod 2 #= 1, fd_inf(X, "
                               "Least), \\+ X = Least, write(ended)"});
    CHECK(result.out == "ended");
  }

  TEST_CASE("the goals of a large network are found in one walk over it") {
    const RunResult result = runProgram(
        kCreeping,
        {"-g",
         "length(L, 100000), chain(L, #<), copy_term(L, _, Goals), length(Goals, N), write(N)"});
    CHECK(result.out == "99999");
  }

  TEST_CASE("a deep expression needs no C++ stack") {
    const ScratchFolder folder;
    const RunResult result = runCommand({"sh", "-c", "ulimit -s 512 && exec \"$@\"", "sh",
                                         orreryExecutable(), folder.write("hogs.pl", kCreeping),
                                         "-g", "nested(30000, X, E), Y #= E, X = 5, write(Y)"});
    INFO(result.err);
    CHECK(result.out == "30005");
  }
}

}  // namespace orrery::test
