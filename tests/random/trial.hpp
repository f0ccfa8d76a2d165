// One run of a random program, in a child process, so that a crash or a hang is a result like any
// other and can be shrunk.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "tests/random/program.hpp"

namespace orrery::test {

struct Schedule {
  unsigned workers = 1;
  bool simulated = false;
  std::uint64_t seed = 0;
  bool shareAll = false;
  std::optional<std::uint64_t> grain{};

  bool isSequential() const { return workers == 1; }
  // As options of the executable.
  std::string text() const;
};

struct Outcome {
  enum class Kind : std::uint8_t {
    Finished,
    TooLong,  // Only a sequential run is held to a budget of inferences.
    Broken,   // A crash, a hang, or a program that does not load.
  };

  Kind kind = Kind::Finished;
  bool handedOver = false;
  // Output and answers in the order they came, then any exception, then the final state.
  std::string transcript;
};

Outcome runTrial(const RandomProgram& program, const Schedule& schedule, unsigned timeoutSeconds);

}  // namespace orrery::test
