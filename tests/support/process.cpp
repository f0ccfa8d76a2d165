#include "tests/support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "tests/support/paths.hpp"
#include "tests/support/patience.hpp"

namespace orrery::test {
namespace {

using Clock = std::chrono::steady_clock;

[[noreturn]] void throwSystemError(const char* call) {
  throw std::system_error(errno, std::generic_category(), call);
}

// A closed end is -1, which poll() ignores.
class Pipe {
 public:
  Pipe() {
    if (pipe2(ends_.data(), O_CLOEXEC) != 0) throwSystemError("pipe2");
  }
  ~Pipe() {
    closeReader();
    closeWriter();
  }
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;

  int reader() const { return ends_[0]; }
  int writer() const { return ends_[1]; }
  void closeReader() { closeEnd(ends_[0]); }
  void closeWriter() { closeEnd(ends_[1]); }

  void readSome(std::string& text) {
    std::array<char, 65536> buffer{};
    const ssize_t count = read(reader(), buffer.data(), buffer.size());
    if (count > 0) {
      text.append(buffer.data(), count);
    } else {
      closeReader();
    }
  }

  void writeSome(std::string_view& text) {
    const ssize_t count = write(writer(), text.data(), text.size());
    if (count > 0) text.remove_prefix(count);
    if (text.empty() || (count < 0 && errno != EAGAIN)) closeWriter();
  }

 private:
  static void closeEnd(int& end) {
    if (end >= 0) close(std::exchange(end, -1));
  }

  std::array<int, 2> ends_{};
};

struct Pipes {
  Pipe in;
  Pipe out;
  Pipe err;
};

[[noreturn]] void becomeChild(std::vector<std::string>& command, RunOptions options,
                              const Pipes& pipes) {
  const bool fullDisk = options.output == Output::FullDisk;
  dup2(pipes.in.reader(), STDIN_FILENO);
  dup2(fullDisk ? open("/dev/full", O_WRONLY | O_CLOEXEC) : pipes.out.writer(), STDOUT_FILENO);
  dup2(pipes.err.writer(), STDERR_FILENO);
  std::signal(SIGPIPE, SIG_DFL);
  std::signal(SIGINT, SIG_DFL);
  for (std::string& setting : options.environment) putenv(setting.data());
  if (options.addressSpaceKilobytes != 0) {
    const rlim_t bytes = options.addressSpaceKilobytes * 1024;
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_AS, &limit);
  }
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  if (options.folder.empty() || chdir(options.folder.c_str()) == 0) execvp(words[0], words.data());
  std::perror(words[0]);
  _exit(127);
}

// Feeds the child and collects what it writes, until it closes its outputs or the time is up.
RunResult converse(pid_t child, const RunOptions& options, Pipes& pipes) {
  RunResult result;
  std::string_view input = options.input;
  bool interruptPending = !options.interruptAfter.empty();
  const auto deadline = Clock::now() + kPatience;
  while (pipes.out.reader() >= 0 || pipes.err.reader() >= 0) {
    if (Clock::now() > deadline) {
      kill(child, SIGKILL);
      result.timedOut = true;
      break;
    }
    std::array<pollfd, 3> ends{{{pipes.in.writer(), POLLOUT, 0},
                                {pipes.out.reader(), POLLIN, 0},
                                {pipes.err.reader(), POLLIN, 0}}};
    poll(ends.data(), ends.size(), 1000);
    if (ends[0].revents != 0) pipes.in.writeSome(input);
    if (ends[1].revents != 0) pipes.out.readSome(result.out);
    if (ends[2].revents != 0) pipes.err.readSome(result.err);
    if (interruptPending && contains(result.out, options.interruptAfter)) {
      kill(child, SIGINT);
      interruptPending = false;
    }
  }
  return result;
}

}  // namespace

RunResult runCommand(std::vector<std::string> command, const RunOptions& options) {
  std::signal(SIGPIPE, SIG_IGN);  // The child need not read all of its input.
  Pipes pipes;
  if (options.output != Output::Captured) pipes.out.closeReader();
  const pid_t child = fork();
  if (child < 0) throwSystemError("fork");
  if (child == 0) becomeChild(command, options, pipes);
  pipes.in.closeReader();
  pipes.out.closeWriter();
  pipes.err.closeWriter();
  fcntl(pipes.in.writer(), F_SETFL, O_NONBLOCK);

  RunResult result = converse(child, options, pipes);
  int status = 0;
  rusage usage{};
  if (wait4(child, &status, 0, &usage) < 0) throwSystemError("wait4");
  result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  result.peakKilobytes = usage.ru_maxrss;
  return result;
}

RunResult runOrrery(std::vector<std::string> arguments, const RunOptions& options) {
  arguments.insert(arguments.begin(), orreryExecutable());
  return runCommand(std::move(arguments), options);
}

RunResult runProgram(std::string_view program, std::vector<std::string> arguments,
                     RunOptions options) {
  const ScratchFolder folder;
  folder.write("program.pl", program);
  options.folder = folder.path();
  arguments.insert(arguments.begin(), "program.pl");
  return runOrrery(std::move(arguments), options);
}

std::vector<std::string> linesOf(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    lines.emplace_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

}  // namespace orrery::test
