// Tests the compilers: a hot loop whose data and callees change late must do in native code, and on
// four workers, what it does in the emulator. The programs come from generator.pl.
#include <sys/mman.h>
#include <unistd.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <chrono>
#include <iostream>

#include "api/orrery.hpp"
#include "tests/support/child.hpp"
#include "tests/support/patience.hpp"

namespace orrery::test {
namespace {

// So many programs in a row run in one child process, on the same engines.
constexpr std::uint64_t kProgramsInBatch = 200;
constexpr std::uint64_t kProgramsForOneOnThreads = 10;
// Code begins to turn hot once a quantum of 1,024 calls has ended in it. A long loop heats more
// paths.
constexpr std::array kCallsInLoop{4000, 4000, 5000, 4000, 4000, 5000, 12000};
// A program that needs more in the emulator is left out. Elsewhere, far more means a hang.
constexpr std::uint64_t kInferenceBudget = 200'000;
constexpr unsigned kShrinkingPatienceSeconds = 2;
constexpr std::chrono::seconds kShrinkingTime{30};
constexpr std::string_view kEnd = "<end>\n";
constexpr std::string_view kTooLong = "<too long>\n";

struct Mode {
  std::string_view command;  // The same for the executable.
  NativeCode nativeCode = NativeCode::Hot;
  unsigned workers = 1;
  unsigned simulatedWorkers = 0;
  std::optional<std::uint64_t> grain{};
  bool settles = false;  // Runs warm_up/0 first, and so needs a new engine for each program.
};

enum ModeIndex : std::uint8_t { Emulated, Always, Hot, Settled, Simulated, Threads };
constexpr std::array kModes{
    Mode{"ORRERY_NATIVE=off build/orrery -w 1", NativeCode::Off},
    Mode{"ORRERY_NATIVE=always build/orrery -w 1", NativeCode::Always},
    Mode{"build/orrery -w 1"},
    Mode{.command = "build/orrery -w 1 -g warm_up", .settles = true},
    Mode{"build/orrery --simulate 4 --seed 0 --grain 300", NativeCode::Hot, 1, 4, 300},
    Mode{"build/orrery -w 4 --grain 100", NativeCode::Hot, 4, 0, 100},
};

// In memory that a child shares with its parent, so that it survives a crash.
struct Progress {
  std::uint64_t seed = 0;
  std::size_t mode = Emulated;
  int laps = 0;
  std::uint64_t turnedHot = 0;
  std::uint64_t handedOver = 0;
  std::uint64_t tooLong = 0;
};

// An engine that runs one program after another.
class Runner {
 public:
  explicit Runner(const Mode& mode)
      : engine_({.workers = mode.workers,
                 .grain = mode.grain,
                 .simulatedWorkers = mode.simulatedWorkers,
                 .nativeCode = mode.nativeCode,
                 .output = [this](std::string_view text) { transcript_ += text; },
                 .errors = [this](std::string_view text) { transcript_ += text; }}),
        budget_(mode.nativeCode == NativeCode::Off ? kInferenceBudget : 100 * kInferenceBudget),
        settles_(mode.settles) {
    engine_.consultFile(ORRERY_HOT_LOOPS_DIR "/prelude.pl");
    if (!settles_) engine_.once("load_libraries");
  }

  void load(const std::string& program) {
    engine_.once("forget");
    transcript_.clear();
    engine_.consultText(program, "program");
    before_ = engine_.statistics();
  }

  int lapsFor(int calls) {
    const std::size_t length = transcript_.size();
    int laps = 10;
    try {
      laps = engine_.once("pace(Calls, Laps)", {{"Calls", calls}}, {.inferences = budget_})
                 .value()["Laps"]
                 .as<int>();
    } catch (const Interrupted&) {
      // The run itself will be too long as well.
    }
    transcript_.resize(length);
    return laps;
  }

  std::string run(int laps) {
    try {
      if (settles_) {
        const std::size_t length = transcript_.size();
        engine_.once("warm_up", {}, {.inferences = 100 * budget_});
        transcript_.resize(length);
      }
      engine_.once("run(Laps)", {{"Laps", laps}}, {.inferences = budget_});
    } catch (const Interrupted&) {
      return std::string(kTooLong);
    }
    return transcript_.append(kEnd);
  }

  bool raised(std::uint64_t EngineStatistics::*figure) const {
    return engine_.statistics().*figure > before_.*figure;
  }

 private:
  std::string transcript_;
  Engine engine_;
  std::uint64_t budget_;
  bool settles_;
  EngineStatistics before_;
};

std::string draw(Engine& generator, std::uint64_t seed) {
  return generator.once("program(Seed, Text)", {{"Seed", seed}}).value()["Text"].name();
}

bool maySettle(const std::string& program) {
  return program.find("dynamic") != std::string::npos &&
         program.find("parallel") == std::string::npos;
}

std::string describe(const std::string& expected, const std::string& actual) {
  return "The emulator gives:\n" + expected + "\nand this gives:\n" + actual;
}

// Gives kEnd if all agree, and otherwise the results of the program at which `progress` stopped.
std::string runBatch(Engine& generator, std::uint64_t end, Progress& progress) {
  std::array<std::optional<Runner>, kModes.size()> runners;
  for (; progress.seed < end; ++progress.seed) {
    alarm(kPatience.count());
    progress.mode = Emulated;
    const std::string program = draw(generator, progress.seed);
    const std::size_t last = progress.seed % kProgramsForOneOnThreads == 0 ? Threads : Simulated;
    std::string expected;
    for (; progress.mode <= last && expected != kTooLong; ++progress.mode) {
      if (progress.mode == Settled && !maySettle(program)) continue;
      std::optional<Runner>& runner = runners[progress.mode];
      if (!runner || progress.mode == Settled) runner.emplace(kModes[progress.mode]);
      runner->load(program);
      if (progress.mode == Emulated) {
        progress.laps = runner->lapsFor(kCallsInLoop[progress.seed % kCallsInLoop.size()]);
        expected = runner->run(progress.laps);
      } else if (const std::string actual = runner->run(progress.laps); actual != expected) {
        return describe(expected, actual);
      }
    }
    if (expected == kTooLong) {
      ++progress.tooLong;
    } else {
      progress.turnedHot += runners[Hot]->raised(&EngineStatistics::nativePredicates);
      progress.handedOver += runners[Simulated]->raised(&EngineStatistics::handOvers);
    }
  }
  return std::string(kEnd);
}

// Both results, if the program goes wrong on new engines as well.
std::optional<std::string> differenceAlone(const std::string& program, const Progress& failure) {
  const auto resultIn = [&](std::size_t mode) {
    return inChild([&] {
      alarm(kShrinkingPatienceSeconds);
      Runner runner(kModes[mode]);
      try {
        runner.load(program);
      } catch (const LoadFailure&) {
        return std::string(kEnd);
      }
      return runner.run(failure.laps);
    });
  };
  const std::string expected = resultIn(Emulated);
  if (!expected.ends_with(kEnd)) return std::nullopt;
  const std::string actual = resultIn(failure.mode);
  return actual == expected ? std::nullopt : std::optional(describe(expected, actual));
}

// Leaves out whole clauses and then single lines, from the last to the first.
void shrink(std::string& program, std::string& results, const Progress& failure) {
  const auto deadline = std::chrono::steady_clock::now() + kShrinkingTime;
  for (const std::string_view separator : {".\n", "\n", ".\n"}) {
    std::size_t end = program.size();
    while (end > separator.size() && std::chrono::steady_clock::now() < deadline) {
      const std::size_t previous = program.rfind(separator, end - separator.size() - 1);
      const std::size_t start = previous == std::string::npos ? 0 : previous + separator.size();
      std::string smaller = program.substr(0, start) + program.substr(end);
      if (auto difference = differenceAlone(smaller, failure)) {
        program = std::move(smaller);
        results = std::move(*difference);
      }
      end = start;
    }
  }
}

// All of it is Prolog text, to be saved and run.
void report(Engine& generator, const Progress& failure, std::uint64_t first, std::string results) {
  std::cout << "% FAILED: seed " << failure.seed << std::endl;
  std::string program = inChild([&] { return draw(generator, failure.seed); });
  if (auto difference = differenceAlone(program, failure)) {
    results = std::move(*difference);
    shrink(program, results, failure);
  } else {
    std::cout << "% Not shrunk: it may need its batch, which is --seed " << first << " --programs "
              << failure.seed - first + 1 << '\n';
  }
  std::cout << "% " << kModes[failure.mode].command << " tests/hot_loops/prelude.pl FILE -g main\n"
            << program << "main :- run(" << failure.laps << ").\n/* " << results << "\n*/\n";
}

int runPrograms(Engine& generator, std::uint64_t seed, std::uint64_t programs) {
  void* shared =
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) throw std::bad_alloc();
  Progress& progress = *new (shared) Progress{.seed = seed};
  while (progress.seed < seed + programs) {
    const std::uint64_t first = progress.seed;
    const std::uint64_t end = std::min(first + kProgramsInBatch, seed + programs);
    const std::string results = inChild([&] { return runBatch(generator, end, progress); });
    if (results != kEnd) {
      progress.seed = std::min(progress.seed, end - 1);  // An engine may crash as it is destroyed.
      progress.mode = std::min(progress.mode, kModes.size() - 1);
      report(generator, progress, first, results);
      return 1;
    }
  }
  std::cout << programs - progress.tooLong << " programs agree: " << progress.turnedHot
            << " turned hot and " << progress.handedOver << " had hand-overs. " << progress.tooLong
            << " more were too long to use\n";
  // A run in which little is compiled or shared tests little.
  const bool weak =
      programs >= 100 && (2 * progress.turnedHot < programs || 4 * progress.handedOver < programs);
  if (weak) std::cout << "FAILED: too few turned hot, or had hand-overs\n";
  return weak ? 1 : 0;
}

}  // namespace
}  // namespace orrery::test

int main(int argc, char** argv) {
  std::uint64_t seed = 1;
  std::uint64_t programs = 1000;
  bool printOnly = false;
  CLI::App options("Compares random hot loops in native code and on workers with the emulator.");
  options.option_defaults()->always_capture_default();
  options.add_option("--seed", seed, "The seed of the first program");
  options.add_option("--programs", programs, "How many programs");
  options.add_flag("--print", printOnly, "Print the first program, and run nothing");
  CLI11_PARSE(options, argc, argv);
  orrery::Engine generator({.workers = 1, .nativeCode = orrery::NativeCode::Off});
  generator.consultFile(ORRERY_HOT_LOOPS_DIR "/grammar.pl");
  generator.consultFile(ORRERY_HOT_LOOPS_DIR "/generator.pl");
  if (!printOnly) return orrery::test::runPrograms(generator, seed, programs);
  std::cout << orrery::test::draw(generator, seed) << "main :- pace(5000, Laps), run(Laps).\n";
}
