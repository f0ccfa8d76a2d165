// The manual says what the product does.
#include <doctest/doctest.h>

#include <sstream>

#include "tests/cli/support/terminal.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

std::vector<std::string> codeBlocks(std::string_view page, const std::string& language) {
  const std::string text = readFile(sourcePath(page));
  const std::string fence = "```" + language + "\n";
  std::vector<std::string> blocks;
  for (std::size_t at = text.find(fence); at != std::string::npos; at = text.find(fence, at)) {
    at += fence.size();
    blocks.push_back(text.substr(at, text.find("```", at) - at));
  }
  REQUIRE_FALSE(blocks.empty());
  return blocks;
}

std::string withoutLayout(std::string text) {
  std::erase_if(text, [](char character) { return character == ' ' || character == '\n'; });
  return text;
}

// A variable's number differs from run to run.
void expectShown(Terminal& terminal, std::string_view text) {
  for (std::size_t at = text.find('_'); at != std::string_view::npos; at = text.find('_')) {
    terminal.expect(text.substr(0, at + 1));
    text.remove_prefix(text.find_first_not_of("0123456789", at + 1));
  }
  terminal.expect(text);
}

void replayLine(Terminal& terminal, std::string_view line) {
  for (const std::string_view prompt : {"?- ", "[debug] ?- ", "[trace] ?- ", "|  "}) {
    if (line.starts_with(prompt)) return terminal.enter(line.substr(prompt.size()), prompt);
  }
  for (const std::string_view echo : {";", ".", "creep", "skip", "leap", "nodebug"}) {
    if (!line.ends_with(" " + std::string(echo))) continue;
    expectShown(terminal, line.substr(0, line.size() - echo.size()));
    terminal.type(echo.substr(0, 1));
    line = echo;
  }
  expectShown(terminal, std::string(line) + "\n");
}

}  // namespace

TEST_CASE("the dialogues of docs/repl.md happen as they are shown") {
  const ScratchFolder folder;
  folder.write("family.pl", codeBlocks("docs/repl.md", "prolog").front());
  Terminal terminal(folder, {"family.pl"});
  for (const std::string& dialogue : codeBlocks("docs/repl.md", "text")) {
    std::istringstream lines(dialogue);
    for (std::string line; std::getline(lines, line);) replayLine(terminal, line);
  }
  terminal.enter("halt.");
  CHECK(terminal.finish() == 0);
}

TEST_CASE("the code of docs/embedding.md is that of the examples, which have tests of their own") {
  for (const auto& [language, file] : {std::pair{"cpp", "tour.cpp"}, std::pair{"c", "from_c.c"},
                                       std::pair{"python", "from_python.py"}}) {
    const std::string source = readFile(sourcePath(std::string("programs/embedding/") + file));
    for (const std::string& block : codeBlocks("docs/embedding.md", language)) {
      INFO(block);
      CHECK(contains(withoutLayout(source), withoutLayout(block)));
    }
  }
}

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
