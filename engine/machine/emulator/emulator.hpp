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

/// Runs the one instruction at P, which must be no call and no stub. If it fails, P is left at
/// Stubs::fail.
void emulateOne(Machine& machine);

/// Has the emulator turn to NativeCompiler::run at this instruction. Other threads may be running
/// it.
void redirect(const Instruction& instruction);

}  // namespace orrery
