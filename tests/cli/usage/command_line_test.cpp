#include <doctest/doctest.h>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {

TEST_CASE("goals run in order until one fails") {
  const RunResult result =
      runOrrery({"-g", "write(a)", "--goal=write(b).", "-g", "fail", "-g", "nl"});
  CHECK(result.out == "ab");
  CHECK(contains(result.err, "goal failed: fail"));
  CHECK(result.status == 1);
}

TEST_CASE("a goal's text reaches Prolog as it is") {
  CHECK(runOrrery({"-g", "Goal = [a,b], write(Goal)"}).out == "[a,b]");
  CHECK(runOrrery({"-g", "X = f(X)"}).status == 0);
  const ScratchFolder folder;
  folder.write("a.pl", ":- write(a).");
  folder.write("b.pl", ":- write(b).");
  CHECK(runOrrery({"-g", "[a,b]"}, {.folder = folder.path()}).out == "ab");
}

TEST_CASE("halt gives its status, and output is not lost") {
  const RunResult result = runOrrery({"-g", "write(a), halt(7)", "-g", "write(b)"});
  CHECK(result.out == "a");
  CHECK(result.status == 7);
}

TEST_CASE("after an error in a file the goals still run") {
  const RunResult result = runProgram("p(.\nq.\n", {"-g", "q, write(ran)"});
  CHECK(result.out == "ran");
  CHECK(result.status == 2);
}

TEST_CASE("-i enters the top level after the goals") {
  CHECK(runOrrery({"-g", "assertz(p(1))", "-i"}, {.input = "p(X)."}).out == "X = 1.\n");
}

TEST_CASE("arguments reach the flag argv") {
  const std::string show = "current_prolog_flag(argv, A), writeq(A)";
  CHECK(runOrrery({"-g", show, "--", "-w", "--", "b c"}).out == "[orrery,'-w',--,'b c']");
  CHECK(runProgram("#!/usr/bin/env orrery\n", {"one", "-g", show, "--", "two"}).out ==
        "['program.pl',one,two]");
}

TEST_CASE("options set the flags") {
  const RunResult result = runOrrery({"-w3", "--parallel", "all", "--memory-limit", "1.5G", "-g",
                                      "forall((member(F, [workers, parallel, memory_limit]), "
                                      "current_prolog_flag(F, V)), writeln(V))"});
  CHECK(result.out == "3\nall\n1610612736\n");
}

TEST_CASE("a size has many spellings, and a number is always decimal") {
  for (const char* size : {"536870912", "536870912b", "524288K", "512m", "512MB", "512MiB", "0512M",
                           "0.5G", ".5gb", "0.00048828125T"}) {
    INFO(size);
    CHECK(runOrrery({"--memory-limit", size, "-g", "current_prolog_flag(memory_limit, 536870912)"})
              .status == 0);
  }
  for (const char* size : {"G", "-1G", "1.2.3G", "1e9", "0x1G", "1GG", "infG", "9999999T"}) {
    INFO(size);
    CHECK(runOrrery({"--memory-limit", size, "-g", "true"}).status == 2);
  }
  CHECK(runOrrery({"-w", "010", "-g", "current_prolog_flag(workers, 10)"}).status == 0);
  CHECK(runOrrery({"--seed", "-1", "-g", "true"}).status == 2);
}

TEST_CASE("wrong usage names the option") {
  const std::vector<std::vector<std::string>> mistakes{
      {"--workers", "-1"},       {"--workers", "two"},    {"--workers", "99999999999999999999"},
      {"--parallel", "some"},    {"--grain", "1.5"},      {"--simulate", "0"},
      {"--keep", "append"},      {"--keep", "append/9"},  {"--memory-limit", "12Q"},
      {"--memory-limit", "100"}, {"--frobnicate", "now"}, {"--goal"}};
  for (const std::vector<std::string>& words : mistakes) {
    const RunResult result = runOrrery(words);
    INFO(words.back(), ": ", result.err);
    CHECK(contains(result.err, words.front()));
    CHECK(result.out == "");
    CHECK(result.status == 2);
  }
}

TEST_CASE("a missing value and a misplaced `lab` are explained") {
  CHECK(contains(runOrrery({"-g", "true", "-w"}).err, "-w needs a value"));
  const RunResult result = runOrrery({"-w", "2", "lab", "-g", "true"});
  CHECK(contains(result.err, "first word"));
  CHECK(result.status == 2);
}

TEST_CASE("--stats reports on standard error") {
  const RunResult result = runOrrery({"--stats", "--simulate", "2", "-g", "true"});
  for (const char* name : {"inferences: ", "\nseconds: ", "hand-overs: ", "bytes copied: ",
                           "wasted inferences: ", "collections: ", "simulated seconds: "}) {
    CHECK(contains(result.err, name));
  }
  CHECK(result.out == "");
}

TEST_CASE("--clock chooses the simulator's clock, and needs a simulation") {
  const auto errorsOf = [](std::vector<std::string> words, int status) {
    words.insert(words.end(), {"--stats", "-g", "true"});
    const RunResult result = runOrrery(words);
    CHECK(result.status == status);
    return result.err;
  };
  CHECK(contains(errorsOf({"--simulate", "2"}, 0), "clock: modelled\n"));
  for (const std::string clock : {"modelled", "measured"}) {
    CHECK(contains(errorsOf({"--clock", clock, "--simulate", "2"}, 0), "clock: " + clock));
    CHECK(contains(errorsOf({"--clock", clock}, 2), "add --simulate"));
  }
  CHECK(contains(errorsOf({"--simulate", "2", "--clock", "wall"}, 2), "modelled or measured"));
}

TEST_CASE("--costs and --cost choose the simulated machine") {
  const auto secondsWith = [](std::vector<std::string> words) {
    words.insert(words.end(), {"--simulate", "1", "--stats", "-g",
                               "forall(between(1, 50000, X), atom(a(X)) ; true)"});
    const std::string figures = runOrrery(words).err;
    const std::string name = "simulated seconds: ";
    return std::stod(figures.substr(figures.find(name) + name.size()));
  };
  CHECK(secondsWith({"--cost", "inference=400", "--costs", "ideal"}) /
            secondsWith({"--costs", "ideal"}) ==
        doctest::Approx(100).epsilon(0.01));
  CHECK(contains(runOrrery({"--costs", "dear", "-g", "true"}).err, "add --simulate"));
  CHECK(contains(runOrrery({"--simulate", "2", "--costs", "free"}).err, "calibrated, ideal, dear"));
  CHECK(contains(runOrrery({"--simulate", "2", "--cost", "copied_byte=-1"}).err, "must be from 0"));
}

TEST_CASE("--version agrees with the flag") {
  CHECK(runOrrery({"--version"}).out ==
        runOrrery({"-g",
                   "current_prolog_flag(version_data, orrery(A, B, C, _)), "
                   "format('orrery ~d.~d.~d~n', [A, B, C])"})
            .out);
}

TEST_CASE("a closed pipe ends even a program that catches every error, and quietly") {
  const RunResult result = runOrrery({"-g", "repeat, catch(writeln(again), _, true), fail"},
                                     {.output = Output::ClosedPipe});
  CHECK(result.err == "");
  CHECK(result.status == 2);
}

}  // namespace orrery::test
