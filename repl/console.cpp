#include "repl/console.hpp"

#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "builtins/io/device.hpp"
#include "parser/formatted.hpp"
#include "repl/cutting.hpp"

namespace orrery::repl {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";
constexpr std::size_t kLongestOpenLine = 1024;

std::string_view environmentValue(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool isDumbTerminal() {
  const std::string_view name = environmentValue("TERM");
  return name.empty() || name == "dumb";
}

bool isPipe(int descriptor) {
  struct stat status {};
  return ::fstat(descriptor, &status) == 0 &&
         (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

/// Waits for as long as the reader takes, and leaves a broken pipe to the handler of SIGPIPE.
std::error_code writeAll(Channel channel, std::string_view text) {
  const DeviceOwner owner{Waiter([] { return false; }), [] { std::raise(SIGPIPE); }};
  try {
    borrowDescriptor(static_cast<int>(channel), owner)->write(text);
    return {};
  } catch (const std::system_error& failure) {
    return failure.code();
  }
}

std::string_view escapeCodeOf(Style style) {
  switch (style) {
    case Style::Name: return "36";
    case Style::Faint: return "2";
    case Style::Bad: return "1;31";
    case Style::Caution: return "1;33";
    case Style::Strong: break;
  }
  return "1";
}

std::size_t terminalWidth() {
  winsize size{};
  return ::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Console::Console(bool isRelayed)
    : terminal_{!isRelayed && ::isatty(STDOUT_FILENO) != 0, ::isatty(STDERR_FILENO) != 0},
      interactive_(isTerminal(Channel::Output) && ::isatty(STDIN_FILENO) != 0),
      canShowStatus_(isTerminal(Channel::Errors) && !isDumbTerminal() && !isPipe(STDOUT_FILENO)),
      colourful_(environmentValue("NO_COLOR").empty() && !isDumbTerminal()) {}

std::string Console::styled(Channel channel, Style style, std::string_view text) const {
  if (!colourful_ || !isTerminal(channel)) return std::string(text);
  return formatted("\x1b[{}m{}\x1b[0m", escapeCodeOf(style), text);
}

void Console::write(Channel channel, std::string_view text) {
  const std::scoped_lock lock(mutex_);
  if (isTerminal(channel)) {
    eraseStatus();
    const std::size_t newline = text.rfind('\n');
    if (newline != std::string_view::npos || openLine_.size() > kLongestOpenLine) {
      openLine_.assign(newline == std::string_view::npos ? "..." : "");
    }
    openLine_ += text.substr(newline + 1);
  }
  if (const std::error_code failure = writeAll(channel, text);
      failure && channel == Channel::Output) {
    throw std::system_error(failure, "cannot write to standard output");
  }
}

void Console::writeMessage(std::string_view text) {
  const std::string_view firstLine = text.substr(0, text.find('\n'));
  for (const std::string_view label : {"syntax error:", "error:", "warning:"}) {
    const std::size_t start = firstLine.find(label);
    if (start == std::string_view::npos) continue;
    const std::string_view place = text.substr(0, start);
    if (!place.empty() && !place.ends_with(": ")) continue;
    const Style style = label == "warning:" ? Style::Caution : Style::Bad;
    freshLine();
    return write(Channel::Errors, formatted("{}{}{}", place, styled(Channel::Errors, style, label),
                                            text.substr(start + label.size())));
  }
  write(Channel::Errors, text);
}

void Console::reportError(std::string_view message) {
  const std::size_t syntaxError = message.substr(0, message.find('\n')).find(": syntax error: ");
  if (syntaxError == std::string_view::npos) {
    return writeMessage(formatted("error: {}\n", message));
  }
  // What was typed has no file name, and the excerpt shows the place.
  if (message.starts_with("text:")) message.remove_prefix(syntaxError + 2);
  writeMessage(formatted("{}\n", message));
}

void Console::freshLine() {
  const std::scoped_lock lock(mutex_);
  if (openLine_.empty()) return;
  openLine_.clear();
  writeAll(isTerminal(Channel::Output) ? Channel::Output : Channel::Errors, "\n");
}

// The cursor goes back to the margin, so that even what a child process prints starts there.
void Console::showStatus(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  const bool inForeground = ::tcgetpgrp(STDERR_FILENO) == ::getpgrp();
  if (!openLine_.empty() || loanCount_ % 2 == 1 || !inForeground) return;
  const std::string line =
      styled(Channel::Errors, Style::Faint, startWithin(text, terminalWidth() - 1));
  statusShown_ = !writeAll(Channel::Errors, formatted("{}{}\r", kEraseLine, line));
}

void Console::hideStatus() {
  const std::scoped_lock lock(mutex_);
  eraseStatus();
}

void Console::eraseStatus() {
  if (std::exchange(statusShown_, false)) writeAll(Channel::Errors, kEraseLine);
}

std::uint64_t Console::loanCount() {
  const std::scoped_lock lock(mutex_);
  return loanCount_;
}

Console::Loan::Loan(Console& console) : console_(console) {
  const std::scoped_lock lock(console_.mutex_);
  console_.eraseStatus();
  ++console_.loanCount_;
}

Console::Loan::~Loan() {
  const std::scoped_lock lock(console_.mutex_);
  ++console_.loanCount_;
}

std::string Console::Loan::takeOpenLine() {
  const std::scoped_lock lock(console_.mutex_);
  return std::exchange(console_.openLine_, {});
}

}  // namespace orrery::repl
