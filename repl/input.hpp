// Standard input, which the top level and the program take turns to read.
//
// Both draw on one buffer, and the program gets a line at a time, so that after `read(X).` the
// next line is the program's and the one after that is a query again.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "api/orrery.hpp"
#include "repl/console.hpp"
#include "repl/line_editor.hpp"

namespace orrery::repl {

class Input {
 public:
  explicit Input(Console& console) : console_(console) {}

  /// The text of the next query, up to its full stop if it has one. Absent at the end of the input.
  /// Throws std::length_error once it is longer than `mostBytes`.
  std::optional<std::string> readQuery(const std::string& prompt, const NameCompleter& completer,
                                       std::size_t mostBytes, Dialect dialect);

  /// What user_input reads. Gives 0 at the end of the input and on Ctrl-C.
  std::size_t readForProgram(std::span<char> buffer);

  /// If the program has been given any input, calls `drain`, for which the input is at its end.
  void takeBackFromProgram(const std::function<void()>& drain);

  /// Writes `question` once the terminal is ready for the one key that answers it.
  char readKey(Channel channel, std::string_view question);

 private:
  /// Appends a line to the buffer, or a piece of a long one. False at the end of the input and on
  /// Ctrl-C.
  bool fetchLine(const std::string& prompt, const NameCompleter* completer);
  bool fetchPipedLine();
  std::string takeQuery(std::size_t length, Dialect dialect);

  Console& console_;
  /// Made at the first prompt: a run that reads nothing should not pay for readline.
  std::optional<LineEditor> editor_;
  /// Whole lines or long pieces, less what has been taken from the first.
  std::string lines_;
  /// What a pipe has delivered beyond those.
  std::string piped_;
  std::size_t pipedTaken_ = 0;
  bool programHasInput_ = false;
  bool draining_ = false;
};

}  // namespace orrery::repl
