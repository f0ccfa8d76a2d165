// GNU readline: editing, history and completion. No other file knows of it.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace orrery::repl {

/// Gives the names of the predicates that start with a prefix.
using NameCompleter = std::function<std::vector<std::string>(const std::string& prefix)>;

/// Readline's state belongs to the process, so there can be only one.
class LineEditor {
 public:
  /// Loads the history of earlier runs from $ORRERY_HISTORY, or else ~/.orrery_history.
  LineEditor();

  /// Without its newline. Absent after Ctrl-D or Ctrl-C. Escape sequences in the prompt are taken
  /// to have no width. With no completer, Tab is a character like any other.
  std::optional<std::string> readLine(const std::string& prompt, const NameCompleter* completer);

  /// Adds an entry to the history, and to its file at once, so that a crash loses nothing.
  void remember(const std::string& entry);

 private:
  std::string historyFile_;
};

}  // namespace orrery::repl
