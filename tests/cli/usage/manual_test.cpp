// The manual leaves nothing out. tests/manual/ runs its examples.
#include <doctest/doctest.h>

#include <sstream>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {

TEST_CASE("docs/repl.md and the man page have every option") {
  const std::string page = readFile(sourcePath("docs/repl.md"));
  std::string manPage = readFile(sourcePath("docs/orrery.1"));
  std::erase(manPage, '\\');
  std::istringstream words(runOrrery({"--help"}).out);
  for (std::string word; words >> word;) {
    const std::size_t start = word.find("--");
    if (start == std::string::npos) continue;
    const std::string option = word.substr(start, word.find('`') - start);
    INFO(option);
    CHECK(contains(page, option));
    CHECK(contains(manPage, option));
  }
}

TEST_CASE("docs/predicates.md is current") {
  const bool current =
      runOrrery({"-g", "'$write_reference'"}).out == readFile(sourcePath("docs/predicates.md"));
  CHECK_MESSAGE(current, "run scripts/write-reference");
}

}  // namespace orrery::test
