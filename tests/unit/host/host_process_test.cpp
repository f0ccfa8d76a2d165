// An engine lives with what its host has done to the process, and does not kill it.
#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <thread>

#include "tests/support/child.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/process.hpp"
#include "tests/unit/support/hosts.hpp"

namespace orrery::test {
namespace {

void loseReaderOfOutput() {
  std::array<int, 2> ends{};
  if (::pipe(ends.data()) != 0) std::abort();
  ::dup2(ends[1], STDOUT_FILENO);
  ::close(ends[0]);
}

void limitFileSize(rlim_t bytes) {
  const rlimit limit{bytes, bytes};
  ::setrlimit(RLIMIT_FSIZE, &limit);
}

}  // namespace

TEST_CASE("no file takes the place of a standard stream that is closed") {
  for (const bool closedFirst : {true, false}) {
    const ScratchFolder folder;
    const std::string data = folder.write("data", "term.\n");
    const std::string result = inChild([&] {
      const auto closeAll = [] {
        for (int number = 0; number < 3; ++number) ::close(number);
      };
      if (closedFirst) closeAll();
      Engine engine;
      if (!closedFirst) closeAll();
      return resultOf(engine, R"(
        open(Data, read, _), open(Data, append, _), open(Data, append, _),
        findall(E, ( member(G, [read(_), (write(out), flush_output), write(user_error, err)]),
                     catch(G, error(E, _), true) ), X))",
                      {{"Data", data}});
    });
    CHECK(result ==
          "[io_error(read,user_input),io_error(write,user_output),io_error(write,user_error)]");
    CHECK(readFile(data) == "term.\n");
  }
}

TEST_CASE("nor does a file of the host's, unless the host puts it there") {
  const ScratchFolder folder;
  const std::string data = folder.write("data", "");
  inChild([&] {
    ::close(STDOUT_FILENO);
    Engine engine;
    const int file = ::open(data.c_str(), O_WRONLY);
    resultOf(engine, "X = stray, write(X), flush_output");
    ::dup2(file, STDOUT_FILENO);
    return resultOf(engine, "X = meant, write(X)");
  });
  CHECK(readFile(data) == "meant");
}

TEST_CASE("a closed pipe is an error, and no signal") {
  CHECK(inChild([] {
          loseReaderOfOutput();
          Engine engine(sharingEverything());
          std::string result = resultOf(engine, "between(1, inf, X), write(X), fail");
          // This is written only as the query ends.
          resultOf(engine, "catch(flush_output, _, true), X = last, write(X)");
          sigset_t blocked;
          ::pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
          return sigismember(&blocked, SIGPIPE) == 1 ? "left blocked" : result;
        }) == "io_error(write,user_output)");
}

TEST_CASE("a host can ask to hear of a closed pipe") {
  CHECK(inChild([] {
          loseReaderOfOutput();
          Engine engine;
          engine.onBrokenPipe([&] { engine.cancel(); });
          return resultOf(engine, "repeat, catch((write(X), flush_output), _, true), fail");
        }) == "the query was cancelled");
}

TEST_CASE("a file past the limit on size is an error, and no signal") {
  const ScratchFolder folder;
  for (const rlim_t bytes : {0, 4096, 1 << 20}) {
    CHECK(inChild([&] {
            limitFileSize(bytes);
            Engine engine;
            return resultOf(engine,
                            "open(File, write, S), "
                            "catch((repeat, write(S, text), fail), error(io_error(X, _), _), true)",
                            {{"File", folder.path() + "/large"}});
          }) == "write");
  }
}

TEST_CASE("a limit on the size of files does not limit native code") {
  const auto countNative = [] {
    Engine engine({.workers = 1, .nativeCode = NativeCode::Always});
    engine.once(R"(
      forall(between(1, 1500, N),
             ( atomic_list_concat([p, N], Name), Head =.. [Name, L], length(L, 9),
               assertz((Head :- L = [_|T], L \== T)), call(Name, _) )))");
    return std::to_string(engine.statistics().nativePredicates);
  };
  CHECK(inChild([&] {
          limitFileSize(128 << 10);
          return countNative();
        }) == countNative());
}

TEST_CASE("one engine can set variables while others, and the host, read the environment") {
  CHECK(
      inChild([] {
        const auto keepRunning = [](const char* goal) {
          return std::jthread([goal](const std::stop_token& stop) {
            while (!stop.stop_requested()) Engine({.workers = 1}).once(goal);
          });
        };
        const std::array readers{
            keepRunning("forall(between(1, 500, _), \\+ getenv(orrery_absent, _))"),
            keepRunning("forall(between(1, 500, _), \\+ exists_file('~/orrery absent'))"),
            keepRunning("shell(true)"), std::jthread([](const std::stop_token& stop) {
              // The C library reads the array with no lock, which ThreadSanitizer would report.
              while (!kSanitized && !stop.stop_requested() &&
                     std::getenv("orrery_absent") == nullptr)
                continue;
            })};
        Engine({.workers = 1})
            .once(
                "forall(between(1, 5000, N), (atomic_list_concat([orrery_, N], V), setenv(V, N)))");
        Engine other;
        return std::getenv("orrery_5000") +
               resultOf(other, "setenv(orrery_1, 7), shell('exit $orrery_1', X)");
      }) == "50007");
}

}  // namespace orrery::test
