// Runs the executable as a user would, and captures what it does.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace orrery::test {

// Sanitizers reserve terabytes of address space and inflate resident size, so tests of memory
// figures make no sense under them.
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
inline constexpr bool kSanitized = true;
#elif defined(__has_feature)
inline constexpr bool kSanitized =
    __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);
#else
inline constexpr bool kSanitized = false;
#endif

enum class Output {
  Captured,
  FullDisk,    // Every write fails for lack of space.
  ClosedPipe,  // A pipe that nobody reads any more.
};

struct RunOptions {
  std::string input{};                     // All of standard input, which is a pipe.
  std::vector<std::string> environment{};  // NAME=value, on top of the test's own.
  std::string folder{};                    // The working folder, if not the test's own.
  Output output = Output::Captured;
  std::size_t addressSpaceKilobytes = 0;  // As `ulimit -v`, if not 0.
  std::string interruptAfter{};           // Sends Ctrl-C once standard output holds this text.
};

struct RunResult {
  int status = 0;  // As a shell gives it: 128 + N for death by signal N.
  std::string out;
  std::string err;
  bool timedOut = false;          // It hung, and was killed.
  std::size_t peakKilobytes = 0;  // Resident.
};

// The first word of the command is a path, or a name to look for in PATH.
RunResult runCommand(std::vector<std::string> command, const RunOptions& options = {});

RunResult runOrrery(std::vector<std::string> arguments, const RunOptions& options = {});

// Saves `program` as program.pl in a scratch folder, and runs `orrery program.pl ARGUMENTS` there.
RunResult runProgram(std::string_view program, std::vector<std::string> arguments,
                     RunOptions options = {});

std::vector<std::string> linesOf(std::string_view text);

inline bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace orrery::test
