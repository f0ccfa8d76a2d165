// The history of queries, and its file.
#include <doctest/doctest.h>

#include <filesystem>
#include <list>

#include "tests/cli/support/terminal.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

using namespace std::string_literals;

constexpr std::string_view kPreviousKey = "\x10";

struct WithHistory {
  ScratchFolder folder;
  std::string file = folder.path() + "/.orrery_history";

  void run(std::initializer_list<std::string_view> lines, std::vector<std::string> options = {}) {
    Terminal terminal(folder, std::move(options));
    for (const std::string_view& line : lines) {
      terminal.enter(line, &line == lines.begin() ? "?- " : "|  ");
    }
    terminal.expect("?- ");
  }

  // Enters the query that is so many back in the history of a new top level.
  void expectOfRecalled(int back, std::string_view answer, std::vector<std::string> options = {}) {
    Terminal terminal(folder, std::move(options));
    terminal.expect("?- ");
    for (int step = 0; step < back; ++step) terminal.type(kPreviousKey);
    terminal.type("\r");
    terminal.expect(answer);
  }
};

std::string numberedQuery(int number) { return "X = " + std::to_string(number) + "."; }

std::string numberedQueries(int first, int last) {
  std::string text;
  for (int number = first; number <= last; ++number) text += numberedQuery(number) + "\n";
  return text;
}

}  // namespace

// Each of these top levels is killed, as by a crash.
TEST_CASE_FIXTURE(WithHistory, "a query of several lines is one entry in a later run") {
  run({"atom_length('Zoë λ', % not the end.", "", "  N)."});
  CHECK(readFile(file) == "atom_length('Zoë λ', % not the end.\0\0  N).\n"s);
  expectOfRecalled(1, "\nN = 5.");
  run({"atom_length('a\\", "  b', N)."});
  expectOfRecalled(1, "\nN = 4.");
  run({"atom_length('a", "  b', N)."}, {"--dialect", "swi"});
  expectOfRecalled(1, "\nN = 5.", {"--dialect", "swi"});
  run({"atom_length('100%',", "  N)."});
  CHECK(readFile(file).ends_with("\natom_length('100%', N).\n"));
  CHECK(linesOf(readFile(file)).size() == 4);
}

// The first release wrote this file, in two runs. Three of the queries were typed on several lines.
TEST_CASE_FIXTURE(WithHistory, "a history file of version 1 opens whole, and is not changed") {
  const std::string old = readFile(sourcePath("tests/cli/support/history_version_1.txt"));
  const std::vector<std::string> lines = linesOf(old);
  for (std::size_t back = 1; back <= lines.size(); ++back) {
    folder.write(".orrery_history", old);
    Terminal terminal(folder, {});
    terminal.expect("?- ");
    for (std::size_t step = 0; step < back; ++step) terminal.type(kPreviousKey);
    // The entry, in a comment, becomes part of a new one.
    terminal.type("\x01true /*\x05*/.\r");
    terminal.expect("\ntrue.");
    CHECK(readFile(file) == old + "true /*" + lines[lines.size() - back] + "*/.\n");
  }
}

TEST_CASE_FIXTURE(WithHistory, "a line that a crash cut short does not swallow the next entry") {
  folder.write(".orrery_history", "X = 1.\r\nX = cut_sh");
  run({"X = 2."});
  CHECK(readFile(file) == "X = 1.\r\nX = cut_sh\nX = 2.\n");
  expectOfRecalled(3, "\nX = 1.");
}

TEST_CASE_FIXTURE(WithHistory, "top levels that run together lose nothing as the file is cut") {
  const std::string target = folder.write("elsewhere/history", numberedQueries(1, 3999));
  std::filesystem::create_symlink(target, file);
  Terminal first(folder, {});
  first.enter("X = 4000.");
  first.expect("X = 4000.");
  std::list<Terminal> others;
  for (int count = 0; count < 3; ++count) others.emplace_back(folder, std::vector<std::string>{});
  int number = 4000;
  for (Terminal& other : others) {
    for (Terminal* terminal : {&first, &other}) {
      terminal->enter(numberedQuery(++number));
      terminal->expect("X = ");
    }
  }
  const std::string kept = readFile(target);
  CHECK(kept.ends_with(numberedQueries(2002, number)));
  CHECK(linesOf(kept).size() <= 2006);
  CHECK(std::filesystem::is_symlink(file));
}

TEST_CASE_FIXTURE(WithHistory, "the top level works with a history file that it cannot use") {
  for (const std::string& path : {""s, folder.path(), folder.path() + "/absent/history"}) {
    Terminal terminal(folder, {}, {"ORRERY_HISTORY=" + path});
    terminal.enter("X is 6 * 7.");
    terminal.expect("X = 42.");
  }
  CHECK_FALSE(std::filesystem::exists(file));
}

}  // namespace orrery::test
