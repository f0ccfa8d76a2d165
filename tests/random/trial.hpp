// One run of a random program, in a child process, so that a crash or a hang is a result like any
// other and can be shrunk.
#pragma once

#include <cstdint>
#include <cstdio>
#include <map>
#include <optional>
#include <string>

#include "api/orrery.hpp"
#include "tests/random/program.hpp"

namespace orrery::test {

struct Schedule {
  unsigned workers = 1;
  bool simulated = false;
  std::uint64_t seed = 0;
  bool shareAll = false;
  std::optional<std::uint64_t> grain{};  // Without one, the adaptive policy decides.
  bool measured = false;
  std::string_view costs = "calibrated";
  unsigned pace = 0;          // The inferences that dawdle/0 takes.
  bool fromSnapshot = false;  // The program runs in another engine than the one that loads it.
  unsigned ranks = 1;

  bool isSequential() const { return workers == 1 && ranks == 1; }
  // As options of the executable.
  std::string text() const;
  // The clause that a program needs beside the prelude.
  std::string paceClause() const;

  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 sees a 0 in the generated code
  auto operator<=>(const Schedule&) const = default;
};

struct Outcome {
  enum class Kind : std::uint8_t {
    Finished,
    TooLong,  // Only a sequential run is held to a budget of inferences.
    Broken,   // A crash, a hang, or a program that does not load.
  };

  Kind kind = Kind::Finished;
  bool handedOver = false;
  bool ranRemotely = false;
  // Output and answers in the order they came, then any exception, then the final state.
  std::string transcript;
};

// Making an engine and loading the prelude take longer than most programs. So that is done once for
// a schedule, and each trial runs on its child process's copy of the engine. MPI does not bear
// forks, so with a network each trial makes its engine in this process.
class Trials {
 public:
  explicit Trials(std::shared_ptr<Network> network) : network_(std::move(network)) {}

  Outcome run(const RandomProgram& program, const Schedule& schedule, unsigned timeoutSeconds);

 private:
  EngineOptions optionsFor(const Schedule& schedule);
  Engine newEngine(const Schedule& schedule);
  Engine& engineFor(const Schedule& schedule);
  int runTrial(const RandomProgram& program, const Schedule& schedule);
  int runInChild(const RandomProgram& program, const Schedule& schedule, unsigned timeoutSeconds,
                 std::string& transcript);
  int runHere(const RandomProgram& program, const Schedule& schedule, std::string& transcript);

  std::shared_ptr<Network> network_;
  std::FILE* transcript_ = stderr;  // In a child, the pipe to its parent.
  std::map<Schedule, Engine> engines_;
};

}  // namespace orrery::test
