#include "repl/line_editor.hpp"

#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <string_view>

// Readline's headers need <cstdio> first.
#include <readline/history.h>
#include <readline/readline.h>

#include "repl/cutting.hpp"
#include "repl/history_file.hpp"
#include "repl/keyboard.hpp"

namespace orrery::repl {
namespace {

constexpr int kHistoryLength = 2000;
constexpr const char* kWordBreaks = " \t\n\"'`!#&()*+,-:;<=>?@[\\]^{|}";

/// Readline's callbacks take no argument of ours.
const NameCompleter* currentCompleter = nullptr;

using MallocText = std::unique_ptr<char, decltype(&std::free)>;

std::string historyPath() {
  if (const char* path = std::getenv("ORRERY_HISTORY")) return path;
  const char* home = std::getenv("HOME");
  return home == nullptr ? "" : std::string(home) + "/.orrery_history";
}

int nextByte(FILE* /*input*/) {
  char byte = 0;
  return readInput({&byte, 1}, rl_check_signals) == 1 ? static_cast<unsigned char>(byte) : EOF;
}

std::string markInvisible(std::string_view prompt) {
  std::string marked;
  bool inSequence = false;
  for (const char character : prompt) {
    if (character == '\x1b') marked += RL_PROMPT_START_IGNORE;
    inSequence = inSequence || character == '\x1b';
    marked += character;
    if (inSequence && character == 'm') {
      marked += RL_PROMPT_END_IGNORE;
      inSequence = false;
    }
  }
  return marked;
}

/// Whether what precedes a word shows it to be a source file: `[`, `[a, ` or `consult(`.
bool expectsSource(std::string_view before) {
  before.remove_prefix(std::min(before.find_first_not_of(' '), before.size()));
  if (before.starts_with('[') && before.find_first_of("]|(") == std::string_view::npos) return true;
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"consult(", "ensure_loaded(", "use_module("},
      [&](std::string_view opening) { return before.ends_with(opening); });
}

/// Folders, and Prolog files without their extension, which would need quotes.
std::vector<std::string> sourcesStartingWith(const char* prefix) {
  std::vector<std::string> names;
  for (int state = 0;; ++state) {
    const MallocText path(rl_filename_completion_function(prefix, state), std::free);
    if (!path) break;
    const std::string name = path.get();
    if (name.ends_with(".pl")) {
      names.push_back(name.substr(0, name.size() - 3));
    } else if (!name.starts_with('.') && ::access((name + "/").c_str(), F_OK) == 0) {
      names.push_back(name + "/");
    }
  }
  rl_filename_completion_desired = 0;
  return names;
}

/// As readline wants them: what the names share, then the names if there are several, then null.
char** asMatches(const std::vector<std::string>& names) {
  if (names.empty()) return nullptr;
  std::string shared = names.front();
  for (const std::string& name : names) {
    shared.resize(startOf(shared, std::ranges::mismatch(shared, name).in1 - shared.begin()).size());
  }
  auto** matches = static_cast<char**>(std::calloc(names.size() + 2, sizeof(char*)));
  if (matches == nullptr) return nullptr;
  matches[0] = ::strdup(shared.c_str());
  for (std::size_t index = 0; names.size() > 1 && index < names.size(); ++index) {
    matches[index + 1] = ::strdup(names[index].c_str());
  }
  return matches;
}

char** complete(const char* word, int start, int /*end*/) {
  rl_completion_append_character = '\0';
  // Inside quotes readline goes on to complete the name of a file by itself.
  if (rl_completion_quote_character != 0) return nullptr;
  rl_attempted_completion_over = 1;
  try {
    const bool isSource = expectsSource({rl_line_buffer, static_cast<std::size_t>(start)});
    return asMatches(isSource ? sourcesStartingWith(word) : (*currentCompleter)(word));
  } catch (const std::exception&) {
    // An exception must not pass through C, and to offer nothing is harmless.
    return nullptr;
  }
}

}  // namespace

LineEditor::LineEditor() : historyFile_(historyPath()) {
  // Prolog's text is UTF-8 whatever the locale says.
  std::setlocale(LC_CTYPE, "");
  if (MB_CUR_MAX == 1) std::setlocale(LC_CTYPE, "C.UTF-8");

  rl_readline_name = "Orrery";
  rl_change_environment = 0;
  rl_getc_function = nextByte;
  rl_attempted_completion_function = complete;
  rl_completer_word_break_characters = kWordBreaks;
  rl_completer_quote_characters = "'\"";
  rl_variable_bind("show-all-if-ambiguous", "on");

  using_history();
  stifle_history(kHistoryLength);
  for (const std::string& entry : loadHistory(historyFile_, kHistoryLength)) {
    add_history(entry.c_str());
  }
}

std::optional<std::string> LineEditor::readLine(const std::string& prompt,
                                                const NameCompleter* completer) {
  currentCompleter = completer;
  rl_inhibit_completion = completer == nullptr ? 1 : 0;
  const MallocText line(readline(markInvisible(prompt).c_str()), std::free);
  return line ? std::optional<std::string>(line.get()) : std::nullopt;
}

void LineEditor::remember(const std::string& entry) {
  const HIST_ENTRY* last = history_get(history_base + history_length - 1);
  if (last != nullptr && entry == last->line) return;
  add_history(entry.c_str());
  appendToHistory(historyFile_, entry);
}

}  // namespace orrery::repl
