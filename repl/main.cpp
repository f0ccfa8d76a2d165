

#include <cstdio>
#include <new>

#include "repl/command_line.hpp"
#include "repl/lab/lab.hpp"
#include "repl/session.hpp"

namespace {

int run(const std::vector<std::string>& words) {
  using namespace orrery::repl;
  // A subcommand is the first word, and parses the others itself.
  if (!words.empty() && words.front() == "lab") return lab::run(std::span(words).subspan(1));

  std::variant<CommandLine, int> line = parseCommandLine(words);
  if (const int* status = std::get_if<int>(&line)) return *status;
  return Session(std::get<CommandLine>(std::move(line))).run();
}

}  // namespace

int main(int count, char** words) {
  try {
    return run({words + 1, words + count});
  } catch (const std::bad_alloc&) {
    std::fputs("orrery: out of memory\n", stderr);
  } catch (const std::exception& problem) {
    std::fprintf(stderr, "orrery: %s\n", problem.what());
  }
  return orrery::repl::kError;
}
