// Scripts: which words of a command line are theirs, their options, their children and their end.
#include <doctest/doctest.h>

#include <filesystem>
#include <utility>

#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

constexpr std::string_view kEcho = R"(
:- initialization(show, main).
show :- current_prolog_flag(argv, Words), writeq(Words).
test :- write(tested).
)";

constexpr std::string_view kToolWithOptions = R"(
:- initialization(main, main).
opt_type(n, top, natural).
opt_type(top, top, natural).
opt_type(dry_run, dry_run, boolean).
opt_type(format, format, oneof([csv, json])).
opt_help(help(usage), ' [options] FILE...').
opt_help(top, 'How many of the words to show, from the most frequent of them to the least').
opt_help(dry_run, "Change 100% of ~nothing").
opt_meta(top, 'N').
main(Words) :- argv_options(Words, Files, Options), writeq(Files-Options).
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

TEST_CASE_FIXTURE(Scripts, "--help is made from the description of the options") {
  write("tool", kToolWithOptions);
  CHECK(run({"--script", "tool", "a", "-n2", "--dry-run"}).out == "[a]-[top(2),dry_run(true)]");
  const RunResult help = run({"--script", "tool", "--help"});
  CHECK(help.status == 0);
  CHECK(help.out == "");
  CHECK(help.err ==
        "Usage: tool [options] FILE...\n\nOptions:\n"
        "-h, -?, --help     Show this help message and exit\n"
        "-n N, --top=N      How many of the words to show, from the most frequent of them\n"
        "                   to the least\n"
        "--dry-run          Change 100% of ~nothing\n"
        "--format=csv|json\n");
}

TEST_CASE_FIXTURE(Scripts, "a faulty option is named, and the script does not run") {
  write("tool", kToolWithOptions);
  for (const auto& [word, complaint] :
       {std::pair{"--colour", "unknown option --colour (-h for help)"},
        {"-n", "option -n needs a positive integer"},
        {"--format=xml", "option --format needs one of csv, json, not xml"}}) {
    const RunResult result = run({"--script", "tool", word});
    CHECK(result.status == 1);
    CHECK(result.out == "");
    CHECK(result.err == "error: " + std::string(complaint) + "\n");
  }
}

TEST_CASE_FIXTURE(Scripts, "the goals of at_halt/1 run once, however the run ends") {
  write("hooks.pl", ":- at_halt(write(c)).\n:- at_halt(write(d)).\n");
  for (const auto& [ending, status] :
       {std::pair{"true", 0}, {"fail", 1}, {"throw(a)", 2}, {"halt", 0}, {"halt(7)", 7}}) {
    const RunResult result =
        run({"hooks.pl", "-g", "at_halt(write(b)), at_halt(write(a)), " + std::string(ending)});
    CHECK(result.out == "abcd");
    CHECK(result.status == status);
  }
}

TEST_CASE_FIXTURE(Scripts, "a goal of at_halt/1 may fail, throw, halt or cancel the halt") {
  const RunResult faulty = run({"-g", "at_halt(write(last)), at_halt(fail), at_halt(throw(ball))"});
  CHECK(faulty.out == "last");
  CHECK(contains(faulty.err, "ball"));
  CHECK(contains(faulty.err, "goal failed"));
  const RunResult halting = run({"-g", "at_halt(write(last)), at_halt(halt(5))"});
  CHECK(halting.out == "last");
  CHECK(halting.status == 5);
  const RunResult cancelled = run({"-g", "at_halt(cancel_halt(busy)), ( halt(3) ; write(on) )"});
  CHECK(cancelled.out == "on");
  CHECK(cancelled.status == 0);
}

TEST_CASE_FIXTURE(Scripts, "Ctrl-C ends a wait for a process, and the script still tidies up") {
  for (const std::string wait :
       {"process_create(path(sh), ['-c', 'echo begun; exec sleep 100000'], [])",
        "open(pipe('cat; echo begun; exec sleep 100000'), write, S), close(S)",
        "process_create(path(cat), [], [stdin(pipe(_)), stdout(pipe(S))]), writeln(begun), "
        "flush_output, get_char(S, _)",
        "process_create(path(cat), [], [stdin(pipe(_)), process(P)]), writeln(begun), "
        "process_wait(P, _)"}) {
    INFO(wait);
    const ScratchFolder temporary;
    const RunResult result =
        runOrrery({"-g", "tmp_file_stream(text, _, _), at_halt(write(tidied)), " + wait},
                  {.environment = {"TMPDIR=" + temporary.path()}, .interruptAfter = "begun"});
    CHECK(result.status == 130);
    CHECK(result.out == "begun\ntidied");
    CHECK(std::filesystem::is_empty(temporary.path()));
  }
}

TEST_CASE_FIXTURE(Scripts, "what a process prints comes in order with our own output") {
  CHECK(
      run({"-w", "4", "--parallel", "all", "--grain", "0", "-g",
           "forall(member(N, [1, 2, 3]), (write(N), process_create(path(printf), ['<%s>', N], "
           "[]))), open(pipe(sort), write, S), write(S, 'b\\na\\n'), write(:), close(S), write(.)"})
          .out == "1<1>2<2>3<3>:a\nb\n.");
}

TEST_CASE_FIXTURE(Scripts, "a process that fails or is missing is reported by name") {
  CHECK(contains(run({"-g", "process_create('/bin/sh', ['-c', 'exit 3'], [])"}).err,
                 "/bin/sh ended with status 3"));
  CHECK(contains(run({"-g", "process_create(sort, [], [])"}).err, "write path(sort)"));
}

}  // namespace orrery::test
