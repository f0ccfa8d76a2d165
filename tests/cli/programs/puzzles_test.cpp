// The puzzle programs as commands.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

RunResult runSlitherlink(std::vector<std::string> arguments, std::string input = {}) {
  arguments.insert(arguments.begin(),
                   {sourcePath("programs/puzzles/slitherlink.pl"), "-g", "main"});
  return runOrrery(arguments, {.input = std::move(input)});
}

TEST_CASE("a puzzle named on the command line is solved, with its options") {
  const ScratchFolder folder;
  const RunResult result =
      runSlitherlink({"--", "--schedule=queue", "--animate=2", folder.write("a b.txt", "33\n")});
  CHECK(result.status == 0);
  CHECK(contains(result.out, "At check 2:"));
  CHECK(contains(result.out, "This is the only solution."));
  CHECK(result.err.empty());
}

TEST_CASE("a malformed puzzle is reported with its file and line") {
  const ScratchFolder folder;
  const std::string file = folder.write("bad.txt", "% title\n33\n3x\n");
  const RunResult result = runSlitherlink({"--", file});
  CHECK(result.status == 2);
  CHECK(result.err.starts_with(file + ":3: "));
  CHECK(result.out.empty());
}

TEST_CASE("several puzzles are named, and a bad file does not stop the others") {
  const ScratchFolder folder;
  const std::string bad = folder.write("bad.txt", "x\n");
  const RunResult result = runSlitherlink({"--", bad, "absent.txt", "-"}, "0\n");
  CHECK(result.status == 2);
  CHECK(result.err.starts_with(bad + ":1: "));
  CHECK(contains(result.err, "absent.txt"));
  CHECK(result.out.ends_with("-:\nThe puzzle has no solution.\n"));
}

TEST_CASE("a puzzle program shows its usage for an unknown schedule") {
  const RunResult result = runSlitherlink({"--", "--schedule=lottery", "any.txt"});
  CHECK(result.status == 2);
  CHECK(contains(result.err, "prioritised_set"));
}

TEST_CASE("work is shared when the only parallel predicate is a library's") {
  const RunResult result = runSlitherlink(
      {"--simulate", "2", "--stats", "--", sourcePath("programs/puzzles/samples/slitherlink.txt")});
  CHECK(result.status == 0);
  CHECK(contains(result.err, "hand-overs: "));
  CHECK_FALSE(contains(result.err, "hand-overs: 0"));
}

}  // namespace
}  // namespace orrery::test
