#include "tests/cli/support/terminal.hpp"

#include <poll.h>
#include <pty.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cctype>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <stdexcept>
#include <utility>

#include "tests/support/patience.hpp"

namespace orrery::test {
namespace {}  // namespace

Terminal::Terminal(const ScratchFolder& folder, std::vector<std::string> arguments,
                   std::vector<std::string> environment) {
  const winsize size{.ws_row = 50, .ws_col = 200, .ws_xpixel = 0, .ws_ypixel = 0};
  child_ = forkpty(&master_, nullptr, nullptr, &size);
  if (child_ < 0) throw std::runtime_error("no pseudo-terminal is to be had");
  if (child_ > 0) return;

  std::signal(SIGINT, SIG_DFL);
  unsetenv("NO_COLOR");
  unsetenv("ORRERY_HISTORY");
  environment.insert(environment.begin(),
                     {"TERM=vt100", "INPUTRC=/dev/null", "HOME=" + folder.path()});
  for (std::string& setting : environment) putenv(setting.data());
  std::string program = orreryExecutable();
  std::vector<char*> words{program.data()};
  for (std::string& argument : arguments) words.push_back(argument.data());
  words.push_back(nullptr);
  if (chdir(folder.path().c_str()) == 0) execv(words[0], words.data());
  _exit(127);
}

Terminal::~Terminal() {
  close(master_);
  if (child_ == 0) return;
  kill(child_, SIGKILL);
  waitpid(child_, nullptr, 0);
}

void Terminal::type(std::string_view keys) const {
  if (write(master_, keys.data(), keys.size()) != std::ssize(keys)) {
    throw std::runtime_error("the terminal takes no more keys");
  }
}

void Terminal::addPlain(char byte) {
  if (byte == '\x1b') {
    inSequence_ = true;
  } else if (inSequence_) {
    inSequence_ = std::isalpha(static_cast<unsigned char>(byte)) == 0;
  } else if (byte != '\r' && byte != '\a' && byte != '\0') {
    plain_ += byte;
  }
}

// False once the process has closed the terminal.
bool Terminal::receive() {
  pollfd ready{master_, POLLIN, 0};
  if (poll(&ready, 1, 1000) <= 0) return true;
  std::array<char, 4096> block{};
  const ssize_t count = read(master_, block.data(), block.size());
  if (count <= 0) return false;
  for (const char byte : std::string_view(block.data(), count)) addPlain(byte);
  raw_.append(block.data(), count);
  return true;
}

std::string Terminal::expect(std::string_view text) {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (plain_.find(text, seen_) == std::string::npos) {
    if (!receive() || std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("waited in vain for «" + std::string(text) + "» after:\n" +
                               plain_.substr(0, seen_) + "«here»" + plain_.substr(seen_, 2000));
    }
  }
  const std::size_t start = plain_.find(text, seen_);
  const std::size_t from = std::exchange(seen_, start + text.size());
  return plain_.substr(from, start - from);
}

void Terminal::enter(std::string_view line, std::string_view prompt) {
  expect(prompt);
  type(std::string(line) + "\r");
  expect("\n");
}

int Terminal::finish() {
  const auto deadline = std::chrono::steady_clock::now() + kPatience;
  while (receive()) {
    if (std::chrono::steady_clock::now() > deadline) {
      throw std::runtime_error("the process did not end after:\n" + plain_);
    }
  }
  int status = 0;
  waitpid(std::exchange(child_, 0), &status, 0);
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace orrery::test
