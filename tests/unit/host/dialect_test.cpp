// The dialect of SWI-Prolog and its terms, from C++ and from C.
#include <doctest/doctest.h>

#include <array>
#include <memory>

#include "api/orrery.h"
#include "tests/unit/support/hosts.hpp"

namespace orrery::test {
namespace {

using OwnedTerm = std::unique_ptr<orrery_term, void (*)(orrery_term*)>;

OwnedTerm owned(orrery_term* term) { return {term, orrery_term_free}; }

Term sampleOfEachKind() {
  return Term::dict("t", {{"text", Term::string(std::string_view("é\0z", 4))},
                          {"ratio", Term::rational(-2, 3)},
                          {7, Term::emptyCompound("f")}});
}

}  // namespace

TEST_CASE("an engine reads, runs and writes in its dialect") {
  Engine swi({.dialect = Dialect::Swi});
  Engine iso({.dialect = Dialect::Iso});
  CHECK(swi.dialect() == Dialect::Swi);
  CHECK(resultOf(swi, R"(N is 4 / 2, X = [N, "ab", 1r3])") == R"([2,"ab",1r3])");
  CHECK(resultOf(iso, R"(N is 4 / 2, X = [N, "ab"])") == "[2.0,[97,98]]");
  CHECK(resultOf(swi, "D = _{a: _{b: 1}}, X = D.a.b") == "1");
  CHECK(measureClause("X = \"a.\nb\". next.", Dialect::Swi).length >= 11);
  CHECK(!measureClause("X = \"a.\n", Dialect::Swi).length);
  CHECK_THROWS_AS(dialectNamed("yap"), std::invalid_argument);
}

TEST_CASE("strings, fractions, dicts and f() go into an engine and come back") {
  for (const Dialect dialect : {Dialect::Iso, Dialect::Swi}) {
    EngineOptions options = sharingEverything();
    options.dialect = dialect;
    Engine engine(options);
    const Term dict = engine
                          .once(
                              "findall(In, member(_, [1, 2, 3]), [_, _, Out]), is_dict(Out, t), "
                              "get_dict(text, Out, S), string(S), string_length(S, 3)",
                              {{"In", sampleOfEachKind()}})
                          .value()["Out"];
    CHECK(dict == sampleOfEachKind());
    REQUIRE(dict.isDict());
    CHECK(dict.find("absent") == nullptr);
    CHECK(dict.find("text")->kind() == Term::Kind::String);
    CHECK(dict.find("text")->as<std::string>() == std::string("é\0z", 4));
    CHECK(dict.find("ratio")->numerator().as<int>() == -2);
    CHECK(dict.find(7)->kind() == Term::Kind::Compound);
  }
}

TEST_CASE("a host's fraction is reduced, and its dict is checked") {
  Engine engine({.dialect = Dialect::Swi});
  CHECK(resultOf(engine, "X = In", {{"In", Term::rational(4, -6)}}) == "-2r3");
  CHECK(resultOf(engine, "X = In", {{"In", Term::rational(4, 2)}}) == "2");
  CHECK_THROWS_AS(Term::dict("t", {{"a", 1}, {"a", 2}}), std::invalid_argument);
  CHECK_THROWS(Term::dict("t", {{1.5, 1}}));
}

TEST_CASE("the same terms cross the interface for C") {
  CHECK(orrery_engine_new_in("yap", nullptr) == nullptr);
  orrery_engine* engine = orrery_engine_new_in("swi", nullptr);
  REQUIRE(engine != nullptr);
  const OwnedTerm key = owned(orrery_atom("name", 4));
  const OwnedTerm text = owned(orrery_string("ab", 2));
  const std::array<const orrery_term*, 1> keys{key.get()};
  const std::array<const orrery_term*, 1> values{text.get()};
  const OwnedTerm dict = owned(orrery_dict(key.get(), keys.data(), values.data(), 1));

  orrery_query* query = nullptr;
  REQUIRE(orrery_query_new(engine,
                           R"(string_concat(In.name, "c", S), Out = In.put(name, S), F is 1r3)",
                           &query) == ORRERY_OK);
  orrery_query_bind(query, "In", dict.get());
  REQUIRE(orrery_query_next(query) == ORRERY_OK);
  const orrery_term* name = orrery_term_find(orrery_answer_value(query, "Out"), key.get());
  REQUIRE(name != nullptr);
  CHECK(orrery_term_kind(name) == ORRERY_STRING);
  CHECK(std::string_view(orrery_term_name(name, nullptr)) == "abc");
  const orrery_term* fraction = orrery_answer_value(query, "F");
  CHECK(orrery_term_kind(fraction) == ORRERY_RATIONAL);
  std::int64_t denominator = 0;
  CHECK(orrery_term_integer(orrery_term_part(fraction, 1), &denominator) == 1);
  CHECK(denominator == 3);
  orrery_query_free(query);
  orrery_engine_free(engine);
}

}  // namespace orrery::test
