// Tuples, maps and optional values, in both directions.
#include <doctest/doctest.h>

#include "api/orrery.hpp"

namespace orrery::test {
namespace {

template <class Value>
bool survives(const Value& value) {
  Engine engine;
  return engine.once("Out = In", {{"In", value}}).value()["Out"].template as<Value>() == value;
}

}  // namespace

TEST_CASE("tuples, maps and optional values have the shapes of SWI-Prolog's Janus") {
  CHECK(Term(std::pair(1, "a")).toString() == "'-'(1,a)");
  CHECK(Term(std::tuple(1, 2.5, true)).toString() == "'-'(1,2.5,true)");
  CHECK(Term::of(std::tuple(1)).toString() == "'-'(1)");
  CHECK(Term(std::tuple()).toString() == "'-'()");
  CHECK(Term::of(std::optional(3)) == 3);
  CHECK(Term::of(std::optional<int>()).toString() == "'@'(none)");
  CHECK(Term::of(std::nullopt).isNone());

  Engine engine({.dialect = Dialect::Swi});
  const std::map<std::string, int> point{{"y", 2}, {"x", 1}};
  CHECK(engine.once("P = point{x:1, y:2}, get_dict(y, P, 2)", {{"P", point}}));
  CHECK(engine.once("D = _{y:2, x:1}").value()["D"].as<std::map<std::string, int>>() == point);
}

TEST_CASE("values come back as they went in") {
  CHECK(survives(std::tuple<int, std::string, std::vector<double>>(1, "two", {3.5})));
  CHECK(survives(std::tuple(1)));
  CHECK(survives(std::tuple()));
  CHECK(survives(std::optional<std::string>()));
  CHECK(survives(std::optional<std::string>("none")));
  CHECK(survives(std::vector<std::optional<int>>{1, std::nullopt}));
  CHECK(survives(std::map<std::string, std::pair<int, bool>>{{"[]", {1, true}}, {"", {2, false}}}));
  CHECK(survives(std::unordered_map<int, std::map<std::string, int>>{{7, {{"a", 1}}}, {-1, {}}}));
}

TEST_CASE("a term of the wrong shape is a mismatch") {
  using Pair = std::pair<int, int>;
  using Counts = std::map<std::string, int>;
  CHECK_THROWS_WITH_AS(Term(std::tuple(1, 2, 3)).as<Pair>(), "expected pair, but found '-'(1,2,3)",
                       TermMismatch);
  CHECK_THROWS_AS(Term("-").as<std::tuple<>>(), TermMismatch);
  CHECK_THROWS_AS(Term(std::vector{1}).as<Counts>(), TermMismatch);
  CHECK_THROWS_AS(Term::variable().as<std::optional<int>>(), TermMismatch);
  CHECK_THROWS_AS(Term(std::map<double, int>{{0.5, 1}}), TermMismatch);
}

TEST_CASE("host predicates take and give them") {
  Engine engine;
  engine.define(
      "flip", [](std::pair<int, std::string> pair) { return std::pair(pair.second, pair.first); });
  engine.define("or_zero", [](std::optional<int> number) { return number.value_or(0); });
  engine.define("nothing", 1, [](Call& call) {
    call.bind(0, std::optional<int>());
    return true;
  });
  CHECK(engine.once("flip(1-a, a-1), nothing(_N), or_zero(_N, 0), or_zero(4, 4)"));
}

TEST_CASE("an empty optional result fails, whatever it is converted to first") {
  Engine engine;
  engine.define("plain", [] { return std::optional<int>(); });
  engine.define("widened", []() -> std::optional<Term> { return std::optional<int>(); });
  CHECK_FALSE(engine.once("plain(_) ; widened(_)"));
  CHECK(std::get<0>(std::tuple<Term>(std::tuple(1))) == 1);
  CHECK(Term(std::string("text")).kind() == Term::Kind::Atom);
}

}  // namespace orrery::test
