#pragma once

#include "engine/code/code.hpp"

namespace orrery::cluster {

/// What is live at an instruction of compiled code that can raise an error, or at the entry. The
/// compiler notes that only at calls and choices, but a task may wait at any builtin.
Site siteAt(const Instruction& instruction, Code& code);

}  // namespace orrery::cluster
