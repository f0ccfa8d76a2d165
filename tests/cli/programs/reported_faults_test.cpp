// Faults that users have reported in other Prologs: each NAME.pl must print NAME.out.
#include <doctest/doctest.h>

#include <sstream>
#include <string>
#include <vector>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

/// The options in a first line of the form `% orrery OPTIONS NAME.pl ...`.
std::vector<std::string> optionsIn(const std::string& program, const std::string& name) {
  std::istringstream line(linesOf(program).at(0));
  std::vector<std::string> options;
  std::string word;
  if (!(line >> word >> word) || word != "orrery") return {};
  while (line >> word && word != name + ".pl") options.push_back(word);
  return options;
}

void checkCase(const std::string& folder, const std::string& name, const std::string& dialect) {
  const ScratchFolder scratch;
  const std::string stem = folder + "/" + name;
  std::vector<std::string> words = optionsIn(readFile(stem + ".pl"), name);
  const bool isSmall = name == "catch_loop";
  const std::size_t megabytes = isSmall ? 50 : words.empty() ? 2048 : 300;
  words.insert(words.end(), {"--dialect", dialect, stem + ".pl", "-g", "main"});
  const RunResult result = runOrrery(words, {.folder = scratch.path()});
  INFO(name, ": ", result.err);
  CHECK(result.status == 0);
  CHECK(result.out == readFile(stem + ".out"));
  if (!kSanitized) CHECK(result.peakKilobytes < megabytes * 1024);
}

void checkCases(const std::string& relative, const std::string& dialect = "iso") {
  const auto folder = sharedPathOrSkip(relative);
  if (!folder) return;
  const auto names = fileStems(*folder, ".out");
  REQUIRE(!names.empty());
  for (const std::string& name : names) checkCase(*folder, name, dialect);
}

}  // namespace

TEST_CASE("every reported fault is absent") {
  checkCases("cases");
  checkCases("cases/faults");
}

TEST_CASE("programs that were written for SWI-Prolog run in its dialect") {
  checkCases("cases/dialect", "swi");
}

TEST_CASE("tables and long files are read" * doctest::skip(kSanitized)) {
  if (hasFormats()) checkCases("cases/data");
}

TEST_CASE("tabled programs give their answers") {
  if (hasTabling()) checkCases("cases/tabling");
}

TEST_CASE("programs with constraints give their answers") {
  if (hasConstraints()) checkCases("cases/clpfd");
}

TEST_CASE("every fault that stress has found is absent" * doctest::skip(kSanitized)) {
  checkCases("cases/stress");
}

}  // namespace orrery::test
