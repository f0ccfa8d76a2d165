#include <doctest/doctest.h>

#include <deque>
#include <random>
#include <string>
#include <vector>

#include "builtins/io/term_text.hpp"
#include "tests/unit/support/machines.hpp"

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
      database.addClause(*machine, table, termFor(fact, row), "true"_cell, DialectId::Iso);
      if (!otherFact.empty())
        database.addClause(*machine, table, termFor(otherFact, row), "true"_cell, DialectId::Iso);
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

using Numbers = std::vector<std::int64_t>;

/// A table of its own, of facts row(Key, Number), where a key of -1 is a variable.
struct BareTable {
  /// A call that has begun, and the clauses that it has still to give.
  struct Call {
    Cursor cursor;
    std::array<Cell, 2> arguments;
    std::deque<std::int64_t> expected = {};
  };

  Clause& add(int key, std::int64_t number, ClauseTable::End end = ClauseTable::End::Back) {
    const Cell first = key < 0 ? Cell::pointer(Tag::Reference, 0) : Cell::integer(key);
    return table.add(std::array{first, Cell::integer(number), "true"_cell}, true, end, {},
                     DialectId::Iso);
  }

  Call begin(int key) {
    const std::array arguments{key < 0 ? store.variable() : Cell::integer(key), store.variable()};
    return {table.select(store, arguments), arguments};
  }

  /// -1 at the end.
  std::int64_t next(Call& call) const {
    const Clause* clause = table.advance(call.cursor, store, call.arguments);
    return clause == nullptr ? -1 : clause->cells()[1].asInteger();
  }

  Numbers rest(Call call) const {
    Numbers numbers;
    for (std::int64_t number = next(call); number >= 0; number = next(call)) {
      numbers.push_back(number);
    }
    return numbers;
  }

  AtomTable atoms;
  Store store{atoms, std::size_t{1} << 24};
  Budget storage{std::size_t{1} << 24};
  Budget caches{std::size_t{1} << 24};
  RuleCodes ruleCodes;
  TableCommons commons{storage, caches, ruleCodes};
  ClauseTable table{2, commons};
};

}  // namespace

TEST_CASE_FIXTURE(BareTable, "a call gets the clauses with its key or with none, in their order") {
  for (int number = 10; number < 50; ++number) add(number == 21 ? -1 : number % 10, number);
  add(3, 2, ClauseTable::End::Front);
  add(-1, 1, ClauseTable::End::Front);
  CHECK(rest(begin(3)) == Numbers{1, 2, 13, 21, 23, 33, 43});
  CHECK(table.hasIndexes());
  CHECK(rest(begin(99)) == Numbers{1, 21});
  CHECK(rest(begin(-1)).size() == table.size());
}

TEST_CASE_FIXTURE(BareTable, "a call sees the clauses as they were when it began") {
  add(0, 1);
  Clause& second = add(0, 2);
  const Call earlier = begin(0);
  table.erase(second);
  add(0, 3);
  add(0, 0, ClauseTable::End::Front);
  CHECK(rest(earlier) == Numbers{1, 2});
  CHECK(rest(begin(0)) == Numbers{0, 1, 3});
}

TEST_CASE_FIXTURE(BareTable, "an erased clause is freed once no call can reach it") {
  const Generation beforeBirth = table.generation();
  Clause& clause = add(0, 1);
  const Generation alive = table.generation();
  table.erase(clause);
  table.reclaim(std::array{alive});
  CHECK(table.erasedClauses().size() == 1);
  table.reclaim(std::array{beforeBirth, table.generation()});
  CHECK(table.garbageCount() == 0);
}

TEST_CASE_FIXTURE(BareTable, "under random changes, every open call agrees with a plain list") {
  struct Row {
    int key;
    std::int64_t number;
    Clause* clause;
  };
  std::deque<Row> rows;
  std::array<Call, 6> calls{begin(0), begin(0), begin(0), begin(0), begin(0), begin(0)};
  std::mt19937 random(1);  // NOLINT(cert-msc32-c, cert-msc51-cpp): the same changes every time
  const auto below = [&](std::size_t bound) { return static_cast<int>(random() % bound); };
  std::size_t given = 0;
  for (std::int64_t turn = 0; turn < 20'000; ++turn) {
    // The table grows and shrinks by turns.
    const int key = below(9) - 1;
    if (rows.empty() || below(10) < (turn / 1000 % 2 == 0 ? 6 : 4)) {
      const bool atFront = below(3) == 0;
      Clause& clause = add(key, turn, atFront ? ClauseTable::End::Front : ClauseTable::End::Back);
      rows.insert(atFront ? rows.begin() : rows.end(), {key, turn, &clause});
    } else {
      const auto victim = rows.begin() + (below(2) == 0 ? 0 : below(rows.size()));
      table.erase(*victim->clause);
      rows.erase(victim);
    }
    REQUIRE(table.size() == rows.size());

    Call& call = calls.at(below(calls.size()));
    if (call.expected.empty()) {
      REQUIRE(next(call) == -1);
      call = begin(key);
      for (const Row& row : rows) {
        if (key < 0 || row.key < 0 || row.key == key) call.expected.push_back(row.number);
      }
    } else {
      REQUIRE(next(call) == call.expected.front());
      call.expected.pop_front();
      ++given;
    }
    if (below(50) != 0) continue;
    std::vector<Generation> open;
    for (const Call& each : calls) open.push_back(each.cursor.generation);
    std::ranges::sort(open);
    table.reclaim(open);
  }
  CHECK(given > 10'000);
  for (const Row& row : rows) table.erase(*row.clause);
  table.reclaim({});
  CHECK(table.garbageCount() == 0);
}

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
