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

TEST_CASE("the reference is current") {
  const ScratchFolder folder;
  folder.write("reference/control.md", "");
  REQUIRE(runOrrery({"-g", "'$write_reference'('" + folder.path() + "')"}).status == 0);
  const std::vector<std::string> stems = fileStems(folder.path() + "/reference", ".md");
  CHECK(stems == fileStems(sourcePath("docs/reference"), ".md"));
  std::vector<std::string> pages;
  if (hasFormats() && hasTabling() && hasConstraints()) pages.emplace_back("/predicates.md");
  for (const std::string& stem : stems) pages.push_back("/reference/" + stem + ".md");
  for (const std::string& page : pages) {
    const bool current = readFile(folder.path() + page) == readFile(sourcePath("docs" + page));
    CHECK_MESSAGE(current, "run scripts/write-reference for docs", page);
  }
}

}  // namespace orrery::test
