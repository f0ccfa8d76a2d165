// The warnings for `:- parallel` declarations that can have no effect.
#include <doctest/doctest.h>

#include <string>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

std::string warningsFor(const std::string& program) {
  const RunResult result = runProgram(program, {"-g", "true"});
  CHECK(result.status == 0);
  return result.err;
}

/// The second line of the one warning.
std::string adviceFor(const std::string& program) {
  const auto lines = linesOf(warningsFor(program));
  REQUIRE(lines.size() == 2);
  CHECK(contains(lines[0], "is declared parallel but has no choice of its own"));
  return lines[1];
}

}  // namespace

TEST_CASE("a declaration of a predicate that is never defined gets a warning with a similar name") {
  const std::string slots = "slot(1).\nslot(2).\n";
  CHECK(warningsFor(slots + ":- parallel slot/1, slto/1.\n:- initialization(halt).\n") ==
        "program.pl:3: warning: slto/1 is declared parallel but not defined\n"
        "    Did you mean slot/1?\n");
  CHECK(contains(warningsFor(":- parallel slot/2.\n" + slots), "Did you mean slot/1?"));
  CHECK(contains(warningsFor(":- parallel slot/1.\nm:slot(1).\n"), "Did you mean m:slot/1?"));
  CHECK(contains(warningsFor(":- module(m, []).\n:- parallel slto/1.\n" + slots), "slot/1?"));
  CHECK(contains(warningsFor(":- parallel slto/1.\nadd(F) :- assertz(F).\n" + slots), "slot/1?"));
  CHECK(contains(warningsFor(":- discontiguous p/1.\n:- parallel p/1.\n"), "not defined"));
}

TEST_CASE("a declaration of a predicate with no choice names the callee that has it") {
  const std::string declared = ":- parallel p/1.\n";
  const std::string others = "slot(1).\nslot(2).\nsize([], 0).\nsize([_|T], s(N)) :- size(T, N).\n";
  CHECK(warningsFor(declared + "p(X) :- slot(X).\n" + others) ==
        "program.pl:1: warning: p/1 is declared parallel but has no choice of its own for workers "
        "to take\n    Declare slot/1, which it calls.\n");
  for (const std::string body : {"size([], _), q(X).\nq(X) :- slot(X)", "maplist(slot, X)",
                                 "setof(Y, Z^(slot(Y), Z = Y), X)", "X > 0 -> slot(X) ; true"}) {
    CHECK(contains(adviceFor(declared + "p(X) :- " + body + ".\n" + others), "Declare slot/1,"));
  }
  CHECK(contains(adviceFor(declared + "p(X) :- between(1, 9, Y), member(X, [Y])."),
                 "Declare between/3 or member/2,"));
  CHECK(contains(adviceFor(declared + "p(0) :- !.\np(X) :- X > 9, !.\np(_) :- m:q.\nm:q.\nm:q."),
                 "Declare m:q/0,"));
  CHECK(contains(adviceFor(declared + ":- block p(-).\np(X) :- slot(X).\n" + others), "slot/1"));
  CHECK(contains(adviceFor(declared + "p(X) :- p(X)."), "concurrent_maplist/3"));
  CHECK(contains(adviceFor(":- parallel findall/3."), "concurrent_maplist/3"));
}

TEST_CASE("a declaration that may have an effect gets no warning") {
  for (const std::string program : {
           "p(1).",
           "p(1) :- q.\np(2) :- q.",
           "p(X) :- q(X), !.\np(2).",
           "p(X) :- X = 1 ; X = 2.",
           "p(L) :- findall(X, ( X = 1 ; X = 2 ), L).",
           ":- dynamic p/1.",
           ":- multifile p/1.\np(1).",
           ":- block p(-).\np(_).\np(_).",
           "fill :- forall(between(1, 9, X), assertz(p(X))).",
           ":- initialization(assertz(p(1))).",
           "more :- consult(elsewhere).",
           "fill(Facts) :- maplist(assertz, Facts).",
           ":- parallel between/3, member/2, lists:select/3.\np(X) :- between(1, 9, X).",
       }) {
    INFO(program);
    CHECK(warningsFor(":- parallel p/1.\n" + program).empty());
  }
}

TEST_CASE("declarations are checked when the last of the files has loaded") {
  const ScratchFolder folder;
  folder.write("first.pl", ":- parallel p/1.\n");
  folder.write("second.pl", "p(1).\np(2).\n");
  folder.write("both.pl", ":- consult(first).\n:- consult(second).\n");
  folder.write("empty.pl", "");
  const RunOptions there{.folder = folder.path()};
  CHECK(runOrrery({"first.pl", "empty.pl", "second.pl", "-g", "true"}, there).err.empty());
  CHECK(runOrrery({"both.pl", "-g", "true"}, there).err.empty());
  CHECK(runOrrery({"-g", "[first, second]"}, there).err.empty());
  const std::string warning = "first.pl:1: warning: p/1 is declared parallel but not defined\n";
  CHECK(runOrrery({"first.pl", "empty.pl", "-g", "true"}, there).err == warning);
  CHECK(runOrrery({"-g", "[first, empty]"}, there).err == warning);
}

}  // namespace orrery::test
