#include "repl/keyboard.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "repl/signals.hpp"

namespace orrery::repl {
namespace {

constexpr char kEscape = 0x1b;
// A signal interrupts the wait of one thread only, which may be another, and a time limit none.
constexpr int kMillisecondsBetweenLooks = 50;

bool inputIsReady(int milliseconds) {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return ::poll(&input, 1, milliseconds) > 0;
}

}  // namespace

std::size_t readInput(std::span<char> buffer, void (*whileIdle)()) {
  while (true) {
    if (whileIdle != nullptr) whileIdle();
    if (Signals::interrupted()) return 0;
    if (!inputIsReady(kMillisecondsBetweenLooks)) {
      if (Signals::queryIsStopping()) return 0;
      continue;
    }
    const ssize_t count = ::read(STDIN_FILENO, buffer.data(), buffer.size());
    if (count >= 0) return static_cast<std::size_t>(count);
    if (errno != EINTR && errno != EAGAIN) return 0;
  }
}

SingleKeys::SingleKeys() {
  termios mode{};
  if (::tcgetattr(STDIN_FILENO, &mode) != 0) return;
  saved_ = mode;
  mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  mode.c_cc[VMIN] = 1;
  mode.c_cc[VTIME] = 0;
  ::tcsetattr(STDIN_FILENO, TCSANOW, &mode);
}

SingleKeys::~SingleKeys() {
  if (saved_) ::tcsetattr(STDIN_FILENO, TCSANOW, &*saved_);
}

char SingleKeys::read() const {
  char key = kControlD;
  if (readInput({&key, 1}) == 0) {
    if (Signals::interrupted()) return kControlC;
    return Signals::queryIsStopping() ? '\n' : kControlD;
  }
  const bool startsSequence = key == kEscape || static_cast<unsigned char>(key) >= 0x80;
  if (!startsSequence) return key == '\r' ? '\n' : key;
  std::array<char, 16> rest{};
  if (inputIsReady(0)) readInput(rest);
  return kEscape;
}

}  // namespace orrery::repl
