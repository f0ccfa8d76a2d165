// What a server pays to answer each request in an engine of its own, which starts from a snapshot
// of a million facts. Prints a Markdown table.
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <fstream>
#include <orrery.hpp>
#include <thread>

namespace {

constexpr int kFacts = 1'000'000;
constexpr int kRounds = 9;
constexpr int kRequests = 40'000;

template <class Work>
double secondsFor(Work work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

double residentKilobytes() {
  double pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * static_cast<double>(::sysconf(_SC_PAGESIZE)) / 1024;
}

void report(const char* what, double figure, const char* unit) {
  std::printf("| %s | %.2f %s |\n", what, figure, unit);
  std::fflush(stdout);
}

/// The keys lie far apart, so most look-ups miss the cache.
void lookUp(orrery::Engine& engine, int request) {
  const int key = static_cast<int>(request * 7919LL % kFacts);
  if (engine.once("account(Id, Owner)", {{"Id", key}}).value()["Owner"].name() !=
      "owner " + std::to_string(key)) {
    throw std::runtime_error("a wrong answer");
  }
}

void serve(const orrery::Snapshot& snapshot) {
  for (int request = 0; request < kRequests; ++request) {
    orrery::Engine engine(snapshot);
    lookUp(engine, request);
  }
}

void serveInOneEngine(const orrery::Snapshot& snapshot) {
  orrery::Engine engine(snapshot);
  for (int request = 0; request < 5 * kRequests; ++request) lookUp(engine, request);
}

void measureRequest(const char* what, const orrery::Snapshot& snapshot, int count,
                    const std::function<void(orrery::Engine&, int)>& work) {
  std::vector<double> rounds(kRounds);
  for (double& seconds : rounds) {
    seconds = secondsFor([&] {
      for (int request = 0; request < count; ++request) {
        orrery::Engine engine(snapshot);
        work(engine, request);
      }
    });
  }
  report(what, median(rounds) / count * 1e6, "µs");
}

void measureManyAtOnce(const orrery::Snapshot& snapshot) {
  constexpr int kEngines = 2000;
  std::vector<orrery::Engine> engines;
  const double before = residentKilobytes();
  const double seconds = secondsFor([&] {
    for (int count = 0; count < kEngines; ++count) lookUp(engines.emplace_back(snapshot), count);
  });
  report("The same while 2,000 engines stay alive", seconds / kEngines * 1e6, "µs");
  report("Resident memory of each of those", (residentKilobytes() - before) / kEngines, "KB");
}

/// One thread, two threads and two processes take turns.
void measureScaling(const std::string& what, const std::function<void()>& work) {
  std::vector<double> speedUps;
  std::vector<double> shares;
  for (int round = 0; round < kRounds; ++round) {
    const double one = secondsFor([&] { std::thread(work).join(); });
    const double threads = secondsFor([&] {
      const std::array both{std::jthread(work), std::jthread(work)};
    });
    const double processes = secondsFor([&] {
      for (int child = 0; child < 2; ++child) {
        if (::fork() != 0) continue;
        std::thread(work).join();
        ::_exit(0);
      }
      while (::wait(nullptr) > 0) continue;
    });
    speedUps.push_back(2 * one / threads);
    shares.push_back(100 * processes / threads);
  }
  report(("Two threads against one, " + what).c_str(), median(speedUps), "times");
  report("The same as a share of what two processes do", median(shares), "%");
}

}  // namespace

int main() {
  orrery::Engine source;
  std::vector<std::pair<int, std::string>> rows(kFacts);
  for (int key = 0; key < kFacts; ++key) rows[key] = {key, "owner " + std::to_string(key)};
  source.addFacts("account", rows);
  source.consultText("greeting(hello).", "rules");

  std::puts("| From a snapshot of a million facts and as many atoms | |\n| --- | ---: |");
  std::optional<orrery::Snapshot> taken;
  report("Taking it", 1e3 * secondsFor([&] { taken = source.snapshot(); }), "ms");
  const orrery::Snapshot snapshot = *taken;
  source.consultText("greeting(welcome).", "rules");
  report("Taking another, after a change to the rules",
         1e3 * secondsFor([&] { taken = source.snapshot(); }), "ms");
  report("The first engine of the earlier one and its query, straight after that",
         1e6 * secondsFor([&] {
           orrery::Engine engine(snapshot);
           lookUp(engine, 1);
         }),
         "µs");

  measureRequest("A new engine: made, asked one indexed query and destroyed", snapshot, 5000,
                 lookUp);
  measureManyAtOnce(snapshot);
  measureRequest(
      "A new engine that retracts one of the facts and asserts another", snapshot, 5000,
      [](orrery::Engine& engine, int request) {
        engine.once("retract(account(Id, _)), assertz(account(Id, me))", {{"Id", request}}).value();
      });
  measureRequest("A new engine that consults a new rule", snapshot, 200,
                 [](orrery::Engine& engine, int /*request*/) {
                   engine.consultText("first(Owner) :- account(0, Owner).");
                   engine.once("first(_)").value();
                 });
  measureRequest("A new engine that replaces a static predicate", snapshot, 50,
                 [](orrery::Engine& engine, int /*request*/) {
                   engine.consultText("greeting(hi).", "rules");
                   engine.once("greeting(hi)").value();
                 });
  measureScaling("with an engine for each query", [&] { serve(snapshot); });
  measureScaling("with an engine for each thread", [&] { serveInOneEngine(snapshot); });
}
