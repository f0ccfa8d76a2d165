#pragma once

#include "engine/process/command.hpp"

namespace orrery {

/// Starts the command with no signal blocked. It dies of a closed pipe even if the host does not.
/// No code of ours runs in the new process, so the host may have any threads.
pid_t spawn(const Command& command);

}  // namespace orrery
