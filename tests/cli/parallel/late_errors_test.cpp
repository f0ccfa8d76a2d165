// An error strikes in the goal that caused it, though that goal ran ahead and was told all was
// well.
#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kWriters = R"(
:- parallel item/2.
item(Last, N) :- between(1, Last, Half), member(Side, [1, 0]), N is 2 * Half - Side, dawdle(3000).
:- parallel between/3.
dawdle(N) :- N > 0 -> M is N - 1, dawdle(M) ; true.

% Prints the items at which the goal raised an error.
failures(N, Goal) :-
    findall(N, ( item(6, N), catch(( Goal, fail ), error(_, _), true) ), Failed),
    format(user_error, '~w', [Failed]).

block(Stream, N) :- Code is 0'a + N, format(Stream, '~*c~n', [9999, Code]).

total(Summands) :-
    catch(aggregate_all(sum(X), ( item(6, N), write(N), nth1(N, Summands, X) ), Sum),
          error(evaluation_error(Sum), _), true),
    format(user_error, '~w', [Sum]).
)";

const std::vector<std::vector<std::string>> kWriterSchedules = {
    {"-w", "1"},
    {"-w", "3", "--grain", "0"},
    {"--simulate", "4", "--seed", "1", "--grain", "0"},
    {"--simulate", "8", "--seed", "2", "--grain", "5000"},
    {"--simulate", "64", "--seed", "3"},
};

void checkEverywhere(const std::string& goal, const std::string& errors,
                     const RunOptions& options = {}, const std::string& output = "") {
  for (std::vector<std::string> words : kWriterSchedules) {
    INFO(goal, " with ", words[0], " ", words[1]);
    words.insert(words.end(), {"-g", goal});
    const RunResult result = runProgram(kWriters, words, options);
    CHECK(result.err.substr(0, errors.size()) == errors);
    CHECK(result.out == output);
  }
}

}  // namespace

TEST_CASE("a flush to a full disk fails where it is called") {
  checkEverywhere(
      "open('/dev/full', write, S), failures(N, (N mod 3 =:= 0, write(S, N), flush_output(S)))",
      "[3,6,9,12]");
  checkEverywhere("failures(N, (N mod 4 =:= 1, write(N), flush_output))", "[1,5,9]",
                  {.output = Output::FullDisk});
}

TEST_CASE("a write fails when it fills the buffer, or has no bytes in the encoding") {
  checkEverywhere("open('/dev/full', write, S), failures(N, block(S, N))", "[4,8,12]");
  checkEverywhere("failures(N, block(user_output, N))", "[4,8,12]", {.output = Output::FullDisk});
  checkEverywhere(
      "open('/dev/null', write, S, [encoding(iso_latin_1)]),"
      " failures(N, (C is 250 + N, N mod 2 =:= 0, put_code(S, C)))",
      "[6,8,10,12]");
}

TEST_CASE("what other streams got before the failure they get once") {
  checkEverywhere(
      "open('/dev/full', write, S), failures(N, (write(N), flush_output, N mod 5 =:= 0,"
      " write(S, N), flush_output(S)))",
      "[5,10]", {}, "123456789101112");
}

TEST_CASE("a file that reaches its size limit holds the same text") {
  const ScratchFolder scratch;
  const std::string program = scratch.write("writers.pl", kWriters);
  std::string expected;
  for (const std::vector<std::string>& schedule : kWriterSchedules) {
    // A block of the limit is 512 bytes.
    std::vector<std::string> command{
        "sh", "-c", "ulimit -f 90 && exec \"$@\"", "sh", orreryExecutable(), program};
    command.insert(command.end(), schedule.begin(), schedule.end());
    command.insert(command.end(),
                   {"-g", "open(blocks, write, S, [buffer(line)]), failures(N, block(S, N))"});
    const RunResult result = runCommand(command, {.folder = scratch.path()});
    INFO(schedule[0], " ", schedule[1]);
    CHECK(result.err == "[5,6,7,8,9,10,11,12]");
    const std::string written = readFile(scratch.path() + "/blocks");
    CHECK(written.size() == 90 * 512);
    if (expected.empty()) expected = written;
    CHECK((written == expected));
  }
}

TEST_CASE("a sum overflows at the solution that makes it") {
  checkEverywhere("total([1.0e308, 1, 1, 1, 1.0e308, 1, 1, 1, 1, 1, 1, 1])", "float_overflow", {},
                  "12345");
  checkEverywhere("total([1, 10 ^ 400, 1, 1, 1, 0.5, 1, 1, 1, 1, 1, 1])", "float_overflow", {},
                  "123456");
  checkEverywhere("total([0.5, 1, 1, inf, 1, 1, -inf, 1, 1, 1, 1, 1])", "undefined", {}, "1234567");
  checkEverywhere("total([1.0e308, 1, -1.0e308, 1, 1.0e308, -1.0e308, 1, 1, 1, 1, 1, 1])", "6.0",
                  {}, "123456789101112");
}

}  // namespace orrery::test
