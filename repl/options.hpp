// Reads a command's options from a table. CLI11 is slow to compile and has static constructors, so
// only options.cpp includes it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace orrery::repl {

/// Exit statuses, apart from what halt/1 gives.
inline constexpr int kSuccess = 0;
inline constexpr int kGoalFailed = 1;
inline constexpr int kError = 2;

inline constexpr std::uint64_t kAnyNumber = ~std::uint64_t{0};

using Word = const std::string&;
using Operands = std::vector<std::string>;

struct Option {
  const char* names;
  const char* value;  // what the help calls it; null for a flag
  const char* help;
  /// Called for each occurrence, in the order of the command line.
  std::function<void(Word)> take;
};

struct Usage {
  const char* command;
  const char* operands;
  const char* summary;
  const char* footer;
};

/// For --help, --version or wrong usage, prints what it has to say and gives the exit status.
std::variant<Operands, int> parseOptions(const Usage& usage, const std::vector<Option>& options,
                                         std::span<const std::string> words);

/// How many of the first words are an option with its value, which is then taken. 0 if the first is
/// no option, or would be refused. It prints nothing.
std::size_t lengthOfOption(const std::vector<Option>& options, std::span<const std::string> words);

/// Prints the problem, and gives the exit status.
int wrongUsage(const Usage& usage, std::string_view problem);

// For Option::take.

[[noreturn]] void reject(std::string_view option, std::string_view problem);
[[noreturn]] void reject(std::string_view option, std::string_view expected,
                         std::string_view found);
std::uint64_t numberFor(std::string_view option, std::string_view text, std::uint64_t least,
                        std::uint64_t most);
/// A finite number, such as 0.5 or 2e3.
std::optional<double> parseDecimal(std::string_view text);
/// Reads "512M", "2g", "1.5GB" or "65536": the units are powers of 1024.
std::optional<std::size_t> parseSize(std::string_view text);

}  // namespace orrery::repl
