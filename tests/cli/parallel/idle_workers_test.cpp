// Workers with nothing to do must sleep, and stay asleep.
#include <doctest/doctest.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <map>
#include <thread>

#include "tests/cli/support/terminal.hpp"
#include "tests/support/patience.hpp"
#include "tests/support/process.hpp"

namespace orrery::test {
namespace {

/// For each thread, its state and how often it has left its core.
using Activity = std::map<std::string, std::string>;

Activity activityOf(pid_t process) {
  Activity activity;
  for (const auto& thread :
       std::filesystem::directory_iterator("/proc/" + std::to_string(process) + "/task")) {
    for (const std::string& line : linesOf(readFile(thread.path() / "status"))) {
      if (line.starts_with("State:") || contains(line, "ctxt_switches")) {
        activity[thread.path().filename()] += line + '\n';
      }
    }
  }
  return activity;
}

/// A thread that spins is never seen asleep, and one that polls changes its counts. A busy machine
/// only makes the wait longer. The one thread that reads the terminal does wake now and then.
bool fallsAsleep(pid_t process) {
  constexpr std::chrono::milliseconds kLook{200};
  for (int look = 0; look < kPatience / kLook; ++look) {
    const Activity before = activityOf(process);
    std::this_thread::sleep_for(kLook);
    const auto sleeps = [](const auto& thread) { return contains(thread.second, "(sleeping)"); };
    Activity after = activityOf(process);
    const auto woke = [&](const auto& thread) { return after[thread.first] != thread.second; };
    if (std::ranges::all_of(before, sleeps) && std::ranges::count_if(before, woke) <= 1)
      return true;
  }
  return false;
}

}  // namespace

TEST_CASE("workers sleep after a parallel search, while the program waits for input") {
  const ScratchFolder folder;
  folder.write("search.pl", R"(
    :- parallel between/3.
    burn(N) :- N > 0 -> M is N - 1, burn(M) ; true.
    search :- between(1, 2000, _), burn(1000), fail ; true.
    main :- search, write(searched), nl, read(_), main.
  )");
  std::vector<std::string> arguments{"-w", "4", "search.pl", "-g", "main"};
  std::size_t leastThreads = 1;
  SUBCASE("under the adaptive policy") {}
  // A grain makes the engine start workers, however few the cores.
  SUBCASE("with a grain") {
    arguments.insert(arguments.begin(), {"--grain", "1000"});
    leastThreads = 2;
  }
  // On a better terminal, another thread wakes to draw the status line.
  Terminal terminal(folder, arguments, {"TERM=dumb"});
  for (int round = 0; round < 2; ++round) {
    terminal.expect("searched");
    CHECK(activityOf(terminal.process()).size() >= leastThreads);
    CHECK(fallsAsleep(terminal.process()));
    terminal.type("again.\n");
  }
}

}  // namespace orrery::test
