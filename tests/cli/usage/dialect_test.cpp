// Choosing the dialect of SWI-Prolog, and being told of it.
#include <doctest/doctest.h>

#include <string>

#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

const std::string kShowing = "main :- X is 4 / 2, print(X-\"a\").\n";
constexpr std::string_view kHint = "--dialect swi";

}  // namespace

TEST_CASE("the option, the variable and the directive each choose the dialect") {
  const RunOptions preferring{.environment = {"ORRERY_DIALECT=swi"}};
  CHECK(runProgram(kShowing, {"-g", "main"}).out == "2.0-[97]");
  CHECK(runProgram(kShowing, {"--dialect", "swi", "-g", "main"}).out == "2-\"a\"");
  CHECK(runProgram(kShowing, {"-g", "main"}, preferring).out == "2-\"a\"");
  CHECK(runProgram(kShowing, {"--dialect", "iso", "-g", "main"}, preferring).out == "2.0-[97]");
  CHECK(runProgram(":- expects_dialect(swi).\n" + kShowing, {"-g", "main"}).out == "2-\"a\"");
  CHECK(runProgram(":- expects_dialect(iso).\n" + kShowing, {"-g", "main"}, preferring).out ==
        "2.0-[97]");
}

TEST_CASE("a dialect that does not exist is refused by name") {
  for (const RunResult& result :
       {runOrrery({"--dialect", "yap", "-g", "true"}),
        runOrrery({"-g", "true"}, {.environment = {"ORRERY_DIALECT=yap"}}),
        runProgram(":- expects_dialect(yap).\n", {"-g", "true"})}) {
    INFO(result.err);
    CHECK(result.status == 2);
    CHECK(contains(result.err, "yap"));
    CHECK(contains(result.err, "swi"));
  }
}

TEST_CASE("an error that the dialect would avoid says so, and the dialect avoids it") {
  for (const std::string program :
       {"main :- atom_length(123, 3).\n", "main :- write('a\nb').\n", "main :- clause(p, _).\np.\n",
        "main :- X is (4 / 2) mod 2, write(X).\n", "main :- X is 2 ^ -1, write(X).\n",
        "main :- arg(_, f(a), a).\n", "main :- X = _{a: 1}, write(X.a).\n", "main => true.\n",
        "main :- write(f()).\n", "main :- atom_length(\"ab\", 2).\n"}) {
    const RunResult standard = runProgram(program, {"-g", "main"});
    const RunResult inDialect = runProgram(program, {"--dialect", "swi", "-g", "main"});
    INFO(program, standard.err, inDialect.err);
    CHECK(contains(standard.err, kHint));
    CHECK(inDialect.status == 0);
  }
}

TEST_CASE("any other error does not") {
  for (const std::string program :
       {"main :- atom_length(f(x), _).\n", "main :- a b.\n", "main :- absent.\n"}) {
    CHECK(!contains(runProgram(program, {"-g", "main"}).err, kHint));
  }
  const RunResult result =
      runProgram(":- expects_dialect(swi).\nmain :- _ is 2.0 mod 2.\n", {"-g", "main"});
  CHECK(result.status == 2);
  CHECK(!contains(result.err, kHint));
}

TEST_CASE("the top level speaks the dialect, and says how to make it the default") {
  const RunResult result =
      runOrrery({"--dialect", "swi"},
                {.input = "D = _{s: \"a.\nb\"}, X = D.s, Y is 1r3 * 2.\nhelp(dialect).\n"});
  INFO(result.out, result.err);
  CHECK(contains(result.out, "X = \"a.\\nb\""));
  CHECK(contains(result.out, "Y = 2r3"));
  CHECK(contains(result.out, "ORRERY_DIALECT=swi"));
}

TEST_CASE("rules of both kinds in one predicate are reported") {
  const RunResult result =
      runProgram("f(0) => true.\nf(1) :- true.\n", {"--dialect", "swi", "-g", "f(0)"});
  CHECK(result.status == 2);
  CHECK(contains(result.err, "program.pl:2: error: no permission to mix kinds of rule in f/1"));
}

TEST_CASE("thread_create/3 points to what there is instead") {
  CHECK(contains(runOrrery({"-g", "thread_create(true, _, [])"}).err, "concurrent_maplist/3"));
}

}  // namespace orrery::test
