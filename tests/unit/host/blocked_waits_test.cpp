// Time limits and cancellation end every wait for another process.
#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <filesystem>
#include <optional>
#include <thread>
#include <utility>

#include "tests/support/child.hpp"
#include "tests/support/paths.hpp"
#include "tests/unit/support/hosts.hpp"

namespace orrery::test {
namespace {

const std::string kCancelled = "the query was cancelled";
const std::string kOutOfTime = "the query ran out of time";

// In a child: standard input never brings anything, and nobody reads standard output. The FIFO
// `lonely` has nobody at its other end, and `stuck` has somebody who does nothing.
struct Stalled {
  explicit Stalled(const ScratchFolder& folder) {
    std::filesystem::current_path(folder.path());
    std::array<int, 2> input{};
    if (::pipe(input.data()) != 0 || ::pipe(output.data()) != 0) std::abort();
    ::dup2(input[0], STDIN_FILENO);
    ::dup2(output[1], STDOUT_FILENO);
    ::mkfifo("lonely", 0600);
    ::mkfifo("stuck", 0600);
    stuck = ::open("stuck", O_RDWR | O_CLOEXEC);
  }

  // Or else the engine would rightly wait to write what it has in its buffers.
  void removeReaders() {
    ::close(std::exchange(output[0], -1));
    ::close(std::exchange(stuck, -1));
  }

  std::array<int, 2> output{};
  int stuck = -1;
};

std::string whenStalled(const std::function<std::string(Engine&, Stalled&)>& work) {
  const ScratchFolder folder;
  return inChild([&] {
    Stalled stalled(folder);
    Engine engine(sharingEverything());
    std::string result = work(engine, stalled);
    stalled.removeReaders();
    return result;
  });
}

// Cancels once the goal has called `started`, and the condition holds.
std::string cancelledResultOf(
    Engine& engine, const std::string& goal,
    const std::function<bool()>& condition = [] { return true; }) {
  std::jthread canceller;
  engine.define("started", [&] {
    canceller = std::jthread([&] {
      while (!condition()) std::this_thread::yield();
      engine.cancel();
    });
  });
  return resultOf(engine, goal);
}

const std::vector<std::string> kEndlessWaits{
    "get_char(_)",
    "read(_)",
    "at_end_of_stream",
    "consult(user)",
    "open(stuck, read, S), read_line_to_codes(S, _)",
    "open(lonely, read, _)",
    "open(lonely, write, _)",
    "consult(lonely)",
    "setup_call_cleanup(open(lonely, read, S), true, close(S))",
    "shell('sleep 100000')",
    "process_create(path(sleep), [100000], [])",
    "open(pipe(cat), read, S), get_char(S, _)",
    "open(pipe(cat), read, S), close(S)",
    "process_create(path(cat), [], [stdin(pipe(_)), stdout(null), process(P)]), process_wait(P, _)",
    "sleep(100000)",
    "format('~*c', [200000, 0'x]), flush_output",
    "between(1, inf, N), write(N), fail",
    "open(stuck, write, S), repeat, write(S, text), fail"};

}  // namespace

TEST_CASE("a wait ends at the host's time limit or cancellation, whatever catches") {
  for (const std::string& wait : kEndlessWaits) {
    INFO(wait);
    const std::string goal = "catch((" + wait + "), X, true)";
    CHECK(whenStalled([&](Engine& engine, Stalled&) {
            return resultOf(engine, goal, {}, {.seconds = 0.05});
          }) == kOutOfTime);
    CHECK(whenStalled([&](Engine& engine, Stalled&) {
            return cancelledResultOf(engine, "started, " + goal);
          }) == kCancelled);
  }
}

TEST_CASE("a wait ends at the program's own time limit, and the program goes on") {
  for (const std::string& wait : kEndlessWaits) {
    INFO(wait);
    CHECK(whenStalled([&](Engine& engine, Stalled& stalled) {
            engine.define("stop_reading", [&] { stalled.removeReaders(); });
            return resultOf(
                engine, "catch(call_with_time_limit(0.05, (" + wait + ")), X, true), stop_reading");
          }) == "time_limit_exceeded");
  }
}

TEST_CASE("the wait for a reader at the end of a query is limited too") {
  CHECK(whenStalled([](Engine& engine, Stalled& stalled) {
          const std::string filling(::fcntl(stalled.output[1], F_GETPIPE_SZ), 'x');
          if (::write(STDOUT_FILENO, filling.data(), filling.size()) < 0) std::abort();
          return resultOf(engine, "X = small, write(X)", {}, {.seconds = 0.05});
        }) == kOutOfTime);
}

TEST_CASE("a cleanup handler can close the stream on which its goal was stuck") {
  CHECK(whenStalled([](Engine& engine, Stalled&) {
          return resultOf(engine,
                          "setup_call_cleanup(open(stuck, write, S, [buffer(false)]), "
                          "call_with_time_limit(0.05, tab(S, 200000)), close(S)), X = written");
        }) == "time_limit_exceeded");
}

TEST_CASE("a read that was given up loses no input") {
  CHECK(whenStalled([](Engine& engine, Stalled&) {
          return resultOf(engine, R"(
            open(stuck, read, In), open(stuck, write, Out, [buffer(false)]), write(Out, 'half(a, '),
            catch(call_with_time_limit(0.05, read(In, _)), time_limit_exceeded, true),
            write(Out, 'whole).\n'), read(In, X))");
        }) == "half(a,whole)");
}

TEST_CASE("a write that was given up loses no output") {
  CHECK(whenStalled([](Engine& engine, Stalled&) {
          return resultOf(engine, R"(
            open(stuck, write, Out), format(Out, '~*c', [30000, 0'x]),
            flush_output(Out), format(Out, '~*c', [30000, 0'x]), flush_output(Out),
            format(Out, '~*c', [30000, 0'x]),
            catch(call_with_time_limit(0.05, flush_output(Out)), time_limit_exceeded, true),
            open(stuck, read, In), forall(between(1, 60000, _), get_char(In, x)),
            nl(Out), close(Out), read_line_to_codes(In, Rest), length(Rest, X))");
        }) == "30000");
}

TEST_CASE("a FIFO is opened once its other end is") {
  CHECK(whenStalled([](Engine& engine, Stalled&) {
          const std::jthread writer(
              [] { Engine().once("open(lonely, write, S), write(S, 'hello.'), close(S)"); });
          return resultOf(engine, "open(lonely, read, S), read(S, A), read(S, B), X = A-B");
        }) == "hello-end_of_file");
}

TEST_CASE("a command that is given up is ended, with all that it has started") {
  CHECK(whenStalled([](Engine& engine, Stalled&) {
          const int reader = ::open("lonely", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
          // The long sleep mostly begins after the command has been asked to end.
          std::string result =
              cancelledResultOf(engine,
                                R"(started, shell('trap "" TERM; )"
                                R"((touch begun; sleep 0.1; sleep 100000; :) > lonely; :', X))",
                                [] { return std::filesystem::exists("begun"); });
          // This returns once no process has the FIFO open.
          ::fcntl(reader, F_SETFL, 0);
          char byte = 0;
          return ::read(reader, &byte, 1) == 0 ? result : "";
        }) == kCancelled);
}

TEST_CASE("host code that waits can ask whether to stop") {
  std::optional<Engine> engine;
  const auto wait = [&] {
    while (!engine->isStopping()) std::this_thread::yield();
    return false;
  };
  engine.emplace(EngineOptions{.input = [&](std::span<char>) { return wait() ? 1U : 0U; }});
  engine->define("wait", wait);
  for (const std::string goal : {"wait", "get_char(_)"}) {
    CHECK(resultOf(*engine, goal + " -> X = yes ; X = no", {}, {.seconds = 0.01}) == kOutOfTime);
    CHECK(resultOf(*engine, "call_with_time_limit(0.01, " + goal + "), X = yes") ==
          "time_limit_exceeded");
  }
}

}  // namespace orrery::test
