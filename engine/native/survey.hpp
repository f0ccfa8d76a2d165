// Fills in Instruction::Notes, the first time that a trace enters a Code.
#pragma once

#include "engine/code/code.hpp"

namespace orrery::native {

/// Notes::live covers so many X registers. The others always stay in the machine.
inline constexpr int kTracked = 16;

void survey(const Code& code);

}  // namespace orrery::native
