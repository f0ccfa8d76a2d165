// The executable under closed descriptors, limits on files, and Ctrl-C while it waits.
#include <doctest/doctest.h>

#include "tests/cli/support/terminal.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

// In the script, "$@" runs the goal.
RunResult runInShell(const ScratchFolder& folder, const std::string& script,
                     const std::string& goal) {
  return runCommand({"sh", "-c", script, "sh", orreryExecutable(), "-g", goal},
                    {.folder = folder.path()});
}

}  // namespace

TEST_CASE("what is printed to a closed stream lands in no file") {
  for (const std::string closing : {">&-", "2>&-", "<&- >&- 2>&-"}) {
    INFO(closing);
    const ScratchFolder folder;
    const RunResult result = runInShell(
        folder, "\"$@\" " + closing,
        "open(data, append, _), open(data, append, _), open(data, append, S), write(S, data), "
        "flush_output(S), write(out), flush_output, write(user_error, err)");
    CHECK(readFile(folder.path() + "/data") == "data");
    CHECK(result.status == 2);
  }
}

TEST_CASE("a limit on the size of files stops only a file that reaches it") {
  const ScratchFolder folder;
  for (const std::string blocks : {"0", "1", "1024"}) {
    const RunResult result = runInShell(folder, "ulimit -f " + blocks + "; \"$@\"",
                                        "open(data, write, S), catch((repeat, write(S, x), fail), "
                                        "error(io_error(A, _), _), write(A))");
    CHECK(result.out == "write");
  }
  const RunResult lab = runCommand(
      {"sh", "-c", "ulimit -f 1; \"$0\" lab -g true -w 1 --html page", orreryExecutable()},
      {.folder = folder.path()});
  CHECK(lab.status == 2);
  CHECK(contains(lab.err, "cannot write page"));
}

TEST_CASE("a closed pipe ends quietly even a program that catches everything") {
  const RunResult result =
      runOrrery({"-g", "repeat, catch((write(x), flush_output), _, true), fail"},
                {.output = Output::ClosedPipe});
  CHECK(result.status == 2);
  CHECK(result.err == "");
}

TEST_CASE("Ctrl-C stops a loop of commands") {
  for (const std::string command : {"echo begun", "echo begun; sleep 100000"}) {
    const RunResult result =
        runOrrery({"-g", "repeat, shell('" + command + "'), fail"}, {.interruptAfter = "begun"});
    CHECK(result.status == 130);
  }
}

TEST_CASE("at the top level, Ctrl-C stops a command and a time limit stops a read") {
  const ScratchFolder folder;
  Terminal terminal(folder, {});
  terminal.enter("repeat, shell('echo begun; sleep 100000'), fail.");
  terminal.expect("begun\n");
  terminal.type("\x03");
  terminal.expect("Stopped.");
  terminal.enter("catch(call_with_time_limit(0.05, read(_)), Ball, true).");
  terminal.expect("Ball = time_limit_exceeded.");
  terminal.enter("X is 1 + 1.");
  terminal.expect("X = 2.");
}

// The sanitizer opens a pipe to check an object's type, and reports a fault if it cannot.
TEST_CASE("with no descriptor left, a stray byte is read, and UTF-16 waits for one" *
          doctest::skip(kSanitized)) {
  const ScratchFolder folder;
  folder.write("latin", "\xE9");
  folder.write("wide", "\xFF\xFE\xBB\x03");
  const std::string goal =
      "open(latin, read, Latin), open(wide, read, Wide), "
      "open(wide, read, Bytes, [type(binary)]), peek_byte(Bytes, _), "
      "\\+ catch((repeat, open(latin, read, _), fail), _, fail), get_char(Latin, é), "
      "forall(member(Goal, [get_char(Wide, λ), set_stream(Bytes, type(text))]), "
      "catch(Goal, error(io_error(read, _), _), true)), "
      "close(Latin), close(Bytes), open(wide, read, Again), get_char(Again, λ)";
  const RunResult result =
      runCommand({"sh", "-c", R"(ulimit -n 32 && exec "$0" -g "$1")", orreryExecutable(), goal},
                 {.folder = folder.path()});
  CHECK(result.err == "");
  CHECK(result.status == 0);
}

}  // namespace orrery::test
