// Tables that are very deep, or that never stop growing.
#include <doctest/doctest.h>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kHogs = R"(
:- table chain/1, natural/1, upward/1, doubling/1, small/1, wide/1.
chain(N) :- ( N > 0 -> M is N - 1, chain(M) ; true ).
natural(0).
natural(N) :- natural(M), N is M + 1.
upward(N) :- M is N + 1, upward(M).
doubling(leaf).
doubling(node(Tree, Tree)) :- doubling(Tree).
small(1).
wide(N) :- between(1, 3000, N).
refill(Times) :-
    (   Times > 0
    ->  once(wide(_)), member(_, [a, b]), abolish_all_tables, Left is Times - 1, refill(Left)
    ;   write(done)
    ).
survive(Goal) :-
    catch(Goal, Error, print_message(error, Error)),
    small(_),
    forall(current_table(Left, _), writeln(Left)).
)";

}  // namespace

TEST_CASE("a chain of a million tabled calls needs no C++ stack" * doctest::skip(!hasTabling())) {
  const ScratchFolder folder;
  const RunResult result = runCommand({"sh", "-c", "ulimit -s 256 && exec \"$@\"", "sh",
                                       orreryExecutable(), folder.write("hogs.pl", kHogs), "-g",
                                       "chain(1000000), statistics(tables, Count), write(Count)"});
  CHECK(result.status == 0);
  CHECK(result.out == "1000001");
}

TEST_CASE("tables count against the memory limit, and the error names the largest" *
          doctest::skip(!hasTabling())) {
  const auto check = [](const std::string& goal, std::string_view message) {
    const RunResult result =
        runProgram(kHogs, {"--memory-limit", "32M", "-g", "survive(" + goal + ")"});
    INFO(result.err, result.out);
    CHECK(contains(result.err, "out of memory for tables"));
    CHECK(contains(result.err, message));
    CHECK(linesOf(result.out).size() == 1);
    CHECK(result.out.starts_with("small("));
    CHECK(result.peakKilobytes < 128 * 1024);
  };
  check("natural(_)", "The largest is natural(_), with ");
  check("upward(0)", "The largest is upward(0), with 0 answers. Its predicate has ");
  check("doubling(_)", "The largest is doubling(_), with ");
}

TEST_CASE("later choice points keep no abolished table alive" * doctest::skip(!hasTabling())) {
  CHECK(runProgram(kHogs, {"--memory-limit", "16M", "-g", "refill(3000)"}).out == "done");
}

}  // namespace orrery::test
