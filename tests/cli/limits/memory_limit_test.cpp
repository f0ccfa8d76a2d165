// Every way to take memory ends at the limit, within the peak that docs/limits.md states.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::size_t kLimitMegabytes = 32;
constexpr std::size_t kBaseMegabytes = 16;

std::vector<std::string> limited(std::vector<std::string> words) {
  words.insert(words.end(), {"--memory-limit", std::to_string(kLimitMegabytes) + "M"});
  return words;
}

std::vector<std::string> hogNames(const std::string& file) {
  std::vector<std::string> names;
  for (const std::string& line : linesOf(readFile(file))) {
    if (line.starts_with("hog(")) names.push_back(line.substr(4, line.find(')') - 4));
  }
  return names;
}

void checkHogs(const std::vector<std::string>& schedule, std::size_t timesTheLimit) {
  const std::string file = sourcePath("tests/cli/support/hogs.pl");
  const std::vector<std::string> names = hogNames(file);
  REQUIRE(!names.empty());
  for (const std::string& name : names) {
    std::vector<std::string> words = limited(schedule);
    words.insert(words.end(), {file, "-g", "main(" + name + ")"});
    // Were a hog not refused, the system's limit would end it, far past the peak.
    const RunResult result = runOrrery(words, {.addressSpaceKilobytes = 2'000'000});
    INFO(name, ": ", result.err);
    CHECK(result.out == "memory");
    CHECK(result.peakKilobytes / 1024 <= timesTheLimit * kLimitMegabytes + kBaseMegabytes);
  }
}

constexpr std::string_view kFilling = R"(
:- dynamic(small/1), dynamic(other/1).
fill(Goal) :- catch(( between(1, inf, N), call(Goal, N), fail ), error(resource_error(memory), _), true).
add_small(N) :- assertz(small(N)).
add_global(N) :- atomic_list_concat([key, N], Key), numlist(1, 1000, List), nb_setval(Key, List).
add_predicate(N) :- atomic_list_concat([name, N], Name), catch(Name, error(existence_error(_, _), _), true).
add_others(Count) :- forall(between(1, Count, N), assertz(other(f(N)))), write(room).
)";

}  // namespace

TEST_CASE("every hog is refused on one worker" * doctest::skip(kSanitized)) {
  checkHogs({"-w", "1"}, 3);
}

TEST_CASE("and on four" * doctest::skip(kSanitized)) {
  checkHogs({"-w", "4", "--grain", "1000"}, 4);
}

TEST_CASE("and all kinds at once" * doctest::skip(kSanitized)) {
  for (const std::string workers : {"1", "4"}) {
    const RunResult result =
        runOrrery(limited({"-w", workers, "--grain", "1000",
                           sourcePath("tests/cli/support/hogs.pl"), "-g", "all_at_once"}));
    INFO(workers, ": ", result.err);
    CHECK(result.out == "memory");
    CHECK(result.peakKilobytes / 1024 <=
          (workers == "1" ? 5 : 6) * kLimitMegabytes + kBaseMegabytes);
  }
}

TEST_CASE("endless standard input is refused, by the program and by the top level" *
          doctest::skip(kSanitized)) {
  for (const std::string source : {"cat /dev/zero", "yes", "yes 1.5,"}) {
    for (const std::string goal : {"-g 'read(_)'", ""}) {
      const RunResult result = runCommand(
          {"sh", "-c", source + " | \"$0\" --memory-limit 32M " + goal, orreryExecutable()},
          {.addressSpaceKilobytes = 2'000'000});
      INFO(source, " ", goal, ": ", result.err);
      CHECK(result.status == 2);
      CHECK(contains(result.err, "memory"));
      CHECK(result.peakKilobytes / 1024 <= 3 * kLimitMegabytes + kBaseMegabytes);
    }
  }
}

TEST_CASE("what is erased makes room at once") {
  for (const std::string goal : {
           "fill(add_small), retractall(small(_)), add_others(200000)",
           "fill(add_small), abolish(small/1), add_others(200000)",
           "fill(add_small), forall(between(1, 100000, _), once(retract(small(_)))), "
           "add_others(50000)",
           "fill(add_small), forall(between(1, 3000, N), (once(retract(small(_))), add_small(N))), "
           "write(room)",
           "fill(add_global), forall(nb_current(Key, _), nb_setval(Key, [])), add_others(200000)",
           "fill(add_small), small(7), retractall(other(f(7))), write(room)",
           "forall(between(1, 200000, N), assertz(wide(N, N, N))), wide(7, _, _), wide(_, 7, _), "
           "wide(_, _, 7), write(room)",
           "fill(add_predicate), G = sum_list([1], _), call(G), write(room)",
       }) {
    const RunResult result = runProgram(kFilling, limited({"-g", goal}));
    INFO(goal, ": ", result.err);
    CHECK(result.out == "room");
  }
}

TEST_CASE("a branch that is never reached takes no more than its share" *
          doctest::skip(kSanitized)) {
  const std::string program = R"(
    :- parallel branch/2.
    branch(_, first) :- dawdle(3000000).
    branch(Goal, later) :- member(_, [1, 2, 3]), call(Goal).
    :- parallel member/2.
    dawdle(N) :- N > 0 -> M is N - 1, dawdle(M) ; true.
    list :- length(List, 30000000), dawdle(10000000), List = [_|_].
    compound :- functor(Term, f, 60000000), dawdle(10000000), arg(1, Term, _).
    names :- between(1, inf, N), atomic_list_concat([name, N], Name), catch(Name, _, true), fail.
    power :- X is 7 ^ 80000000, X > 0.
  )";
  for (const std::string goal : {"list", "compound", "names", "power"}) {
    const RunResult result =
        runProgram(program, {"--simulate", "4", "--grain", "10000", "--memory-limit", "512M",
                             "--stats", "-g", "once(branch(" + goal + ", Which)), write(Which)"});
    INFO(goal, ": ", result.err);
    CHECK(result.out == "first");
    CHECK(!contains(result.err, "hand-overs: 0\n"));
    CHECK(result.peakKilobytes < 32 * 1024);
  }
}

TEST_CASE("arithmetic raises an error when the system refuses memory" * doctest::skip(kSanitized)) {
  for (const std::string power : {"80000", "800", "30"}) {
    for (const std::string operation : {"X * X", "X * X // (X + 1)", "X << 7"}) {
      const std::string goal = "X is 7 ^ " + power + ", catch((repeat, Y is " + operation +
                               ", assertz(kept(Y)), fail), error(resource_error(_), _), true),"
                               " retractall(kept(_)), write(caught)";
      const RunResult result =
          runOrrery({"-w", "1", "-g", goal}, {.addressSpaceKilobytes = 100'000});
      INFO(goal, ": ", result.err);
      CHECK(result.out == "caught");
    }
  }
}

TEST_CASE("the best of many solutions needs no list of them") {
  for (const std::string workers : {"1", "2"}) {
    const RunResult result = runProgram(
        ":- parallel between/3.\n",
        {"-w", workers, "--memory-limit", "32M", "-g",
         "aggregate_all(max(X mod 999983, at(X)), between(1, 2000000, X), Best), print(Best)"});
    CHECK(result.out == "max(999982,at(999982))");
  }
}

}  // namespace orrery::test
