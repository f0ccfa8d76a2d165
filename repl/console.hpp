// Standard output and standard error, with a status line that gives way to both.
//
// Whatever goes to a terminal goes through here, the program's output included. So the console
// knows whether the cursor is at the start of a line, which is the only place for a status line,
// and it erases that line before anything else is written.
#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>

namespace orrery::repl {

enum class Channel : std::uint8_t { Output = 1, Errors = 2 };
enum class Style : std::uint8_t { Strong, Name, Faint, Bad, Caution };

class Console {
 public:
  /// A launcher that relays the output makes that a terminal, wherever it leads.
  explicit Console(bool isRelayed = false);

  bool isTerminal(Channel channel) const { return terminal_[channel == Channel::Errors ? 1 : 0]; }
  /// Whether a person types at standard input and sees standard output.
  bool isInteractive() const { return interactive_; }
  /// False if output can reach the terminal behind the console's back, as through `| tee`.
  bool canShowStatus() const { return canShowStatus_; }

  /// In colour if the channel is a terminal, unless NO_COLOR is set or the terminal is dumb.
  std::string styled(Channel channel, Style style, std::string_view text) const;

  // Any thread may call the rest.

  /// Throws std::system_error if standard output cannot be written.
  void write(Channel channel, std::string_view text);
  /// On standard error. An error or a warning gets a line of its own, and its label a colour.
  void writeMessage(std::string_view text);
  void reportError(std::string_view message);
  /// Ends the terminal's line if one has been begun.
  void freshLine();

  void showStatus(std::string_view text);
  void hideStatus();

  /// Lends the terminal to a line editor. No status is shown meanwhile.
  class Loan {
   public:
    explicit Loan(Console& console);
    ~Loan();
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    /// What has been written since the last newline.
    std::string takeOpenLine();

   private:
    Console& console_;
  };
  /// Grows with every loan, and is odd during one.
  std::uint64_t loanCount();

 private:
  void eraseStatus();

  bool terminal_[2];
  bool interactive_;
  bool canShowStatus_;
  bool colourful_;

  std::mutex mutex_;
  std::string openLine_;
  bool statusShown_ = false;
  std::uint64_t loanCount_ = 0;
};

}  // namespace orrery::repl
