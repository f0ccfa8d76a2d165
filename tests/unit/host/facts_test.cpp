// Engine::addFacts.
#include <doctest/doctest.h>

#include <array>
#include <forward_list>

#include "api/orrery.hpp"

namespace orrery::test {
namespace {

struct WithFacts {
  Engine engine;

  std::string all(const std::string& goal) {
    return engine.once("_Goal = " + goal + ", findall(_Goal, _Goal, All)")
        .value()["All"]
        .toString();
  }
  int count(const std::string& goal) {
    return engine.once("aggregate_all(count, " + goal + ", N)").value()["N"].as<int>();
  }
};

std::vector<std::tuple<int, std::string>> numberedRows(int count) {
  std::vector<std::tuple<int, std::string>> rows;
  for (int number = 0; number < count; ++number) {
    rows.emplace_back(number, "name " + std::to_string(number));
  }
  return rows;
}

}  // namespace

TEST_CASE_FIXTURE(WithFacts, "rows are tuples, ranges or single values") {
  engine.addFacts("p", std::vector{std::tuple(1, "a")});
  engine.addFacts("p", std::map<int, double>{{2, 0.5}});
  engine.addFacts("p", std::vector<std::vector<Term>>{{3, std::vector{1, 2}}});
  engine.addFacts("p", std::forward_list{std::array{4, 5}});
  engine.addFacts("p", {{"six", std::optional<int>()}, {"seven", true}});
  CHECK(all("p(_, _)") == "[p(1,a),p(2,0.5),p(3,[1,2]),p(4,5),p(six,'@'(none)),p(seven,true)]");

  engine.addFacts("q", std::vector<std::string>{"one", "two"});
  engine.addFacts("q", std::vector{3});
  engine.addFacts("q", std::vector{true});
  engine.addFacts("q", std::vector{Term(std::vector{4, 5})});
  CHECK(all("q(_)") == "[q(one),q(two),q(3),q(true),q([4,5])]");

  engine.addFacts("flat", 2, std::vector<Term>{1, 2, 3, 4}, "other");
  CHECK(count("other:flat(_, _)") == 2);
  CHECK_FALSE(engine.once("current_predicate(user:flat/2)"));
}

TEST_CASE_FIXTURE(WithFacts, "many rows keep their order, and an open query does not see them") {
  engine.once("assertz(row(-2, a)), assertz(row(-1, b))");
  Answers before = engine.query("row(N, _)");
  CHECK(before.next() != nullptr);
  engine.addFacts("row", numberedRows(5000));
  CHECK(before.next() != nullptr);
  CHECK(before.next() == nullptr);
  CHECK(engine.once("findall(N, row(N, _), _L), numlist(-2, 4999, _L), row(77, 'name 77')"));
}

TEST_CASE("each row is added once, on any number of workers") {
  WithFacts on{Engine({.workers = 4, .parallelism = Parallelism::All, .grain = 0})};
  on.engine.define("fill", [&] { on.engine.addFacts("row", numberedRows(3000)); });
  CHECK(on.count("(between(1, 3, _), fill, row(0, _))") == 6);
  CHECK(on.count("row(_, _)") == 9000);
}

TEST_CASE_FIXTURE(WithFacts, "a variable is shared within its row only") {
  const Term same = Term::variable("X");
  engine.addFacts("twin", {{same, same}, {same, 1}});
  CHECK(count("twin(1, 2)") == 0);
  CHECK(count("twin(2, 1)") == 1);
}

TEST_CASE_FIXTURE(WithFacts, "no rows of a known width declare the predicate") {
  engine.consultText("fixed(1, 2).");
  engine.addFacts("row", numberedRows(0));
  engine.addFacts("fixed", numberedRows(0));
  engine.addFacts("unknown", std::vector<std::vector<Term>>());
  CHECK(count("row(_, _)") == 0);
  CHECK_FALSE(engine.once("predicate_property(fixed(_, _), dynamic)"));
}

TEST_CASE_FIXTURE(WithFacts, "a row that cannot be converted is named, and nothing is added") {
  engine.addFacts("p", {{0, 0}});
  CHECK_THROWS_WITH_AS(engine.addFacts("p", {{1, 2}, {3, 4}, {5}}),
                       "row 2 has 1 value, but row 0 has 2", std::invalid_argument);
  CHECK_THROWS_WITH_AS(engine.addFacts("p", std::vector<std::vector<int>>{{}}), "row 0 is empty",
                       std::invalid_argument);
  CHECK_THROWS_WITH_AS(engine.addFacts("p", 2, std::vector<Term>{1, 2, 3}),
                       "row 1 has only 1 of its 2 values", std::invalid_argument);
  CHECK_THROWS_WITH_AS(engine.addFacts("p", std::vector{std::pair(1, "a"), std::pair(2, "b\xFF")}),
                       "row 1: an atom is not UTF-8: it has the byte 0xFF at offset 1",
                       InvalidText);
  CHECK_THROWS_AS(engine.addFacts("p", 0, {}), std::invalid_argument);
  CHECK(all("p(_, _)") == "[p(0,0)]");
}

TEST_CASE_FIXTURE(WithFacts, "the errors are those of assertz/1") {
  engine.consultText("fixed(1).");
  for (const std::string name : {"fixed", "atom"}) {
    const Term expected = engine.once("catch(assertz(" + name + "(2)), E, true)").value()["E"];
    try {
      engine.addFacts(name, std::vector{2});
      FAIL("it was added");
    } catch (const PrologException& error) {
      CHECK(error.ball().toString() == expected.toString());
    }
  }
}

TEST_CASE("at the memory limit the earlier rows stay, and are counted") {
  WithFacts small{Engine({.memoryLimit = 8 << 20})};
  try {
    small.engine.addFacts("row", numberedRows(300'000));
    FAIL("they were added");
  } catch (const PrologException& error) {
    CHECK(error.ball()[0].is("resource_error", 1));
    const int added = std::stoi(error.what());
    CHECK(added > 0);
    CHECK(small.count("row(_, _)") == added);
  }
}

TEST_CASE_FIXTURE(WithFacts, "incremental tables see new rows") {
  if (!engine.once("catch(abolish_all_tables, _, fail)")) return;
  engine.consultText(R"(
:- dynamic([edge/2], [incremental(true)]).
:- table path/2 as incremental.
path(A, B) :- edge(A, B).
path(A, C) :- path(A, B), edge(B, C).
)");
  engine.addFacts("edge", {{1, 2}});
  CHECK(count("path(1, _)") == 1);
  engine.addFacts("edge", {{2, 3}, {3, 4}});
  CHECK(count("path(1, _)") == 3);
}

}  // namespace orrery::test
