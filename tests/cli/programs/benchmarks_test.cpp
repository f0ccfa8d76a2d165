// The benchmarks' answers are those of two other Prologs, so they test the compiler too.
#include <doctest/doctest.h>

#include <filesystem>
#include <string>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {

namespace {

void checkAnswersIn(const std::string& folder) {
  const auto names = fileStems(folder, ".pl");
  REQUIRE(!names.empty());
  for (const std::string& name : names) {
    const std::string file = folder + "/" + name + ".pl";
    const RunResult result = runOrrery({file, "-g", "main"});
    INFO(name, " printed ", result.out, result.err);
    CHECK(result.status == 0);
    CHECK(result.err.empty());
    CHECK((!result.out.empty() && contains(readFile(file), "% Answer: " + result.out)));
  }
}

void checkGrowthIn(const std::string& folder) {
  const auto names = fileStems(folder, ".pl");
  REQUIRE(!names.empty());
  for (const std::string& name : names) {
    const ScratchFolder scratch;
    const RunResult result = runOrrery(
        {folder + "/" + name + ".pl", "-g",
         "size(_, _), forall(size(Case, _), (call(Case, 100) -> true ; print(Case), nl))"},
        {.folder = scratch.path()});
    INFO(name, " printed ", result.out, result.err);
    CHECK(result.status == 0);
    CHECK((result.out + result.err).empty());
  }
}

}  // namespace

TEST_CASE("each sequential benchmark prints the answer that its header states") {
  checkAnswersIn(sourcePath("programs/benchmarks"));
}

TEST_CASE("each large benchmark prints the answer that its header states") {
  checkAnswersIn(sourcePath("programs/benchmarks/large"));
}

TEST_CASE("each benchmark on strings and dicts prints the answer that its header states") {
  checkAnswersIn(sourcePath("programs/benchmarks/dialect"));
}

TEST_CASE("each tabled benchmark prints the answer that its header states") {
  if (!hasTabling()) return;
  checkAnswersIn(sourcePath("programs/benchmarks/tabling"));
  checkAnswersIn(sourcePath("programs/benchmarks/tabling/searches"));
}

TEST_CASE("each constraint benchmark prints the answer that its header states") {
  if (!hasConstraints()) return;
  checkAnswersIn(sourcePath("programs/benchmarks/constraints"));
  checkAnswersIn(sourcePath("programs/benchmarks/constraints/factorial"));
}

TEST_CASE("each growth benchmark gets its results at a small size") {
  checkGrowthIn(sourcePath("programs/benchmarks/growth"));
  if (hasConstraints()) checkGrowthIn(sourcePath("programs/benchmarks/constraints/growth"));
  if (hasTabling()) checkGrowthIn(sourcePath("programs/benchmarks/tabling/growth"));
}

}  // namespace orrery::test
