#include "tests/support/child.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "tests/support/patience.hpp"

namespace orrery::test {

Child::Child(const std::function<std::string()>& work) {
  // Under ThreadSanitizer even _exit flushes, and the child would write the test's report again.
  std::fflush(nullptr);
  std::array<int, 2> ends{};
  process_ = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (process_ < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (process_ > 0) {
    reader_ = ends[0];
    close(ends[1]);
    return;
  }
  // doctest has handlers for crashes, and runCommand ignores SIGPIPE.
  for (const int number : {SIGPIPE, SIGSEGV, SIGFPE, SIGILL, SIGABRT}) std::signal(number, SIG_DFL);
  alarm(kPatience.count());
  std::string text;
  try {
    text = work();
  } catch (const std::exception& problem) {
    text = problem.what();
  }
  _exit(write(ends[1], text.data(), text.size()) < 0 ? 1 : 0);
}

std::string Child::result() const {
  std::string text;
  std::array<char, 256> block{};
  for (ssize_t count = 0; (count = read(reader_, block.data(), block.size())) > 0;) {
    text.append(block.data(), count);
  }
  close(reader_);
  int status = 0;
  waitpid(process_, &status, 0);
  return WIFSIGNALED(status) ? "signal " + std::to_string(WTERMSIG(status)) : text;
}

}  // namespace orrery::test
