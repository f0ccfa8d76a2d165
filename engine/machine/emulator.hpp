#pragma once

#include <span>

#include "engine/compiler/instructions.hpp"

namespace orrery {

class Machine;
class Runtime;

/// Runs from P until a slow path says to stop.
void emulate(Machine& machine);

/// Gives new instructions their handlers.
void threadCode(Runtime& runtime, std::span<Instruction> instructions);

/// Makes both the emulator and native code go to `native` for this instruction. Other threads may
/// be running it.
void redirect(Instruction& instruction, const void* native);

}  // namespace orrery
