// The options of `orrery`. CLI11 is slow to compile, so only command_line.cpp includes it.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "api/orrery.hpp"

namespace orrery::repl {

/// Exit statuses, apart from what halt/1 gives.
inline constexpr int kSuccess = 0;
inline constexpr int kGoalFailed = 1;
inline constexpr int kError = 2;

struct CommandLine {
  EngineOptions engine;
  std::vector<std::string> files;
  std::vector<std::string> goals;
  bool entersTopLevel = false;
  bool showsStatistics = false;
};

/// `words` follow the program's name. For --help, --version or wrong usage, prints what it has to
/// say and gives the exit status instead.
std::variant<CommandLine, int> parseCommandLine(std::span<const std::string> words);

/// Reads "512M", "2g", "1.5GB" or "65536": the units are powers of 1024.
std::optional<std::size_t> parseSize(std::string_view text);

}  // namespace orrery::repl
