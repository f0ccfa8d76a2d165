#include "repl/program.hpp"

#include <csignal>
#include <cstdio>
#include <new>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "repl/command_line.hpp"
#include "repl/lab/lab.hpp"
#include "repl/session.hpp"

namespace orrery::repl {

void prepareProcess() {
#ifdef __GLIBC__
  // Compiling and sorting free large blocks that are soon wanted again. Memory that went back to
  // the system would cost a page fault for each page.
  mallopt(M_MMAP_THRESHOLD, 8 << 20);
  mallopt(M_TRIM_THRESHOLD, 32 << 20);
#endif
  // A file that is too large is an error like a full disk. Commands would inherit SIG_IGN.
  std::signal(SIGXFSZ, [](int) {});
}

int run(const std::vector<std::string>& words, const EngineOptions& options) {
  try {
    // A subcommand is the first word, and parses the others itself.
    if (!words.empty() && words.front() == "lab") {
      return lab::run(std::span(words).subspan(1), options);
    }
    std::variant<CommandLine, int> line = parseCommandLine(words, options);
    if (const int* status = std::get_if<int>(&line)) return *status;
    return Session(std::get<CommandLine>(std::move(line))).run();
  } catch (const std::bad_alloc&) {
    std::fputs("orrery: out of memory\n", stderr);
  } catch (const std::exception& problem) {
    std::fprintf(stderr, "orrery: %s\n", problem.what());
  }
  return kError;
}

}  // namespace orrery::repl
