// The options of `orrery`.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "api/orrery.hpp"
#include "repl/options.hpp"

namespace orrery::repl {

inline constexpr const char* kDefaultPreset = "calibrated";

struct CommandLine {
  EngineOptions engine;
  std::string preset = kDefaultPreset;
  std::vector<std::string> files;
  std::vector<std::string> goals;
  bool entersTopLevel = false;
  bool onlyChecks = false;
  bool showsStatistics = false;
  std::optional<unsigned> ranks;
  /// The last option given that is only for simulated workers, or null.
  const char* simulatorOption = nullptr;
};

/// `words` follow the program's name. For --help, --version or wrong usage, prints what it has to
/// say and gives the exit status instead.
std::variant<CommandLine, int> parseCommandLine(std::span<const std::string> words,
                                                const EngineOptions& initial);

/// Adds those that every command has: --grain, --seed, --keep and --memory-limit.
void addEngineOptions(std::vector<Option>& options, EngineOptions& engine);
/// These reject a wrong value.
ClockKind clockFor(std::string_view text);
Parallelism parallelismFor(std::string_view text);
unsigned workersFor(std::string_view option, std::string_view text);
unsigned ranksFor(std::string_view text);
const std::string& presetFor(const std::string& text);
/// From NAME=NANOSECONDS.
std::pair<std::string, double> costFor(std::string_view text);

/// Throws std::invalid_argument for a change that would have no effect.
void requireCharged(const SimulatedCosts& changes, ClockKind clock);

const char* nameOf(ClockKind clock);
inline constexpr const char* kNeedsJob =
    "--ranks is for simulated workers: add --simulate N, or start orrery-mpi with mpirun";
inline constexpr const char* kNeedsSimulation = " is for simulated workers: add --simulate N";

}  // namespace orrery::repl
