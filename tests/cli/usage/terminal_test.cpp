// The top level as a person meets it.
#include "tests/cli/support/terminal.hpp"

#include <doctest/doctest.h>

#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kUp = "\x1b[A";
constexpr std::string_view kInterruptKey = "\x03";
constexpr std::string_view kEndKey = "\x04";

constexpr std::string_view kFamily = R"(
  parent(ada, byron).  parent(ada, ralph).  parent(ralph, mary).
  grandparent(Old, Young) :- parent(Old, Child), parent(Child, Young).
  :- parallel branch/1.
  branch(1).  branch(2).  branch(3).  branch(4).
  burn(0) :- !.
  burn(N) :- M is N - 1, burn(M).
  spin :- spin.
)";

struct AtTopLevel {
  ScratchFolder folder;
  std::string program = folder.write("family.pl", kFamily);
  Terminal terminal{folder, {"-w", "2", "family.pl"}};

  // Waits for a question, and checks that nothing else came before it.
  void reply(std::string_view question, std::string_view key) {
    CHECK(terminal.expect(question) == "");
    terminal.type(key);
  }
};

}  // namespace

TEST_CASE_FIXTURE(AtTopLevel, "one key gives the next answer, and the last needs none") {
  terminal.enter("member(X, [a, b, c]).");
  reply("X = a ", ";");
  reply(";\nX = b ", " ");
  CHECK(terminal.expect("?- ") == ";\nX = c.\n\n");
  terminal.type(kEndKey);
  CHECK(terminal.finish() == 0);
}

TEST_CASE_FIXTURE(AtTopLevel, "other keys stop, show all, show five, or explain") {
  terminal.enter("between(1, inf, X).");
  reply("X = 1 ", "f");
  reply(";\nX = 2 ;\nX = 3 ;\nX = 4 ;\nX = 5 ;\nX = 6 ", "?");
  CHECK(contains(terminal.expect("X = 6 "), "next answer"));
  terminal.type("\r");
  terminal.expect(".\n");
  terminal.enter("between(1, 4, X), X < 4.");
  reply("X = 1 ", "a");
  CHECK(terminal.expect("false.\n") == ";\nX = 2 ;\nX = 3 ;\n");
}

TEST_CASE_FIXTURE(AtTopLevel, "a long answer is cut short until w is pressed") {
  terminal.enter("numlist(1, 500, L) ; true.");
  terminal.expect("200|...] ");
  terminal.type("w");
  terminal.expect("499, 500] ");
}

TEST_CASE_FIXTURE(AtTopLevel, "a query can be edited, and can take several lines") {
  terminal.enter(
      "X is 6 * 8\x7f"
      "7.\x01Y = 0, ");
  terminal.expect("Y = 0,\nX = 42.");
  terminal.enter("atom_length('a. b',");
  terminal.enter("  N).", "|  ");
  terminal.expect("N = 4.");
  terminal.expect("?- ");
  terminal.type(kUp);
  terminal.expect("atom_length('a. b', N).");
}

TEST_CASE_FIXTURE(AtTopLevel, "history outlasts the process") {
  terminal.enter("X = remembered.");
  terminal.enter("halt(3).");
  CHECK(terminal.finish() == 3);
  Terminal later(folder, {});
  later.expect("?- ");
  later.type(std::string(kUp) + std::string(kUp) + "\r");
  later.expect("\nX = remembered.");
}

TEST_CASE_FIXTURE(AtTopLevel, "Tab completes predicates and files") {
  folder.write("lessons/first.pl", "lesson(one).");
  terminal.enter("once(grandp\t(ada, G)), atom_len\t(G, N).");
  terminal.expect("G = mary,\nN = 4.");
  terminal.enter("[less\tfi\t], lesson(L).");
  terminal.expect("L = one.");
  terminal.enter("X = 'lessons/f\t.");
  terminal.expect("X = 'lessons/first.pl'.");
  terminal.expect("?- ");
  terminal.type("atom_c\t");
  terminal.expect("atom_codes");
}

TEST_CASE_FIXTURE(AtTopLevel, "parallel answers come one by one, in order") {
  terminal.enter("branch(X), _N is (4 - X) * 300000, burn(_N), write(X).");
  reply("1\nX = 1 ", ";");
  reply(";\n2\nX = 2 ", ";");
  reply(";\n3\nX = 3 ", ".");
  CHECK(terminal.expect("?- ") == ".\n\n");
}

TEST_CASE_FIXTURE(AtTopLevel, "Ctrl-C stops a parallel search and keeps the program") {
  terminal.enter("assertz(kept(yes)).");
  terminal.enter("catch((branch(_), burn(200000), writeln(going), spin), _, true).");
  terminal.expect("going\n");
  terminal.type(kInterruptKey);
  terminal.expect("Stopped.");
  terminal.enter("kept(X), findall(B, branch(B), Bs).");
  terminal.expect("X = yes,\nBs = [1, 2, 3, 4].");
}

TEST_CASE_FIXTURE(AtTopLevel, "Ctrl-C drops a half-typed query, and stops a wait") {
  terminal.enter("X = 'never closed");
  terminal.expect("|  ");
  terminal.type(kInterruptKey);
  terminal.enter("read(X).");
  terminal.expect("|: ");
  terminal.type(kInterruptKey);
  terminal.expect("Stopped.");
  terminal.enter("writeln(asleep), sleep(1000).");
  terminal.expect("asleep\n");
  terminal.type(kInterruptKey);
  terminal.enter("X = 1 + 1.");
  terminal.expect("X = 1+1.");
}

TEST_CASE_FIXTURE(AtTopLevel, "the program reads from the terminal") {
  terminal.enter("write('Name? '), read(Name).");
  terminal.enter("ada.", "Name? Name? ");
  terminal.expect("Name = ada.");
  terminal.enter("[user].");
  terminal.enter("twice(X, Y) :- Y is 2 * X.", "|: ");
  terminal.expect("|: ");
  terminal.type(kEndKey);
  terminal.enter("[user].");
  terminal.enter("half(21).  end_of_file.", "|: ");
  terminal.enter("half(_X), twice(_X, Y).");
  terminal.expect("Y = 42.");
}

TEST_CASE_FIXTURE(AtTopLevel, "a long search shows a live line, which gives way to output") {
  terminal.enter("repeat, burn(100000), exists_file(enough), !, write(finished).");
  terminal.expect(" busy worker");
  folder.write("enough", "");
  terminal.expect("finished\ntrue.");
  CHECK(contains(terminal.raw(), "\r\x1b[Kfinished"));
}

TEST_CASE_FIXTURE(AtTopLevel, "a batch run shows how much of its search is done") {
  Terminal batch(
      folder, {"family.pl", "-g", "between(1, 1000000000, _), burn(100000), exists_file(enough)"});
  batch.expect(" busy worker, about 0% done");
  folder.write("enough", "");
  CHECK(batch.finish() == 0);
}

TEST_CASE_FIXTURE(AtTopLevel, "check/0 passes over the predicates that the host has defined") {
  terminal.enter("assertz((size(N) :- lenght([], N))), check.");
  CHECK(!contains(terminal.expect("Did you mean length/2?"), "error"));
}

TEST_CASE_FIXTURE(AtTopLevel, "help/1 suggests a name for a misspelt one") {
  terminal.enter("help(fodl).");
  terminal.expect("There is no help on fodl. Did you mean foldl?");
}

TEST_CASE_FIXTURE(AtTopLevel, "colour is used unless NO_COLOR is set") {
  terminal.enter("fail.");
  terminal.expect("false.");
  CHECK(contains(terminal.raw(), "\x1b[1;31mfalse"));
  Terminal plain(folder, {}, {"NO_COLOR=1"});
  plain.enter("X = 1. fail. throw(up).");
  plain.expect("error: ");
  CHECK_FALSE(contains(plain.raw(), "\x1b[0m"));
}

TEST_CASE_FIXTURE(AtTopLevel, "the tracer creeps, skips and aborts") {
  terminal.enter("trace, grandparent(ada, mary).");
  reply("   Call: (1) grandparent(ada, mary) ? ", "s");
  reply("skip\n   Exit: (1) grandparent(ada, mary) ? ", "c");
  terminal.expect("true");
  terminal.type("\r");
  terminal.enter("trace, burn(1).");
  terminal.expect("Call: (1) burn(1) ? ");
  terminal.type("\r");
  terminal.expect("Call: (2) ");
  terminal.expect(" is 1-1 ? ");
  terminal.type("a");
  terminal.expect("Stopped.");
  terminal.enter("burn(1), current_prolog_flag(parallel, P).");
  CHECK(terminal.expect("P = declared.") == "");
}

TEST_CASE_FIXTURE(AtTopLevel, "the tracer leaps from one spy point to the next") {
  terminal.enter("spy(parent/2).");
  terminal.enter("burn(3), parent(ralph, mary), burn(3), parent(mary, ada).", "[debug] ?- ");
  reply(" * Call: (1) parent(ralph, mary) ? ", "l");
  reply("leap\n * Exit: (1) parent(ralph, mary) ? ", "l");
  reply("leap\n * Call: (1) parent(mary, ada) ? ", "c");
  reply("creep\n * Fail: (1) parent(mary, ada) ? ", "n");
  CHECK(terminal.expect("?- ") == "nodebug\nfalse.\n\n");
}

}  // namespace orrery::test
