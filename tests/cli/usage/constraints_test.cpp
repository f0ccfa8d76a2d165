// library(clpfd) in a fresh process, where nothing else has loaded its parts or its hooks.
#include <doctest/doctest.h>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {

TEST_SUITE("library(clpfd)" * doctest::skip(!hasConstraints())) {
  TEST_CASE("any part of the library may be called first, with no import") {
    for (const std::string goal :
         {"all_different([X, Y]), X = 1, \\+ Y = 1", "list_to_fdset([1], S), in_set(X, S), X = 1",
          "zcompare(O, X, 1), X = 2, O == (>)"}) {
      INFO(goal);
      CHECK(runOrrery({"-g", goal}).status == 0);
    }
  }

  TEST_CASE("a file's relations are compiled to plain arithmetic") {
    constexpr std::string_view kProgram = R"(
:- use_module(library(clpfd)).
count(N) :- N #> 0, !, M #= N - 1, count(M).
count(_).
)";
    for (const std::string dialect : {"iso", "swi"}) {
      const RunResult result =
          runProgram(kProgram, {"--dialect", dialect, "-g",
                                "call_with_inference_limit(count(1000), 1100, R), write(R)"});
      CHECK(result.out == "!");
    }
  }

  TEST_CASE("a module keeps the library's predicates, whatever user defines") {
    const ScratchFolder folder;
    folder.write("adding.pl",
                 ":- module(adding, [total/1]).\n:- use_module(library(clpfd)).\n"
                 "total(X) :- sum([1, 2], #=, X), label([X]).\n");
    const std::string file =
        folder.write("main.pl", "sum(_, _, 0).\nlabel(_) :- fail.\n:- use_module(adding).\n");
    CHECK(runOrrery({file, "-g", "total(X), write(X)"}).out == "3");
  }
}

}  // namespace orrery::test
