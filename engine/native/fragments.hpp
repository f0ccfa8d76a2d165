// Code that all traces share. It lasts as long as the engine.
#pragma once

#include "engine/native/conventions.hpp"

namespace orrery::native {

struct Exit;

/// The last of kX is needed as a scratch register.
inline constexpr int kMostMetaCallArguments = kX.size() - 1;

struct Fragments {
  /// What a walk over two terms gives if the machine must do it instead.
  static constexpr int kTrouble = 8;

  /// Those that traces use. Each space of traces has a copy of this table.
  struct Table {
    /// Leaves for the emulator by the Exit in rax.
    Address takeExit;
    /// The same for a call that has no fuel, unless it can begin a spare quantum and go back.
    Address refuel;
    /// Fails into B, which lies on the level in rax, and that is at or below the fence.
    Address fence;
    /// Is called to have the machine run the Instruction in rax, on X registers that are all in the
    /// machine. Returns the next in rax, or leaves for the emulator.
    Address callOut;
    /// The same, a little faster, for one opcode each.
    Address callInline, callForeign, callScan;
    /// The same for arithmetic that the emulator too would leave to the machine.
    Address callArithmetic;
    /// These are called with two dereferenced terms in rdx and rcx, and give a result in eax. They
    /// keep the other values in their registers, but not floats.
    Address unify;      // 0, or 1 if they do not unify; they are bound, and trailed below rax
    Address identical;  // kEqual, or another relation
    Address compare;    // one of the relations
    Address compareAsSwi;
    /// Calls the Machine::RowLookUp in rcx, for the predicate in rdx and the arguments in
    /// NativeFrame::registers. It keeps the same registers as those three.
    Address lookUp;
  };

  /// Null if there is no executable memory.
  static std::unique_ptr<Fragments> make(const AtomTable& atoms);

  /// Runs native code from P. Returns the exit by which it left, if that was one.
  Exit* (*enter)(Machine* machine, std::exception_ptr* thrown);
  Table table;

  // What Instruction::native may be. They find the instruction in rax.
  Address toEmulator;
  Address toMachine;
  Address toRescan;
  std::array<Address, kMostMetaCallArguments> metaCalls;

  std::unique_ptr<CodeSpace> space;
};

enum class PairWalk : std::uint8_t { Unify, Identical, Compare };

/// Walks two small, plain terms. Others go to `general`, which has the same convention.
void emitPairWalk(Assembler& a, PairWalk walk, Address general, const AtomTable* atoms,
                  DialectId dialect);

/// The body of the MetaCall in rax, for a closure that was called lately. Others go to `toMachine`.
void emitMetaCall(Assembler& a, int arguments, Address toMachine);

// What the fragments call, in native_compiler.cpp.

/// Runs the instruction at P. Returns the next, or null if the emulator must go on.
/// The opcode is End if it is not known, and Evaluate stands for all arithmetic.
template <Opcode kOpcode = Opcode::End>
const Instruction* runInMachine(Machine* machine, NativeFrame* frame) noexcept;
Exit* leaveTrace(Machine* machine, NativeFrame* frame, Exit* exit) noexcept;

}  // namespace orrery::native
