// The read-solve-print loop. library(toplevel) turns answers into text; this is the dialogue.
#pragma once

#include "api/orrery.hpp"
#include "repl/console.hpp"
#include "repl/input.hpp"

namespace orrery::repl {

class TopLevel {
 public:
  TopLevel(Engine& engine, Console& console, Input& input)
      : engine_(engine), console_(console), input_(input) {}

  /// Until the input ends. Gives whether every query ran without an uncaught error. Throws Halted,
  /// and Interrupted if there is no person to go on.
  bool run();

 private:
  enum class Choice : std::uint8_t { Next, Five, All, Stop };

  void greet();
  std::string prompt();
  std::vector<std::string> completions(const std::string& prefix);
  void dropUnreadInput();
  bool solve(const std::string& query);
  void showAnswers(Answers& answers);
  Choice ask(const Answer& answer);
  std::string textOf(const Term& parts) const;
  void startLine();
  void write(std::string_view text) { console_.write(Channel::Output, text); }

  Engine& engine_;
  Console& console_;
  Input& input_;
};

}  // namespace orrery::repl
