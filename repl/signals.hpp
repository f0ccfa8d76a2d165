// Ctrl-C and broken pipes. The library installs no handlers, so the executable does.
#pragma once

#include "api/orrery.hpp"

namespace orrery::repl {

/// While it lives, Ctrl-C cancels the engine's query, and so does losing the reader of standard
/// output. Signals belong to the process, so there can be only one.
class Signals {
 public:
  explicit Signals(Engine& engine);
  ~Signals();
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;

  /// Until this is called, Ctrl-C ends the process even if the query does not heed it. Afterwards
  /// that takes three in a row.
  static void surviveInterrupts();

  static bool interrupted();
  /// Forgets a Ctrl-C, and says whether there was one.
  static bool takeInterrupt();
  /// Whether the query that waits for input has been cancelled, or is out of time.
  static bool queryIsStopping();
  static bool outputClosed();

  /// Ends the process as an unhandled Ctrl-C would, so that a calling script stops too.
  [[noreturn]] static void dieOfInterrupt();
};

}  // namespace orrery::repl
