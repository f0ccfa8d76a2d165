// Raw standard input, in a way that Ctrl-C can interrupt on any thread.
#pragma once

#include <termios.h>

#include <cstddef>
#include <optional>
#include <span>

namespace orrery::repl {

inline constexpr char kControlC = 3;
inline constexpr char kControlD = 4;

/// Waits for some bytes, and gives how many. 0 at the end of the input, on Ctrl-C, or if the query
/// that reads is out of time. `whileIdle` is called after each signal, and a few times a second.
std::size_t readInput(std::span<char> buffer, void (*whileIdle)() = nullptr);

/// Makes the terminal pass on each key at once and without echo, Ctrl-C included, while it lives.
class SingleKeys {
 public:
  SingleKeys();
  ~SingleKeys();
  SingleKeys(const SingleKeys&) = delete;
  SingleKeys& operator=(const SingleKeys&) = delete;

  /// Enter is '\n', the end of the input Ctrl-D, and a key that sends a sequence is Escape.
  char read() const;

 private:
  std::optional<termios> saved_;
};

}  // namespace orrery::repl
