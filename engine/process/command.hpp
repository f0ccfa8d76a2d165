#pragma once

#include <string>

#include "engine/process/waiter.hpp"

namespace orrery {

/// Runs a command with /bin/sh, and gives its status as a shell would: 128 + N after signal N.
/// Unlike system(), it leaves Ctrl-C to the process. If the wait is given up, it ends the command
/// and all that this has started, and throws WaitGivenUp. Other failures are std::system_error.
int runShellCommand(std::string command, const Waiter& waiter);

}  // namespace orrery
