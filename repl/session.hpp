// One run of `orrery`: loads the files, runs the goals, then perhaps the top level.
#pragma once

#include <chrono>

#include "api/orrery.hpp"
#include "repl/command_line.hpp"
#include "repl/console.hpp"
#include "repl/input.hpp"
#include "repl/signals.hpp"

namespace orrery::repl {

class Session {
 public:
  explicit Session(CommandLine line);

  /// Gives the exit status.
  int run();

 private:
  EngineOptions connectedOptions();
  void defineTracerKeys();
  int work();
  /// For --check, in place of the work.
  int check();
  /// Gives the exit status that the step earns, having reported any error.
  int attempt(const std::function<bool()>& step);
  bool runGoal(const std::string& text);
  int endRun(int status);
  int finish(int status);
  void showStatistics();

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  CommandLine line_;
  Console console_{line_.engine.network != nullptr};
  Input input_{console_};
  Engine engine_;
  Signals signals_{engine_};
};

}  // namespace orrery::repl
