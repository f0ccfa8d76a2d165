// The language tests are only as good as the harness's ability to fail.
#include <doctest/doctest.h>

#include <string>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

RunResult runCases(std::string_view cases) {
  const ScratchFolder folder;
  return runOrrery(
      {sourcePath("tests/harness.pl"), folder.write("cases.pl", cases), "-g", "run_cases"});
}

}  // namespace

TEST_CASE("true cases of every form pass, in the order written") {
  const RunResult result = runCases(R"(
    :- dynamic(seen/1).
    fails(seen(_)).
    succeeds(assertz(seen(1))).
    answers(X-_, seen(X), [1-_]).
    raises(atom_length(_, _), instantiation_error).
    prints(write(a), a).
    fails(\+ seen(1)).
  )");
  CHECK(result.status == 0);
  CHECK(result.out == "6 passed, 0 failed\n");
}

TEST_CASE("each false case is reported") {
  for (const std::string wrong :
       {"succeeds(fail).", "succeeds(throw(a)).", "fails(true).", "fails(throw(a)).",
        "raises(true, _).", "raises(throw(a), _).", "raises(throw(error(_, _)), a).",
        "answers(X, X = a, [_]).", "answers(_, true, [a]).", "answers(X-X, true, [_-_]).",
        "prints(write(a), b).", "prints((write(a), fail), a)."}) {
    const RunResult result = runCases("succeeds(true).\n" + wrong + "\n");
    INFO(wrong, " gave ", result.out);
    CHECK(result.status == 1);
    CHECK(contains(result.out, "got: "));
    CHECK(contains(result.out, "1 passed, 1 failed"));
  }
}

TEST_CASE("a file without cases fails") { CHECK(runCases("fact.\n").status == 1); }

}  // namespace orrery::test
