#pragma once

#include <span>

#include "engine/code/code.hpp"

namespace orrery {

class Machine;
class NativeCompiler;

/// Runs from P until a slow path says to stop.
void emulate(Machine& machine);

/// Gives new instructions their handlers. `native` is null if all code is emulated.
void threadCode(NativeCompiler* native, std::span<Instruction> instructions);

/// Makes both the emulator and native code use these entries. Other threads may be running the
/// instructions.
void redirect(const NativeEntries& entries);

}  // namespace orrery
