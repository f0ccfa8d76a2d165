// Which words of a command line are a script's.
#include <doctest/doctest.h>

#include <filesystem>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kEcho = R"(
:- initialization(show, main).
show :- current_prolog_flag(argv, Words), writeq(Words).
test :- write(tested).
)";

struct Scripts : ScratchFolder {
  Scripts() {
    write("plain.pl", kEcho);
    write("script", "#!/usr/bin/env orrery" + std::string(kEcho));
  }
  RunResult run(std::vector<std::string> words) const {
    return runOrrery(std::move(words), {.folder = path()});
  }
};

}  // namespace

TEST_CASE_FIXTURE(Scripts, "a #! script gets every word that is not one of our options") {
  CHECK(run({"script", "--top=2", "-5", "a", "-", "-x", "--script", "b"}).out ==
        "[script,'--top=2','-5',a,-,'-x','--script',b]");
  CHECK(run({"script", "-input", "-height", "-w", "wide", "--seed=x", "-g"}).out ==
        "[script,'-input','-height','-w',wide,'--seed=x','-g']");
  CHECK(run({"-w", "1", "script", "-5", "--", "-g"}).out == "[script,'-5','-g']");
}

TEST_CASE_FIXTURE(Scripts, "our options still work after a #! script") {
  CHECK(run({"script", "-5", "-g", "test", "-w1", "--grain=5", "b"}).out ==
        "tested[script,'-5',b]");
  CHECK(contains(run({"script", "--help"}).out, "#!/usr/bin/env -S orrery --script"));
}

TEST_CASE_FIXTURE(Scripts, "an unknown option is refused anywhere else") {
  for (const RunResult& result : {run({"plain.pl", "--top=2"}), run({"--top=2", "script"})}) {
    CHECK(result.status == 2);
    CHECK(contains(result.err, "unknown option --top=2"));
  }
}

TEST_CASE_FIXTURE(Scripts, "after --script FILE every word is the script's") {
  CHECK(run({"--script", "plain.pl", "--help", "-i", "-w", "1", "--", "", "lab"}).out ==
        "['plain.pl','--help','-i','-w','1',--,'',lab]");
  write("first.pl", "first :- write(first).");
  CHECK(run({"first.pl", "-g", "first", "--script=script", "-g", "test"}).out ==
        "first[script,'-g',test]");
  CHECK(contains(run({"--script"}).err, "--script needs a value"));
}

TEST_CASE_FIXTURE(Scripts, "the system runs a script that starts as the manual shows") {
  namespace fs = std::filesystem;
  fs::permissions(write("tool", "#!/usr/bin/env -S orrery --script" + std::string(kEcho)),
                  fs::perms::owner_all);
  const std::string programs = fs::path(orreryExecutable()).parent_path();
  CHECK(runCommand({"./tool", "--version", "-5"},
                   {.environment = {"PATH=" + programs}, .folder = path()})
            .out == "['./tool','--version','-5']");
}

}  // namespace orrery::test
