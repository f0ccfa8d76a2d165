// A look-up is left with few candidates, wherever in the arguments its key is.
#include <doctest/doctest.h>

#include <string>

#include "builtins/io/term_text.hpp"
#include "tests/unit/machines.hpp"

namespace orrery {
namespace {

constexpr int kRows = 400;

struct TableFixture : test::MachineMaker {
  /// With the row's number for #, and its two digits to the base 20 for < and >.
  Cell termFor(std::string_view pattern, int row) const {
    std::string text;
    for (const char mark : pattern) {
      const int number = mark == '<' ? row / 20 : mark == '>' ? row % 20 : row;
      text +=
          mark == '#' || mark == '<' || mark == '>' ? std::to_string(number) : std::string{mark};
    }
    return parseTerm(*machine, {}, text).term;
  }

  /// Of a call for one row, after two for every row.
  std::size_t candidates(std::string_view fact, std::string_view call,
                         std::string_view otherFact = "") {
    Database& database = prolog.database();
    Predicate& table = database.define(*machine, "user"_atom, machine->functorOf(termFor(fact, 0)));
    for (int row = 0; row < kRows; ++row) {
      database.addClause(*machine, table, termFor(fact, row), "true"_cell);
      if (!otherFact.empty())
        database.addClause(*machine, table, termFor(otherFact, row), "true"_cell);
    }
    std::size_t count = 0;
    for (int turn = 0; turn < 2 * kRows; ++turn) {
      const Cell goal = termFor(call, turn % kRows);
      std::vector<Cell> arguments(table.arity());
      for (std::size_t index = 0; Cell & argument : arguments)
        argument = machine->argument(goal, index++);
      Cursor cursor = table.clauses.select(*machine, arguments);
      count = lengthOf(cursor.keyed) + lengthOf(cursor.unkeyed);
      REQUIRE(table.clauses.advance(cursor, *machine, arguments) != nullptr);
      REQUIRE(table.clauses.advance(cursor, *machine, arguments) == nullptr);
    }
    return count;
  }

  static std::size_t lengthOf(Cursor::Run run) {
    std::size_t length = run.next == nullptr ? 0 : 1;
    for (; length != 0 && run.next != run.last; run.next = run.next->next) ++length;
    return length;
  }

  std::unique_ptr<Machine> machine = makeMachine();
};

}  // namespace

TEST_CASE_FIXTURE(TableFixture, "an index is found for every form of key") {
  CHECK(candidates("first(#-x)", "first(#-_)") == 1);
  CHECK(candidates("second(x-#)", "second(_-#)") == 1);
  CHECK(candidates("nested(a, f(g(y, [#]), z))", "nested(_, f(g(_, [#|_]), _))") == 1);
  CHECK(candidates("open(k(#, _))", "open(k(#, bound))") == 1);
  CHECK(candidates("long(\"a start that all of the keys have in common #\")",
                   "long(\"a start that all of the keys have in common #\")") == 1);
  CHECK(candidates("grid(<, >)", "grid(<, >)") == 1);
  CHECK(candidates("mixed(p(<, a), q(b, >))", "mixed(p(<, _), q(_, >))") == 1);
  CHECK(candidates("kinds(user(#))", "kinds(user(#))", "kinds(item(#, _))") == 1);
  CHECK(candidates("wrapped(user(#)-a)", "wrapped(user(#)-a)", "wrapped(item(#, _)-a)") == 1);
  CHECK(candidates("names(f<(>, a))", "names(f<(>, _))") == 1);
  // These differ only above their lowest 64 bits.
  CHECK(candidates("large(0x1#0000000000000000)", "large(0x1#0000000000000000)") == 1);
}

}  // namespace orrery
