// Other programs: how one is started, and the process that runs it.
#pragma once

#include <sys/types.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "engine/process/waiter.hpp"

namespace orrery {

struct Command {
  /// One that /bin/sh runs.
  static Command inShell(std::string line);

  /// The file to run. It is not looked for on the PATH.
  std::string program;
  /// The first is the name that the program sees as its own.
  std::vector<std::string> words;
  /// Our descriptors that become its 0, 1 and 2.
  std::array<int, 3> standard{0, 1, 2};
  /// Whether it also gets those that the host has left open to its children.
  bool inheritsDescriptors = false;
  /// Each is NAME=VALUE, and wins over an inherited or an earlier one of that name.
  std::vector<std::string> variables{};
  bool inheritsVariables = true;
  /// Empty for our working directory.
  std::string folder{};
  /// In a session and a group of its own, with no terminal.
  bool detached = false;
  std::optional<int> niceness{};
};

struct Ending {
  bool bySignal;
  /// The exit status, or else the signal.
  int number;
};

/// A process that we have started. No other is ever waited for, since it would be the host's.
/// Failures are std::system_error.
class Child {
 public:
  explicit Child(const Command& command);
  /// Leaves it running. What remains of it afterwards is cleared when another starts or is let go.
  ~Child();
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;

  pid_t id() const { return id_; }
  /// Does not wait. Once this holds, the id may be given to another process.
  bool hasEnded();
  /// None if `isLate` came to hold first. A wait that is given up throws WaitGivenUp.
  std::optional<Ending> wait(const Waiter& waiter, const Waiter::Condition& isLate = {});
  /// Waits, and if that is given up, calls `end` before it throws.
  Ending finish(const Waiter& waiter);
  /// Asks it, and all that it has started, to end. Kills those that do not.
  void end();

 private:
  pid_t id_;
  std::optional<Ending> ending_;
  /// Why its ending cannot be known: the host has taken it, or this is a fork of its parent.
  int failure_ = 0;
};

/// Runs a command with /bin/sh, and gives its status as a shell would: 128 + N after signal N.
/// Unlike system(), it leaves Ctrl-C to the process. If the wait is given up, it ends the command
/// and all that this has started, and throws WaitGivenUp. Other failures are std::system_error.
int runShellCommand(std::string line, const Waiter& waiter);

}  // namespace orrery
