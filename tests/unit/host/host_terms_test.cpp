// The host's terms, and their way into an engine and out again.
#include <doctest/doctest.h>

#include <limits>

#include "api/orrery.hpp"

namespace orrery::test {
namespace {

Term roundTrip(const Term& term) {
  return Engine().once("Out = In", {{"In", term}}).value()["Out"];
}

template <class Value>
std::string mismatchOf(const Term& term) {
  try {
    term.as<Value>();
  } catch (const TermMismatch& mismatch) {
    return mismatch.ball()[0].toString();
  }
  return "none";
}

}  // namespace

TEST_CASE("C++ values become terms and come back") {
  constexpr auto kLeast = std::numeric_limits<std::int64_t>::min();
  constexpr auto kMost = std::numeric_limits<std::uint64_t>::max();
  CHECK(roundTrip(0).as<int>() == 0);
  CHECK(roundTrip(kLeast).as<std::int64_t>() == kLeast);
  CHECK(roundTrip(kMost).as<std::uint64_t>() == kMost);
  CHECK(roundTrip(-0.25).as<double>() == -0.25);
  CHECK(roundTrip(true).as<bool>());
  const std::string awkward("é'). halt. %\0z", 15);
  CHECK(roundTrip(awkward).as<std::string>() == awkward);
  CHECK(roundTrip(Term::codes("né")).as<std::string>() == "né");
  const std::vector<std::vector<int>> rows{{1, 2}, {}, {3}};
  CHECK(roundTrip(rows).as<std::vector<std::vector<int>>>() == rows);
  CHECK(roundTrip(Term::integer("-000123456789012345678901234567890")).toString() ==
        "-123456789012345678901234567890");
}

TEST_CASE("a wrong conversion is the ISO error") {
  CHECK(mismatchOf<int>("a") == "type_error(integer,a)");
  CHECK(mismatchOf<int>(1.0) == "type_error(integer,1.0)");
  CHECK(mismatchOf<int>(Term::variable()) == "instantiation_error");
  CHECK(mismatchOf<std::int8_t>(128) == "representation_error(host_integer)");
  CHECK(mismatchOf<unsigned>(-1) == "representation_error(host_integer)");
  CHECK(mismatchOf<std::string>(std::vector{-1}) == "type_error(text,[-1])");
  CHECK(mismatchOf<std::vector<int>>(Term::list({1}, Term::variable())) == "instantiation_error");
  CHECK_THROWS_AS(Term::integer("12a"), std::invalid_argument);
  CHECK_THROWS_AS(Term::compound("f", {1})[1], std::out_of_range);
}

TEST_CASE("a term's text reads back as the same term") {
  Engine engine;
  const Term term = engine.parse(R"(f(X, - 1, -1, 1.0e20, 'A\n\\', [a, b|X], {-}, "", 2 ** 3))");
  CHECK(engine.parse(term.toString()) == term);
  CHECK(engine.format(engine.parse("X is 1 + 2 * Y")) == "X is 1+2*Y");
}

TEST_CASE("lists have one form however they were built") {
  CHECK(Term::compound(".", {1, Term::list({2}, std::vector{3})}) == Term(std::vector{1, 2, 3}));
  CHECK(Term("[]") == Term::list({}));
  CHECK(Term::list({1}, "end").tail().is("end"));
}

TEST_CASE("variables keep their identity") {
  const Term answer = Engine().once("T = f(_A, _B, _A)").value()["T"];
  CHECK(answer[0] == answer[2]);
  CHECK(answer[0] != answer[1]);

  std::vector<Term> many(100);
  for (Term& variable : many) variable = Term::variable();
  const Term back = roundTrip(std::vector<Term>{many, many});
  CHECK(back[0] == back[1]);
  CHECK(back[0][98] != back[0][99]);
}

TEST_CASE("deep, long and heavily shared terms need no stack and no time") {
  Term deep = "z";
  for (int depth = 0; depth < 300'000; ++depth) deep = Term::compound("s", {deep});
  CHECK(roundTrip(deep) == deep);
  CHECK(deep.toString().size() == 900'001);
  CHECK(roundTrip(std::vector<int>(300'000, 7)).elements().size() == 300'000);

  Term shared = "leaf";
  for (int depth = 0; depth < 200; ++depth) shared = Term::compound("fork", {shared, shared});
  CHECK(roundTrip(shared) == shared);
}

TEST_CASE("a cyclic answer is an error") {
  Engine engine;
  for (const char* goal : {"X = f(X)", "X = [a|X]", "X = [X]", "_X = f(_X), throw(_X)"}) {
    try {
      engine.once(goal);
      FAIL_CHECK(goal);
    } catch (const PrologException& error) {
      CHECK(error.ball()[0].toString() == "representation_error(acyclic_term)");
    }
  }
}

}  // namespace orrery::test
