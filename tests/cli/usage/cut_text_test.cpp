// Text that is cut short is cut between characters.
#include <doctest/doctest.h>

#include "tests/cli/support/lab_support.hpp"
#include "tests/cli/support/terminal.hpp"

namespace orrery::test {
namespace {

bool isUtf8(const std::string& text) {
  return runCommand({"iconv", "-f", "UTF-8", "-t", "UTF-8"}, {.input = text}).status == 0;
}

// The three bytes of each character lie differently for each indent.
std::string wideName(int indent, int characters) {
  std::string name(indent, 'a');
  while (characters-- > 0) name += "語";
  return name;
}

}  // namespace

TEST_CASE("a long name in the lab's page") {
  for (int indent = 1; indent <= 3; ++indent) {
    const std::string name = wideName(indent, 400);
    const LabFolder folder(name + ".\n");
    REQUIRE(folder.run({"-g", name, "-w", "1", "--runs", "1", "--html", "page"}).status == 0);
    CHECK(contains(folder.read("page"), "語..."));
    CHECK(isUtf8(folder.read("page")));
  }
}

TEST_CASE("the excerpt of a line that differs") {
  for (int indent = 1; indent <= 3; ++indent) {
    const std::string half = wideName(indent, 40);
    const LabFolder folder("main :- current_prolog_flag(workers, N), write(" + half + half +
                           "), write(-), write(N), write(" + half + ").\n");
    const RunResult result = folder.run({"-g", "main", "-w", "1,2", "--runs", "1"});
    CHECK(contains(result.out, "in place of"));
    CHECK(isUtf8(result.out));
  }
}

TEST_CASE("the lab's status line") {
  for (int indent = 1; indent <= 3; ++indent) {
    const LabFolder folder("");
    const std::string file = wideName(indent, 70) + ".pl";
    folder.write(file, "");
    Terminal terminal(folder, {"lab", file, "-g", "true", "-w", "1", "--runs", "1"});
    CHECK(terminal.finish() == 0);
    CHECK(isUtf8(terminal.raw()));
  }
}

TEST_CASE("the lab's columns allow for wide characters") {
  const LabFolder folder("語語. abcd.\n");
  const RunResult result = folder.run({"-g", "語語", "-g", "abcd", "-w", "1", "--runs", "1"});
  CHECK(contains(result.out, "\n  語語  "));
  const auto widthAfter = [&](const std::string& name) {
    const std::string start = "\n  " + name;
    const std::string line = result.out.substr(result.out.find(start) + start.size());
    return line.find('\n') - (contains(line.substr(0, line.find('\n')), "µ") ? 1 : 0);
  };
  CHECK(widthAfter("語語") == widthAfter("abcd"));
}

TEST_CASE("the start that completions share") {
  const LabFolder folder("dessin_é. dessin_è.\n");
  Terminal terminal(folder, {"program.pl"});
  terminal.expect("?- ");
  terminal.type("X = dess\t");
  terminal.expect("dessin_é");
  terminal.type("z.\r");
  terminal.expect("X = dessin_z.\n\n");
}

}  // namespace orrery::test
