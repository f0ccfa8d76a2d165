// A user's mistake gives a message that names it and the exit status 2, never a crash.
#include <doctest/doctest.h>

#include <initializer_list>
#include <string>

#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

void checkReported(const RunResult& result, std::initializer_list<std::string_view> parts) {
  INFO(result.err);
  CHECK(result.status == 2);
  for (const std::string_view part : parts) {
    INFO("the message should contain ", std::string(part));
    CHECK(contains(result.err, part));
  }
}

}  // namespace

TEST_CASE("a missing file") {
  const RunResult result = runOrrery({"no_such_file.pl", "-g", "true"});
  checkReported(result, {"no_such_file.pl"});
  CHECK(result.out.empty());
}

TEST_CASE("each syntax error shows its place, and the rest of the file still runs") {
  const RunResult result = runProgram("good(1).\nbad(1 2).\ngood(2).\nworse(].\ngood(3).\n",
                                      {"-g", "forall(good(X), write(X))"});
  checkReported(result, {"program.pl:2:7", "bad(1 2).", "^", "program.pl:4:7", "worse(]."});
  CHECK(result.out == "123");
}

TEST_CASE("an unknown predicate") {
  const RunResult result = runProgram("main :- write(before), absent(1, 2).\n", {"-g", "main"});
  checkReported(result, {"absent/2"});
  CHECK(result.out == "before");
}

TEST_CASE("runaway recursion") {
  for (const std::string workers : {"1", "2"}) {
    checkReported(runProgram("depth(N) :- depth(M), N is M + 1.\n",
                             {"-w", workers, "--memory-limit", "100M", "-g", "depth(_)"}),
                  {"memory"});
  }
}

TEST_CASE("no workers") {
  const RunResult result = runOrrery({"-w", "0", "-g", "write(ran)"});
  checkReported(result, {"workers"});
  CHECK(result.out.empty());
}

}  // namespace orrery::test
